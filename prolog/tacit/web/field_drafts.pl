:- module(tacit_review_field_drafts,
          [ with_fields/3,              % +Fields, +Rule, -Changed
            drafted_name/3,             % +Fields, -Field, -Name
            range_names/2               % +Range, -Names
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, include/3, maplist/3]).
:- autoload(library(lists), [append/3, list_to_set/2, member/2, nth1/3, nth1/4]).
:- use_module('../english/ranges', [field_ranges/4, is_absence/2]).
:- use_module('../knowledge/hierarchy', [is_class/1]).
:- use_module('../language/requests', [field_names/1, field_position/2]).
:- use_module('../language/rules', [clause_parts/3, mentions/2, parts_rule/5, policy_head/4, rule_parts/5]).
:- use_module(members, [given/3, refuse/2, typed_name/2]).

/** <module> From the names that the owner chooses to a rule's head and tests

A field is a list of names, in which a class stands for its members. The empty list is anything.
*/

%!  with_fields(+Fields:dict, +Rule, -Changed) is det.
%
%   Changed is Rule with the effect and the fields that Fields gives. A condition that is more than a
%   test of one field's name or class stays.

with_fields(Fields, Rule, Changed) :-
    field_names(All),
    foldl(with_field(Fields), All, Rule, Named),
    (   given(effect, Fields, Text)
    ->  (   memberchk(Text-Effect, ["allow"-allow, "deny"-deny, "ask"-ask])
        ->  rule_parts(Named, _, Values, Context, Goals),
            parts_rule(Effect, Values, Context, Goals, Changed)
        ;   refuse("a rule's effect is allow, deny or ask", [])
        )
    ;   Changed = Named
    ).

%!  range_names(+Range, -Names:list) is semidet.
%
%   Names are what the owner would choose to get this range of `english/ranges.pl`.

range_names(any, []).
range_names(some, []).
range_names(names(Names), Names) :-
    \+ ( member(Name, Names), is_class(Name) ).
range_names(all_of([Class], []), [Class]).
range_names(one_of(Items, []), Names) :-
    maplist(arg(1), Items, Names).

%!  drafted_name(+Fields:dict, -Field, -Name) is nondet.

drafted_name(Fields, Field, Name) :-
    field_position(Field, _),
    chosen_names(Fields, Field, Names),
    member(Name, Names).

% One name may come as text. A blank is then anything, and so is "anyone", which a subject must say.
chosen_names(Fields, Field, Names) :-
    given(Field, Fields, Value),
    (   is_list(Value)
    ->  Texts = Value
    ;   Field-Value == subject-""
    ->  refuse("say whom the rule is for", [])
    ;   ( Value == "" ; Field == subject, memberchk(Value, ["anyone", "Anyone"]) )
    ->  Texts = []
    ;   Texts = [Value]
    ),
    maplist(typed_name, Texts, Typed),
    list_to_set(Typed, Names).

with_field(Fields, Field, Rule, Changed) :-
    (   chosen_names(Fields, Field, Names)
    ->  copy_term(Rule, Copy),
        without_tests(Copy, Field, Value, Effect-Values-Context, Others),
        names_tests(Names, Value, Tests),
        append(Tests, Others, Goals),
        parts_rule(Effect, Values, Context, Goals, Changed)
    ;   Changed = Rule
    ).

% Value is a variable that stands for Field in the head, and that Others do not test by name or class.
without_tests(Rule, Field, Value, Effect-Values-Context, Others) :-
    clause_parts(Rule, Head, Goals),
    policy_head(Head, Effect, Old, Context),
    field_position(Field, Position),
    nth1(Position, Old, Was, Rest),
    field_ranges(Rule, _, Ranges, Conditions),
    (   ( nonvar(Was) ; nth1(Position, Ranges, same(_)) )
    ->  Others = Goals
    ;   Value = Was,
        exclude(is_among(Conditions), Goals, Accounted),
        include(mentions_any([Value]), Accounted, Direct),
        term_variables(Value-Direct, Variables),
        include(mentions_any(Variables), Accounted, Tests),
        exclude(is_test(Value, Tests), Goals, Others)
    ),
    nth1(Position, Values, Value, Rest).

is_among(Goals, Goal) :-
    member(Other, Goals),
    Other == Goal,
    !.

mentions_any(Variables, Goal) :-
    member(Variable, Variables),
    mentions(Goal, Variable),
    !.

is_test(Value, Tests, Goal) :-
    (   is_among(Tests, Goal)
    ->  true
    ;   is_absence(Goal, Value)
    ).

names_tests([], _, []).
names_tests([First|Others], Value, Tests) :-
    (   include(is_class, [First|Others], [])
    ->  (   Others == []
        ->  Value = First,
            Tests = []
        ;   Tests = [member(Value, [First|Others])]
        )
    ;   Others == []
    ->  Tests = [is_a(Value, First)]
    ;   Tests = [is_a(Value, Class), member(Class, [First|Others])]
    ).

:- module(tacit_review_vocabulary,
          [ field_vocabulary/2,         % ?Field, -Names
            possible_subjects/1,        % -Names
            thing_names/1,              % -Names
            name_caution/3              % +Field, +Name, -Text
          ]).
:- autoload(library(apply), [include/3]).
:- autoload(library(lists), [append/2, list_to_set/2, member/2, nth1/3]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(ordsets), [ord_subtract/3]).
:- use_module('../english/captions', [unknown_name_text/4]).
:- use_module('../knowledge/hierarchy', [edge/2, empty_class/1, is_a/2, is_class/1]).
:- use_module('../knowledge/store', [knowledge_predicate/2, mentioned/1, rule_in_force/2]).
:- use_module('../language/diagnostics', [nearest_name/3]).
:- use_module('../language/requests', [field_position/2]).
:- use_module('../language/rules', [class_test/3, list_test/3, rule_parts/5]).
:- use_module('../workspace/consequences', [coarse_resource/1]).
:- use_module(evidence, [names_seen/2]).

/** <module> Which names belong in which field

The knowledge does not say which of its classes are of people. A hierarchy belongs to the fields in
which decisions and rules use it, and one that nothing uses yet is taken to be of people.
*/

%!  field_vocabulary(?Field, -Names:list) is nondet.
%
%   What decisions and rules give in Field, the commonest first, and then the rest of its hierarchies.

field_vocabulary(Field, Names) :-
    used_names(Usage),
    member(Field-Used, Usage),
    field_roots(Field, Usage, Roots),
    findall(Kin, ( member(Root, Roots), is_a(Kin, Root) ), Related),
    findall(Name, owners_matter(Field, Name), Own),
    looked_up_names(Field, Stated),
    append([Used, Own, Related, Stated], All),
    list_to_set(All, Names).

% A server tells phones the coarser resources where the location is not allowed.
owners_matter(Field, Name) :-
    tacit_kb:policy_owner(Owner),
    (   memberchk(Field-Name, [action-see, target-Owner, resource-location])
    ;   Field == resource, coarse_resource(Name)
    ).

% Usage pairs each field with the names that decisions and rules give in it.
used_names(Usage) :-
    findall(Position-Name, rule_name(Position, Name), Written),
    findall(Field-Names,
            ( field_position(Field, Position),
              names_seen(Position, Seen),
              findall(Name, member(Position-Name, Written), Own),
              append([Seen, Own], All),
              list_to_set(All, Names)
            ),
            Usage).

% Names that only facts have. One that is in a hierarchy belongs to that hierarchy's fields.
looked_up_names(Field, Names) :-
    field_position(Field, Position),
    findall(Indicator-Argument, ( Field \== subject, related_argument(Position, Indicator, Argument) ), Found),
    sort(Found, Columns),
    findall(Name, ( member(Column, Columns), stated_name(Column, Name), \+ edge(Name, _) ), Names).

% A rule looks the field up in this argument of a predicate, as the target is in `team(X, Namespace)`.
related_argument(Position, Name/Arity, Argument) :-
    rule_in_force(_, Rule),
    rule_parts(Rule, _, Fields, _, Goals),
    nth1(Position, Fields, Value),
    var(Value),
    member(Goal, Goals),
    compound(Goal),
    functor(Goal, Name, Arity),
    knowledge_predicate(Name, Arity),
    arg(Argument, Goal, Same),
    Same == Value.

stated_name(Predicate/Arity-Argument, Name) :-
    functor(Fact, Predicate, Arity),
    clause(tacit_kb:Fact, true),
    arg(Argument, Fact, Name),
    atomic(Name).

rule_name(Position, Name) :-
    rule_in_force(_, Rule),
    rule_parts(Rule, _, Fields, _, Goals),
    nth1(Position, Fields, Value),
    (   atomic(Value)
    ->  Name = Value
    ;   member(Goal, Goals),
        (   class_test(Value, Goal, Name)
        ;   list_test(Value, Goal, Names), member(Name, Names)
        ),
        atomic(Name)
    ).

field_roots(subject, Usage, Roots) :-
    !,
    findall(Root, ( ( edge(_, Root) ; empty_class(Root) ), \+ edge(Root, _) ), Found),
    sort(Found, All),
    thing_roots(Usage, Things),
    ord_subtract(All, Things, Roots).
field_roots(Field, Usage, Roots) :-
    used_roots(Field, Usage, Roots).

used_roots(Field, Usage, Roots) :-
    memberchk(Field-Used, Usage),
    findall(Root, ( member(Name, Used), is_a(Name, Root), \+ edge(Root, _) ), Found),
    sort(Found, Roots).

% The starter hierarchies of data and of purposes are of things before anything uses them.
thing_roots(Usage, Roots) :-
    findall(Root,
            (   member(Field, [action, resource, purpose]), used_roots(Field, Usage, Own), member(Root, Own)
            ;   member(Root, [personal_data, purpose])
            ),
            Found),
    sort(Found, Things),
    used_roots(subject, Usage, People),
    ord_subtract(Things, People, Roots).

%!  possible_subjects(-Names:ordset) is det.
%!  thing_names(-Names:ordset) is det.
%
%   Every name in the knowledge, the policy or the decisions that is not a class or a thing; and the
%   things, which may pass a rule's tests of the subject but never ask.

possible_subjects(Names) :-
    names_seen(1, Seen),
    findall(Name, individual(Name), Individuals),
    sort(Individuals, Known),
    thing_names(Things),
    ord_subtract(Known, Things, People),
    append([Seen, People], All),
    sort(All, Names).

thing_names(Names) :-
    used_names(Usage),
    thing_roots(Usage, Roots),
    findall(Thing, ( member(Root, Roots), is_a(Thing, Root) ), Found),
    sort(Found, Names).

individual(Name) :-
    (   mentioned(Name)
    ;   rule_in_force(_, Rule),
        rule_parts(Rule, _, [Subject|_], _, Goals),
        (   Name = Subject
        ;   member(Goal, Goals), sub_term(List, Goal), is_list(List), member(Name, List)
        )
    ),
    atomic(Name),
    Name \== [],
    \+ is_class(Name).

%!  name_caution(+Field, +Name, -Text:string) is semidet.
%
%   Text says that nothing mentions Name, and what it might be a slip for. Fails for a known name.

name_caution(Field, Name, Text) :-
    field_vocabulary(Field, Names),
    \+ memberchk(Name, Names),
    \+ mentioned(Name),
    include(atom, Names, Candidates),
    findall(Nearest, nearest_name(Name, Candidates, Nearest), Guesses),
    unknown_name_text(Field, Name, Guesses, Text).

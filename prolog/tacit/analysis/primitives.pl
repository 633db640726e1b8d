:- module(tacit_primitives,
          [ primitive/3,                % +Goal, +Scope, -Formula
            containment/3,              % +Goal, +Scope, -Formula
            join/3,                     % +Goals, +Used, -Formula
            used/3,                     % +Scope, +Term, -Used
            field/3,                    % +Scope, @Term, ?Field
            named_field/3               % +Scope, @Term, -Field
          ]).
:- autoload(library(apply), [include/3, maplist/2, maplist/3, maplist/4, partition/4]).
:- autoload(library(lists), [append/2, append/3, member/2, select/3]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../decide/conditions', [local_variables/3]).
:- use_module('../decide/doubt', [unknown_parts/2]).
:- use_module('../decide/relaxed', [built_in/1, stored/1]).
:- use_module('../knowledge/spellings', [unmarked/2]).
:- use_module('../knowledge/store', [mentioned/1]).
:- use_module('../language/names', [nameable/1]).
:- use_module('../language/requests', [date_span/3]).
:- use_module('../language/rules', [conjunction/2, mentions/2]).
:- use_module('../language/shapes', [shape_formula/4]).
:- use_module('../shapes/holes', [holes_formula/5]).

/** <module> The goals that need not be taken apart

`translate.pl` breaks a rule down until it comes to these. A *scope* pairs each field, and `context`, with
its variable.
*/

%!  used(+Scope, +Term, -Used:list(pair)) is det.
%!  field(+Scope, @Term, ?Field) is nondet.
%!  named_field(+Scope, @Term, -Field) is nondet.
%
%   Used is the part of Scope that Term mentions. Every field but the context has a name.

used(Scope, Term, Used) :-
    include(used_in(Term), Scope, Used).

used_in(Term, _-Variable) :-
    mentions(Term, Variable).

field(Scope, Term, Field) :-
    member(Field-Variable, Scope),
    Variable == Term.

named_field(Scope, Term, Field) :-
    field(Scope, Term, Field),
    Field \== context.

constant(Term) :-
    ground(Term),
    unknown_parts(Term, []),
    unmarked(Term, Term).

%!  primitive(+Goal, +Scope, -Formula) is nondet.
%
%   Goal is a built-in test of fields and constants.

primitive(inside(Context, Name), Scope, Formula) :-
    field(Scope, Context, context),
    constant(Name),
    (   tacit_kb:cuboid(Name, _, _)
    ->  Formula = inside(Name)
    ;   Formula = false
    ).
primitive(Goal, Scope, Formula) :-
    shape_test(Goal, Scope, Formula).
primitive(is_a(X, Class), Scope, Formula) :-
    named_field(Scope, X, Field),
    (   constant(Class)
    ->  Atom = class(Field, Class)
    ;   named_field(Scope, Class, Other),
        Other \== Field,
        Atom = below(Field, Other)
    ),
    (   Field == subject -> Formula = provided(not(has_members(subject)), Atom) ; Formula = Atom ).
primitive(Goal, Scope, among(Field, Names)) :-
    ( Goal = member(X, List) ; Goal = memberchk(X, List) ),
    named_field(Scope, X, Field),
    built_in(Goal),
    is_list(List),
    constant(List),
    include(nameable, List, Names).
primitive(Goal, Scope, provided(and(Given), or(Formulas))) :-
    ( Goal = member(Tuple, List) ; Goal = memberchk(Tuple, List) ),
    compound(Tuple),
    built_in(Goal),
    is_list(List),
    constant(List),
    term_variables(Tuple, Variables),
    maplist(named_field(Scope), Variables, Fields),
    findall(given(Field), member(Field, Fields), Given),
    findall(Variables, ( member(Tuple, List), maplist(nameable, Variables) ), Rows),
    tuple_formulas(Fields, Rows, Formulas).
primitive(Goal, Scope, Formula) :-
    comparison(Goal, Left, Right, Equal, Formula),
    ( X-Other = Left-Right ; X-Other = Right-Left ),
    named_field(Scope, X, Field),
    (   nameable(Other)
    ->  Equal = among(Field, [Other])
    ;   named_field(Scope, Other, OtherField),
        OtherField \== Field,
        Equal = same(Field, OtherField)
    ).

% Rows that differ only in the last field share a formula.
tuple_formulas(Fields, Rows, Formulas) :-
    once(append(Leading, [Last], Fields)),
    findall(Front-Name, ( member(Row, Rows), append(Front, [Name], Row) ), Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(and(Atoms),
            ( member(Front-Names, Groups),
              maplist(equal_to, Leading, Front, Equal),
              append(Equal, [among(Last, Names)], Atoms)
            ),
            Formulas).

equal_to(Field, Name, among(Field, [Name])).

shape_test(absent(X), Scope, Formula) :-
    named_field(Scope, X, Field),
    (   Field = attribute(_)
    ->  Formula = provided(given(Field), false)
    ;   Formula = not(given(Field))
    ).
shape_test(between_dates(Context, From, To), Scope, dates(From, To)) :-
    field(Scope, Context, context),
    maplist(date_span, [From, To], _, _).
shape_test(matches(X, Pattern, Values), Scope, Formula) :-
    named_field(Scope, X, Field),
    holes_formula(Field, Pattern, Values, Scope, Formula).
shape_test(Goal, Scope, Formula) :-
    shape_formula(Goal, X, Field, Formula),
    named_field(Scope, X, Field).

comparison(X = Y, X, Y, Equal, Equal).
comparison(X == Y, X, Y, Equal, Equal).
comparison(X \= Y, X, Y, Equal, not(Equal)).
comparison(X \== Y, X, Y, Equal, not(Equal)).
comparison(dif(X, Y), X, Y, Equal, not(Equal)) :-
    built_in(dif(X, Y)).

%!  containment(+Goal, +Scope, -Formula) is semidet.
%!  join(+Goals:list, +Used:list(pair), -Formula) is det.
%
%   Formula relates two fields by their keys. For join/3 they are the two that are Used.

containment(tacit_guards:contained(Entities, If, Then), Scope, Formula) :-
    used(Scope, If, [F-X]),
    used(Scope, Then, [G-Y]),
    F \== G,
    unknown_parts(Entities, []),
    forall(( member(Entity, Entities), atomic(Entity) ), mentioned(Entity)),
    key(If, Then, Scope, Key),
    used(Scope, Entities, Checked),
    findall(known(Field), member(Field-_, Checked), Known),
    Formula = provided(and(Known), within(F-side(X, Key, If), G-side(Y, Key, Then))).

key(Left, Right, Scope, Key) :-
    local_variables(Left, Scope, Locals),
    include(mentions(Right), Locals, Variables),
    (   Variables = [Only]
    ->  Key = Only
    ;   Key = Variables
    ).

% The goals about one field come first, and pass keys to those about the other. Failing that, the
% name itself is the key.
join(Goals, Used, Formula) :-
    (   select(F-X, Used, [G-Y]),
        split(Goals, X, Y, Before, After)
    ->  key(Before, After, Used, Key),
        maplist(conjunction, [Before, After], [Left, Right]),
        (   denial(Right, Denied)
        ->  Formula = not(within(F-side(X, Key, Left), G-side(Y, Key, Denied)))
        ;   Formula = meets(F-side(X, Key, Left), G-side(Y, Key, Right))
        )
    ;   conjunction(Goals, Goal),
        term_variables(Goal, Variables),
        include(mentions(Used), Variables, [First, Second]),
        (   stored(Goal)                % Relations that all run one way are far quicker to combine.
        ->  Used = [_-X, _-Y]
        ;   X-Y = First-Second
        ),
        once(( field(Used, X, F), field(Used, Y, G) )),
        Formula = meets(F-self, G-side(Y, X, Goal))
    ).

% What a name lacks would make a far larger table than what it has.
denial(\+ Goal, Goal).
denial(X \= Y, X = Y).
denial(X \== Y, X == Y).

% Look-ups may run in any order.
split(Goals, X, Y, Before, After) :-
    once(( append(Lookups, Others, Goals), \+ ( Others = [Next|_], stored(Next) ) )),
    partition(about(X), Lookups, Own, Rest),
    append([Own, Rest, Others], Ordered),
    append(Before, After, Ordered),
    \+ mentions(After, X),
    !,
    \+ mentions(Before, Y).

about(Variable, Goal) :-
    mentions(Goal, Variable).

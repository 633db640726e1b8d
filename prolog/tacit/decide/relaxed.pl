:- module(tacit_relaxed,
          [ candidates/3,               % +Variable, +Goal, -Values
            inspects/2,                 % +Variable, +Goal
            harmless/1,                 % @Goal
            built_in/1,                 % @Goal
            stored/1,                   % @Goal
            defined_by_rules/1          % @Goal
          ]).
:- autoload(library(lists), [append/2, append/3, member/2]).
:- autoload(library(occurs), [contains_var/2]).
:- use_module('../knowledge/spellings', [unmarked/2]).
:- use_module('../knowledge/store', [knowledge_predicate/2, lookup/1]).
:- use_module('../language/rules', [body_goals/2]).
:- use_module('../language/shapes', [shape_formula/4]).
:- use_module(doubt, [matching/4, unknown_parts/2]).

/** <module> What a goal might do, without knowing the request

candidates/3 and inspects/2 follow every path through a goal, looking facts up but taking each test
to pass.
*/

%!  stored(@Goal) is semidet.
%
%   Goal only looks up facts of the knowledge.

stored(Goal) :-
    lookup(Goal),
    functor(Goal, Name, Arity),
    knowledge_predicate(Name, Arity),
    unknown_parts(Goal, []).

%!  harmless(@Goal) is semidet.
%
%   Goal can be seen, without opening any rule, neither to compute nor to throw.

harmless(Goal) :-
    (   ( Goal = (\+ Inner) ; Goal = not(Inner) )
    ->  harmless(Inner)
    ;   shape_test(Goal)
    ->  true
    ;   goal_kind(Goal, Kind),
        (   Kind = branches(Branches)
        ->  forall(( member(Branch, Branches), member(Inner, Branch) ), harmless(Inner))
        ;   memberchk(Kind, [test, lookup])
        )
    ).

% These are in doubt, and not at fault, whatever the request holds.
shape_test(Goal) :-
    nonvar(Goal),
    (   shape_formula(Goal, _, _, _)
    ;   ( Goal = attribute(_, Text, _) ; Goal = matches(_, Text, _) ), atom(Text)
    ;   Goal = between_dates(_, From, To), atom(From), atom(To)
    ),
    !.

%!  built_in(@Goal) is semidet.
%
%   The knowledge does not define Goal for itself.

built_in(Goal) :-
    functor(Goal, Name, Arity),
    \+ knowledge_predicate(Name, Arity).

%!  defined_by_rules(@Goal) is semidet.

defined_by_rules(Goal) :-
    functor(Goal, Name, Arity),
    (   knowledge_predicate(Name, Arity)
    ->  \+ lookup(Goal)
    ;   memberchk(Name/Arity, [policy/6, policy/7, '$rule'/8])
    ).

%!  candidates(+Variable, +Goal, -Values:ordset) is semidet.
%
%   Goal is false, and safe to run, for any name outside Values. Fails if it finds no such bound.

candidates(Variable, Marked, Values) :-
    unmarked(Marked, Goal),
    catch(bounded(findall(Variable, ( reach([Goal]), bound(Variable) ), Found)), unbounded, fail),
    sort(Found, Values).

bound(Value) :-
    (   ( var(Value) ; Value = '$unknown'(_) )
    ->  throw(unbounded)
    ;   true
    ).

bounded(Goal) :-
    call_with_inference_limit(Goal, 5_000_000, Result),
    Result \== inference_limit_exceeded.

% A path ends at a computation, since that might throw whatever follows it.
reach([]).
reach([Goal|Goals]) :-
    goal_kind(Goal, Kind),
    (   Kind == computation
    ->  true
    ;   advance(Kind, Goal, Goals, Next),
        reach(Next)
    ).

%!  inspects(+Variable, +Goal) is semidet.
%
%   Goal might compute with the spelling of a stranger that Variable holds.

inspects(Variable, Goal) :-
    computes([Goal], []),
    \+ ( Variable = '$stranger',
         bounded(( touches([Goal]) -> Touched = true ; Touched = false )),
         Touched == false
       ).

% The text of Goals, or of a rule that they call and that is not yet Seen, has a computation.
computes([Goal|Goals], Seen) :-
    goal_kind(Goal, Kind),
    (   Kind == computation
    ->  true
    ;   Kind == rules
    ->  functor(Goal, Name, Arity),
        functor(Head, Name, Arity),
        findall(Body, ( \+ memberchk(Name/Arity, Seen), clause(tacit_kb:Head, Body) ), Next, Goals),
        computes(Next, [Name/Arity|Seen])
    ;   (   Kind = branches(Branches) -> append(Branches, Inner)
        ;   inner_goals(Goal, Inner)  -> true
        ;   Inner = []
        ),
        append(Inner, Goals, Next),
        computes(Next, Seen)
    ).

% No fact names a stranger, so there is no need to run the look-ups before that one.
is_dead_end([Goal|Goals]) :-
    stored(Goal),
    (   contains_var('$stranger', Goal) -> true ; is_dead_end(Goals) ).

touches([Goal|Goals]) :-
    contains_var('$stranger', [Goal|Goals]),
    \+ is_dead_end([Goal|Goals]),
    goal_kind(Goal, Kind),
    (   inner_goals(Goal, Inner)
    ->  ( touches(Inner) ; touches(Goals) )
    ;   Kind == computation
    ->  ( contains_var('$stranger', Goal) ; touches(Goals) )
    ;   advance(Kind, Goal, Goals, Next),
        touches(Next)
    ).

% What is collected may be computed with later.
inner_goals(\+ Goal, [Goal]).
inner_goals(not(Goal), [Goal]).
inner_goals(tacit_guards:contained(_, If, Then), [If, Then]).
inner_goals(findall(Item, Goal, _), [Goal, ground(Item)]).
inner_goals(aggregate_all(Item, Goal, _), [Goal, ground(Item)]).
inner_goals(bagof(Item, Goal, _), [Goal, ground(Item)]).
inner_goals(setof(Item, Goal, _), [Goal, ground(Item)]).

goal_kind(Goal, Kind) :-
    (   var(Goal)                 -> Kind = computation
    ;   branches(Goal, Branches)  -> Kind = branches(Branches)
    ;   test(Goal)                -> Kind = test
    ;   defined_by_rules(Goal)    -> Kind = rules
    ;   enumerable(Goal)          -> Kind = lookup
    ;   Goal = is_a(_, _)         -> Kind = test
    ;   Kind = computation
    ).

branches((First, Second), [Goals]) :-
    body_goals((First, Second), Goals).
branches((Either ; Or), [[Either], [Or]]).
branches((If -> Then), [[If, Then]]).
branches((If *-> Then), [[If, Then]]).
branches(call(Goal), [[Goal]]).
branches(once(Goal), [[Goal]]).
branches(ignore(Goal), [[Goal], []]).
branches(_^Goal, [[Goal]]).
branches(tacit_kb:Goal, [[Goal]]).
branches(Left == Right, [[Left = Right]]).
branches(memberchk(Item, List), [[member(Item, List)]]).
branches(fail, []).
branches(false, []).

test(true).
test(!).
test(\+ _).
test(not(_)).
test(_ \= _).
test(_ \== _).
test(dif(_, _)).
test(inside(_, _)).
test(absent(_)).
test(tacit_guards:contained(_, _, _)).

enumerable(_ = _).
enumerable(member(_, List)) :- is_list(List).
enumerable(is_a(Member, Class)) :- ( ground(Member) ; ground(Class) ).
enumerable(cuboid(_, _, _)).
enumerable(Goal) :- functor(Goal, Name, Arity), knowledge_predicate(Name, Arity).

% An unknown matches anything.
advance(branches(Branches), _, Goals, Next) :-
    member(Branch, Branches),
    append(Branch, Goals, Next).
advance(test, _, Goals, Goals).
advance(rules, Goal, Goals, [Body|Goals]) :-
    matching(Goal, Head, clause(tacit_kb:Head, Body), _).
advance(lookup, Goal, Goals, Goals) :-
    (   unknown_parts(Goal, [])
    ->  tacit_kb:Goal
    ;   functor(Goal, Name, Arity),
        knowledge_predicate(Name, Arity)
    ->  matching(Goal, Pattern, tacit_kb:Pattern, _)
    ;   true
    ).

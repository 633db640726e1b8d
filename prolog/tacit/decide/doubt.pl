:- module(tacit_doubt,
          [ goal_truth/3,               % +Goal, -Truth, -Proof
            possible/1,                 % +Goal
            prove/3,                    % +Goal, -Truth, -Proof
            matching/4,                 % +Term, -Pattern, :Goal, -Truth
            unknown_parts/2             % +Term, -Parts
          ]).
:- autoload(library(apply), [foldl/5, maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, member/2, same_length/2]).
:- autoload(library(pairs), [pairs_values/2]).
:- use_module('../knowledge/cuboids', [inside_truth/3]).
:- use_module('../knowledge/hierarchy', [is_a/2]).
:- use_module('../knowledge/spellings', [loosely_is_a/2, marked/3, unmarked/2]).
:- use_module('../knowledge/store', [clause_location/2, knowledge_predicate/2, lookup/1]).
:- use_module('../language/native', [pattern_match/3, text_name/2]).
:- use_module('../language/rules', [sub_compound/2]).
:- use_module(equality, [both/3, has_loose_name/1, loosened/2, respelt/2, unified/3]).
:- use_module(guards, [known_entities/1]).

/** <module> Proof with three truth values

What a request leaves out is the term `'$unknown'(Part)`. A goal is `true` if it holds whatever the
unknowns stand for, `false` if it cannot hold, and otherwise `unknown`. Where it is too hard to
tell, it is `unknown`. So it is where that depends on a name of which `spellings.pl` is unsure.

A proof is a list of `step(Goal, Location, Steps)`; only goals proved by a rule have a location.
*/

:- meta_predicate matching(+, -, 0, -).

%!  goal_truth(+Goal, -Truth, -Proof) is det.
%
%   Truth is the best that any proof of Goal achieves. Only a `true` one binds Goal and has a Proof.

goal_truth(Goal, Truth, Proof) :-
    best(prove(Goal, Found, Proof), Found, Truth),
    (   Truth == true
    ->  true
    ;   Proof = []
    ).

best(Attempt, Found, Truth) :-
    Best = best(false),
    (   catch(Attempt, tacit_doubt, Found = unknown),
        (   Found == true
        ->  true
        ;   nb_setarg(1, Best, unknown),
            fail
        )
    ->  Truth = true
    ;   arg(1, Best, Truth)
    ).

%!  possible(+Goal) is semidet.
%
%   The rule Goal is not false. It stops at the first way in which Goal might hold.

possible(Goal) :-
    catch(resolve(Goal, _, _, _), tacit_doubt, true),
    !.

%!  prove(+Goal, -Truth, -Proof) is nondet.
%
%   A way in which Goal holds, if Truth is `true`, or might, if it is `unknown`.
%
%   @throws tacit_doubt where an unknown decides whether a cut is reached.

prove(Goal, Truth, Proof) :-
    body(Goal, true, Truth, Proof).

body(Body, Truth0, Truth, Proof) :-
    prolog_current_choice(Choice),
    solve(Body, Choice, Truth0, Truth, Proof, []).

solve(Goal, _, _, _) -->
    { var(Goal) },
    !,
    { throw(error(instantiation_error, _)) }.
solve(true, _, Truth, Truth) -->
    !.
solve(!, Choice, Truth, Truth) -->
    !,
    { Truth == true -> prolog_cut_to(Choice) ; throw(tacit_doubt) }.
solve((First, Second), Choice, Truth0, Truth) -->
    !,
    solve(First, Choice, Truth0, Truth1),
    solve(Second, Choice, Truth1, Truth).
solve((If -> Then ; Else), Choice, Truth0, Truth) -->
    !,
    { first_truth(If, Condition, Proof) },
    (   { Condition == true }
    ->  steps(Proof),
        solve(Then, Choice, Truth0, Truth)
    ;   otherwise(Condition, If, Then, Else, Choice, Truth0, Truth)
    ).
solve((If *-> Then ; Else), Choice, Truth0, Truth) -->
    !,
    { findall(Found, goal_truth(If, Found, _), [Condition]) },
    (   { Condition == true }
    ->  solve((call(If), Then), Choice, Truth0, Truth)
    ;   otherwise(Condition, If, Then, Else, Choice, Truth0, Truth)
    ).
solve((Either ; Or), Choice, Truth0, Truth) -->
    !,
    (   solve(Either, Choice, Truth0, Truth)
    ;   solve(Or, Choice, Truth0, Truth)
    ).
solve(call(Goal), _, Truth0, Truth) -->
    !,
    { prove(Goal, Found, Proof), both(Truth0, Found, Truth) },
    steps(Proof).
solve(Goal, Choice, Truth0, Truth) -->
    { shorthand(Goal, Meaning) },
    !,
    solve(Meaning, Choice, Truth0, Truth).
solve(Goal, _, Truth0, Truth) -->
    { literal(Goal, Found, Location, Steps), both(Truth0, Found, Truth) },
    [step(Goal, Location, Steps)].

steps(Proof, List, Tail) :-
    append(Proof, Tail, List).

shorthand((If -> Then), (If -> Then ; fail)).
shorthand((If *-> Then), (call(If), Then)).
shorthand(once(Goal), (Goal -> true ; fail)).
shorthand(ignore(Goal), (Goal -> true ; true)).
shorthand(not(Goal), \+ Goal).
shorthand(tacit_kb:Goal, Goal).

% A condition commits to its first solution, so that one must be sure, unless it binds nothing.
first_truth(If, Truth, Proof) :-
    (   ground(If)
    ->  goal_truth(If, Truth, Proof)
    ;   copy_term(If, Copy),
        prove(Copy, Truth, Proof)
    ->  (   Truth == true
        ->  If = Copy
        ;   true
        )
    ;   Truth = false
    ).

otherwise(false, _, _, Else, Choice, Truth0, Truth) -->
    solve(Else, Choice, Truth0, Truth).
otherwise(unknown, If, Then, Else, Choice, _, Truth) -->
    solve((call(If), Then ; Else), Choice, unknown, Truth).

literal(\+ Goal, Truth, nowhere, []) :-
    !,
    findall(Found, goal_truth(Goal, Found, _), [Positive]),
    negation(Positive, Truth).
literal(tacit_guards:contained(Entities, If, Then), Truth, nowhere, []) :-
    !,
    (   unmarked(Entities, Names),
        known_entities(Names),
        unknown_parts(Entities, [])
    ->  literal(\+ (If, \+ Then), Truth, _, _)
    ;   Truth = unknown
    ).
literal(Left = Right, Truth, nowhere, []) :-
    !,
    matching(Left-Right, Same-Other, unified(Same, Other, Alike), Known),
    both(Known, Alike, Truth).
literal(Goal, Truth, nowhere, []) :-
    comparison(Goal, Meaning),
    ground(Goal),
    unknown_parts(Goal, []),
    !,
    literal(Meaning, Truth, _, _).
literal(is_a(Member, Class), Truth, nowhere, []) :-
    unknown_parts(Member-Class, []),
    !,
    (   subsumes_term('$name'(class, _), Member)
    ->  doubtful(Class, Truth)
    ;   unmarked(Member-Class, Below-Above),
        (   is_a(Below, Above),
            Truth = true
        ;   sub_compound('$name'(path, _), Member-Class)
        ->  doubtful(Below-Above, Truth)
        ;   loosely_is_a(Below, Above),
            Truth = unknown
        )
    ).
literal(Goal, Truth, nowhere, []) :-
    ( Goal = member(Item, List) ; Goal = memberchk(Item, List) ),
    \+ knowledge_predicate(member, 2),
    is_list(List),
    ( has_loose_name(Item) ; memberchk('$name'(_, _), List), ground(List) ),
    unknown_parts(Goal, []),
    !,
    (   ground(Goal)
    ->  best(( member(Other, List), unified(Item, Other, Found) ), Found, Truth),
        Truth \== false
    ;   member(Other, List),
        unified(Item, Other, Truth),
        (   Goal = memberchk(_, _), Truth == true -> ! ; true )
    ).
literal(inside(Context, Name), Truth, nowhere, []) :-
    subsumes_term(context(_, _, _), Context),
    unknown_parts(Name, []),
    !,
    inside_truth(Context, Name, Truth).
literal(Goal, unknown, nowhere, []) :-      % Ground facts never settle a goal with an unknown.
    lookup(Goal),
    functor(Goal, Name, Arity),
    knowledge_predicate(Name, Arity),
    abstracted(Goal, Pattern, [], [_|_]),
    !,
    term_variables(Goal, Variables),
    (   Variables == []
    ->  \+ \+ ( respelt(Pattern, Fact), tacit_kb:Fact )
    ;   findall(Variables, ( respelt(Pattern, Fact), tacit_kb:Fact ), Found),
        sort(Found, Answers),
        member(Variables, Answers)
    ).
literal(Goal, Truth, nowhere, []) :-
    lookup(Goal),
    functor(Goal, Name, Arity),
    knowledge_predicate(Name, Arity),
    !,
    (   ground(Goal)
    ->  best(stored_fact(Goal, Found), Found, Truth),
        Truth \== false
    ;   stored_fact(Goal, Truth)
    ).
literal(Goal, Truth, Location, Steps) :-
    functor(Goal, Name, Arity),
    (   knowledge_predicate(Name, Arity)
    ;   memberchk(Name, [policy, '$rule'])
    ),
    !,
    (   ground(Goal)
    ->  best(resolve(Goal, Found, Location, Steps), Found, Truth),
        Truth \== false
    ;   catch(resolve(Goal, Truth, Location, Steps), tacit_doubt, doubtful(Goal, Truth))
    ).
literal(attribute(Context, Name, Value), Truth, nowhere, []) :-
    unknown_parts(Name, []),
    !,
    catch(( tacit_kb:attribute(Context, Name, Sent), marked(attribute(Name), Sent, Given), Known = true ),
          tacit_doubt,
          ( Given = '$unknown'(attribute(Name)), Known = unknown )),
    (   number(Given), number(Value)
    ->  Given =:= Value,
        Truth = true
    ;   literal(Given = Value, Equal, _, _),
        both(Known, Equal, Truth)
    ).
literal(matches(Marked, Pattern, Values), Truth, nowhere, []) :-
    unknown_parts(Marked-Pattern, []),
    !,
    unmarked(Marked, Name),
    catch(( tacit_kb:matches(Name, Pattern, Found), Matched = true ), tacit_doubt,
          ( nearly_matches(Name, Pattern, Found), doubtful(Found, Matched) )),
    literal(Found = Values, Equal, _, _),
    both(Matched, Equal, Truth).
literal(Goal, Truth, nowhere, []) :-
    (   (   Goal = absent(_)
        ;   Goal = between_dates(_, From, To), unknown_parts(From-To, [])
        ;   unknown_parts(Goal, []), \+ hides_doubt(Goal)
        )
    ->  unmarked(Goal, Plain),
        catch(( tacit_kb:Plain, Truth = true ), tacit_doubt, doubtful(Goal, Truth))
    ;   doubtful(Goal, Truth)
    ).

comparison(Left == Right, Left = Right).
comparison(Left \= Right, \+ Left = Right).
comparison(Left \== Right, \+ Left = Right).
comparison(dif(Left, Right), \+ Left = Right) :-
    \+ knowledge_predicate(dif, 2).

nearly_matches(Name, Pattern, Values) :-
    (   atomic(Name), pattern_match(Pattern, Name, nearly(Texts))
    ->  maplist(text_name, Texts, Values)
    ;   true
    ).

% The built-in Goal calls another, or compares names, with only two truth values.
hides_doubt(Goal) :-
    functor(Goal, Name, _),
    (   memberchk(Name, [findall, bagof, setof, aggregate_all])
    ->  arg(2, Goal, Quantified),
        strip_existence(Quantified, Inner),
        \+ \+ catch(( prove(Inner, Truth, _), Truth == unknown ), tacit_doubt, true)
    ;   memberchk(Name, [maplist, foldl, include, exclude, subtract, delete, subset, intersection]),
        has_loose_name(Goal)
    ).

strip_existence(Quantified, Goal) :-
    (   subsumes_term(_^_, Quantified)
    ->  arg(2, Quantified, Inner),
        strip_existence(Inner, Goal)
    ;   Goal = Quantified
    ).

negation(false, true).
negation(unknown, unknown).

stored_fact(Goal, Truth) :-
    respelt(Goal, Fact),
    tacit_kb:Fact,
    unified(Goal, Fact, Truth).

resolve(Goal, Truth, Location, Steps) :-
    prolog_current_choice(Choice),
    matching(Goal, Head, loose_clause(Head, Body, Reference, Alike), Known),
    both(Known, Alike, Matched),
    (   clause_location(Reference, Location)
    ->  catch(solve(Body, Choice, Matched, Truth, Steps, []), Ball, blame(Ball, Goal, Location))
    ;   Location = nowhere,
        solve(Body, Choice, Matched, Truth, Steps, [])
    ).

loose_clause(Goal, Body, Reference, Truth) :-
    loosened(Goal, Head),
    clause(tacit_kb:Head, Body, Reference),
    unified(Goal, Head, Truth).

blame(Ball, Goal, Location) :-
    (   Ball \= error(tacit_input(_, _), _),
        memberchk(Ball, [error(_, _), thrown(_), inference_limit_exceeded])
    ->  functor(Goal, Name, Arity),
        throw(inside_rule(Name/Arity, Location, Ball))
    ;   throw(Ball)
    ).

% Whatever a doubtful goal would have bound is unknown too, and no two such values are the same.
doubtful(Goal, unknown) :-
    term_variables(Goal, Variables),
    maplist(fresh_unknown, Variables).

fresh_unknown('$unknown'(Number)) :-
    flag(tacit_unknowns, Number, Number + 1).

%!  matching(+Term, -Pattern, :Goal, -Truth) is nondet.
%
%   Calls Goal, which unifies Pattern with something. Pattern is Term with a variable for each
%   unknown. Truth is `unknown` if the unification assumed anything about them.

matching(Term, Pattern, Goal, Truth) :-
    abstracted(Term, Pattern, [], Holes),
    call(Goal),
    pairs_values(Holes, Values),
    term_variables(Values, Variables),
    (   Variables == Values
    ->  Truth = true,
        maplist(refill, Holes)
    ;   maplist(refill, Holes),
        doubtful(Values, Truth)
    ).

refill(Part-Value) :-
    (   var(Value)
    ->  Value = '$unknown'(Part)
    ;   true
    ).

abstracted(Term, Pattern, Holes0, Holes) :-
    (   \+ compound(Term)
    ->  Pattern = Term,
        Holes = Holes0
    ;   Term = '$unknown'(Part)
    ->  (   memberchk(Part-Pattern, Holes0)
        ->  Holes = Holes0
        ;   Holes = [Part-Pattern|Holes0]
        )
    ;   compound_name_arguments(Term, Name, Arguments),
        same_length(Arguments, Patterns),
        compound_name_arguments(Pattern, Name, Patterns),
        foldl(abstracted, Arguments, Patterns, Holes0, Holes)
    ).

%!  unknown_parts(+Term, -Parts:list) is det.
%
%   Parts name the unknowns in Term.

unknown_parts(Term, Parts) :-
    abstracted(Term, _, [], Holes),
    findall(Part, member(Part-_, Holes), Found),
    sort(Found, Parts).

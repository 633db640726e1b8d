:- module(tacit_safety,
          [ check_head/1,               % @Head
            guarded_body/4,             % +Body, -Guarded, -Calls, ?Tail
            unguarded/2,                % +Guarded, -Body
            check_call/2,               % +Goal, +Defined
            condition_predicate/1,      % ?Indicator
            condition_predicate/2,      % ?Indicator, ?Module
            library_predicate/2         % ?Indicator, ?Library
          ]).
:- autoload(library(apply), [exclude/3, foldl/6, maplist/3]).
:- autoload(library(lists), [append/3, member/2, same_length/2]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(ordsets), [ord_memberchk/2]).
:- autoload(library(terms), [mapsubterms/3]).
:- use_module(diagnostics, [nearest_name/3, problem/3]).
:- use_module(rules, [mentions/2]).
:- use_module(shapes, [shape_condition/2]).

/** <module> What a knowledge file may define and call

A body may call the predicates that the knowledge defines and the pure built-ins listed here. Every
goal must be visible in the text, so none can be built at run time. Objections are raised with
problem/3.
*/

%!  check_head(@Head) is det.

check_head(Head) :-
    (   \+ is_named(Head)
    ->  problem(Head, "this is not a fact or a rule", "a fact looks like is_a(zCars, regFirm).")
    ;   functor(Head, Name, Arity),
        reserved(Name, Arity)
    ->  problem(Head, "~q is built in, so a knowledge file cannot define it"-[Name/Arity], "")
    ;   true
    ).

% SWI-Prolog reads `[](a)` as a compound, though `[]` is no atom.
is_named(Term) :-
    callable(Term),
    functor(Term, Name, _),
    atom(Name).

reserved(Name, _) :-
    sub_atom(Name, 0, _, _, $).
reserved(Name, _) :-
    memberchk(Name, [:, :-, ?-, -->, =>, '|', '[|]', {}, end_of_file]).
reserved(Name, Arity) :-
    current_predicate(system:Name/Arity),
    \+ memberchk(Name, [name, rule, flag, version, license]).

%!  guarded_body(+Body, -Guarded, -Calls:list, ?Tail) is det.
%
%   Guarded is Body with the built-ins that need watching wrapped in their guards. Calls-Tail are
%   the goals in it that are not control constructs, for check_call/2.

guarded_body(Goal, Goal) -->
    { \+ callable(Goal) },
    !,
    [Goal].
guarded_body(Module:Goal, Module:Goal) -->
    !,
    [Module:Goal].
guarded_body('|'(Either, Or), Guarded) -->
    !,
    guarded_body((Either ; Or), Guarded).
guarded_body((Test, Rest0), (Test, Rest)) -->
    { subsumes_term(attribute(_, _, _), Test), arg(3, Test, Value), var(Value) },
    !,
    [Test],
    guarded_body(Rest0, Guarded),
    { mapsubterms(doubting(Value), Guarded, Rest) }.
guarded_body(forall(If0, Then0), tacit_guards:contained(Entities, If, Then)) -->
    !,
    { guarded_body((If0, Then0), (If, Then), Calls, []),
      exclude(built_in, Calls, Lookups),
      term_variables(Lookups, Entities)
    },
    emitted(Calls).
guarded_body(Goal, tacit_guards:guarded(Goal)) -->
    { needs_guard(Goal) },
    !,
    [Goal].
guarded_body(Goal, tacit_guards:numeric(Operands, Goal)) -->
    { evaluates(Goal, Expression) },
    !,
    { term_variables(Expression, Operands) },
    [Goal].
guarded_body(Goal, tacit_guards:numeric(Operands, Goal)) -->
    { evaluates_items(Goal, Inputs, Call) },
    !,
    { term_variables(Inputs, Operands) },
    [Call].
guarded_body(aggregate_all(Total, Goal, Result),
             aggregate_all(Total, (Guarded, tacit_guards:numeric(Operands, true)), Result)) -->
    { compound(Total), compound_name_arguments(Total, Name, [Item|_]), memberchk(Name, [sum, max, min]) },
    !,
    { term_variables(Item, Operands) },
    guarded_body(Goal, Guarded).
guarded_body(Goal, Guarded) -->
    { compound(Goal),
      compound_name_arguments(Goal, call, [Closure|Extra]),
      Extra \== [],
      extended(Closure, Extra, Whole)
    },
    !,
    guarded_body(call(Whole), Guarded).
guarded_body(Goal, Guarded) -->
    { Goal =.. [Name|Arguments],
      length(Arguments, Arity),
      functor(Shape, Name, Arity),
      control(Shape)
    },
    !,
    { Shape =.. [_|Kinds] },
    foldl(guarded_argument, Kinds, Arguments, GuardedArguments),
    { Guarded =.. [Name|GuardedArguments] }.
guarded_body(Goal, Goal) -->
    [Goal].

% What a request sends may be of any type, and that is no fault of the rule's.
doubting(Value, numeric(Operands, Goal), numeric(['$sent'(Value)|Operands], Goal)) :-
    mentions(Operands, Value).

guarded_argument(?, Term, Term) -->
    !.
guarded_argument(^, Term, Variable^Guarded) -->
    { nonvar(Term), Term = Variable^Goal },
    !,
    guarded_argument(^, Goal, Guarded).
guarded_argument(Kind, Goal, Guarded) -->
    { memberchk(Kind, [0, ^]) },
    !,
    guarded_body(Goal, Guarded).
guarded_argument(Count, Closure, Closure) -->
    { length(Extra, Count) },
    (   { extended(Closure, Extra, Goal),
          guarded_body(Goal, Guarded, [Call], []),
          Guarded == Call
        }
    ->  [Goal]
    ;   [call(Closure)]
    ).

extended(Closure, Extra, Goal) :-
    callable(Closure),
    Closure \= _:_,
    Closure =.. Parts,
    append(Parts, Extra, All),
    Goal =.. All.

emitted(Items, List, Tail) :-
    append(Items, Tail, List).

%!  unguarded(+Guarded, -Body) is det.
%
%   Body is Guarded as its author wrote it.

unguarded(Term, Term) :-
    \+ compound(Term),
    !.
unguarded((Guarded, Guard), Body) :-
    subsumes_term(tacit_guards:numeric(_, true), Guard),
    !,
    unguarded(Guarded, Body).
unguarded(Module:Guard, Body) :-
    Module == tacit_guards,
    compound(Guard),
    (   Guard = contained(_, If, Then)
    ->  unguarded(forall(If, Then), Body)
    ;   memberchk(Guard, [guarded(Body), numeric(_, Body)])
    ),
    !.
unguarded(Term, Body) :-
    compound_name_arguments(Term, Name, Arguments),
    maplist(unguarded, Arguments, Plain),
    compound_name_arguments(Body, Name, Plain).

%!  check_call(+Goal, +Defined:ordset) is det.
%
%   Goal is a pure built-in, or its `Name/Arity` is in Defined.

check_call(Goal, _) :-
    \+ is_named(Goal),
    !,
    problem(Goal, "a condition must name its predicate", "variables and numbers cannot be called").
check_call(Goal, Defined) :-
    functor(Goal, Name, Arity),
    (   ord_memberchk(Name/Arity, Defined)
    ->  true
    ;   built_in(Goal)
    ->  check_arithmetic(Goal)
    ;   (   Name == (:)
        ;   current_predicate(system:Name/Arity)
        )
    ->  problem(Goal, "~q is not allowed in a knowledge file"-[Name/Arity],
                "only pure built-ins are; --trust lifts this for your own programs")
    ;   unknown_hint(Name, Arity, Defined, Hint),
        problem(Goal, "unknown predicate ~q"-[Name/Arity], Hint)
    ).

unknown_hint(Name, Arity, Defined, "did you mean ~q?"-[Nearest/Its]) :-
    findall(Known, ( member(Known, Defined) ; pure(Known) ), Indicators),
    findall(Candidate, member(Candidate/_, Indicators), Candidates),
    nearest_name(Name, Candidates, Nearest),
    (   memberchk(Nearest/Arity, Indicators)
    ->  Its = Arity
    ;   memberchk(Nearest/Its, Indicators)
    ),
    !.
unknown_hint(Name, Arity, _, "if it has no facts yet, declare :- dynamic ~q."-[Name/Arity]).

check_arithmetic(Goal) :-
    evaluates(Goal, Expression),
    sub_term(Term, Expression),
    callable(Term),
    functor(Term, Function, _),
    memberchk(Function, [random, random_float, cputime, realtime]),
    !,
    problem(Term, "~q is not allowed in a knowledge file"-[Function],
            "the same request must always get the same decision").
check_arithmetic(_).

evaluates(_ is Expression, Expression) :- !.
evaluates(Goal, Left - Right) :-
    Goal =.. [Name, Left, Right],
    memberchk(Name, [<, >, =<, >=, =:=, =\=]).

% Goal does arithmetic on the items of lists, by way of Call.
evaluates_items(Goal, Inputs, Call) :-
    Goal =.. [Name, First|Others],
    (   memberchk(Name-Others, [sum_list-[_], max_list-[_], min_list-[_]])
    ->  Inputs-Call = First-Goal
    ;   (   Name == maplist
        ->  same_length(Others, Extra)
        ;   memberchk(Name-Others, [include-[_, _], exclude-[_, _]]),
            Extra = [_]
        ),
        extended(First, Extra, Call),
        evaluates(Call, _),
        Inputs = First-Others
    ).

built_in(Goal) :-
    callable(Goal),
    functor(Goal, Name, Arity),
    once(pure(Name/Arity)).

control((0, 0)).
control((0 ; 0)).
control((0 -> 0)).
control((0 *-> 0)).
control(\+ 0).
control(not(0)).
control(call(0)).
control(once(0)).
control(ignore(0)).
control(findall(?, 0, ?)).
control(bagof(?, ^, ?)).
control(setof(?, ^, ?)).
control(aggregate_all(?, 0, ?)).
control(maplist(1, ?)).
control(maplist(2, ?, ?)).
control(maplist(3, ?, ?, ?)).
control(foldl(3, ?, ?, ?)).
control(include(1, ?, ?)).
control(exclude(1, ?, ?)).

needs_guard(throw(_)).
needs_guard(atom_concat(_, _, _)).
needs_guard(atomic_list_concat(_, _)).
needs_guard(atomic_list_concat(_, _, _)).

pure(Indicator) :-
    member(Indicator,
           [ true/0, fail/0, false/0, !/0, repeat/0, throw/1,
             (=)/2, (\=)/2, (==)/2, (\==)/2, (@<)/2, (@>)/2, (@=<)/2, (@>=)/2, compare/3,
             (is)/2, (<)/2, (>)/2, (=<)/2, (>=)/2, (=:=)/2, (=\=)/2, succ/2, plus/3, between/3,
             var/1, nonvar/1, atom/1, number/1, integer/1, float/1, atomic/1, compound/1,
             is_list/1, ground/1, functor/3, arg/3, (=..)/2, copy_term/2,
             atom_length/2, atom_chars/2, atom_codes/2, atom_number/2, char_code/2, sub_atom/5,
             atom_concat/3, atomic_list_concat/2, atomic_list_concat/3,
             upcase_atom/2, downcase_atom/2, name/2, number_codes/2, number_chars/2,
             callable/1, string/1, term_variables/2, (=@=)/2, (\=@=)/2,
             length/2, memberchk/2, sort/2, sort/4, msort/2, keysort/2
           ]).
pure(Indicator) :-
    condition_predicate(Indicator).
pure(Indicator) :-
    library_predicate(Indicator, _).

%!  condition_predicate(?Indicator) is nondet.
%!  condition_predicate(?Indicator, ?Module) is nondet.
%
%   One of the conditions that tacit adds to Prolog, and the module that defines it.

condition_predicate(Indicator) :-
    condition_predicate(Indicator, _).

condition_predicate(Indicator, tacit_builtins) :-
    member(Indicator, [absent/1, attribute/3, between_dates/3]).
condition_predicate(Name/Arity, Module) :-
    shape_condition(Module, Template),
    functor(Template, Name, Arity).

%!  library_predicate(?Indicator, ?Library) is nondet.
%
%   Knowledge may call this library predicate, or define its own in its place.

library_predicate(dif/2, dif).
library_predicate(Indicator, lists) :-
    member(Indicator,
           [ member/2, append/3, select/3, nth0/3, nth1/3, last/2, reverse/2, subset/2,
             subtract/3, intersection/3, union/3, delete/3, list_to_set/2, permutation/2,
             sum_list/2, max_list/2, min_list/2, numlist/3, append/2, nextto/3, flatten/2,
             max_member/2, min_member/2, is_set/1, same_length/2
           ]).

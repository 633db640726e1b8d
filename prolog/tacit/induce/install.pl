:- module(tacit_install,
          [ install_background/5,       % +Module, +Items, +Targets, +Goals, +Options
            usable_goal/4               % +Module, +Targets, +Goal, +Origin
          ]).
:- autoload(library(apply), [foldl/4, include/3, maplist/3, partition/4]).
:- autoload(library(lists), [append/2, append/3, member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(option), [option/3]).
:- autoload(library(ordsets), [ord_add_element/3, ord_memberchk/2]).
:- autoload(library(pairs), [pairs_keys/2]).
:- autoload(library(prolog_code), [comma_list/2]).
:- use_module('../language/diagnostics', [problem/3]).
:- use_module('../language/reader', [checking/2]).
:- use_module('../language/safety', [library_predicate/2]).
:- use_module(background,
              [background_facts/4, check_goal/2, define/3, defined/3, plain_body/3, regime/3]).
:- use_module(constraints, [check_constraints/2, constraint_definitions/5]).
:- use_module(definitions, [program_definitions/2, table_goal/2, tabled/3]).
:- use_module(finite_domains, [finite_domain_definitions/3]).
:- use_module(notes, [checking_at/2, omit/2, warn/3]).
:- use_module(program, [objecting/2, program_items/3]).
:- use_module(pure, [check_pure/2, further_built_in/1]).

/** <module> Checking a background, and putting it in place

What the search can reach, from the modes and the constraints, must be pure. The rest is never run,
so a fault there is only a warning.
*/

%!  install_background(+Module, +Items:list, +Targets:list, +Goals:list, +Options) is det.
%
%   Loads the program of Items, for a search that calls Goals to define the predicates Targets.
%   Options are `trust(Boolean)`, `proof_depth(Depth)`, and `theory(Items)`, a program that defines
%   the targets, so that they can be called.

install_background(Module, Own, Wanted, Searched, Options) :-
    option(trust(Trust), Options, false),
    option(proof_depth(Depth), Options, inf),
    assertz(regime(Module, Trust, Depth)),
    program_definitions(Own, All),
    partition(defines_target(Wanted), All, Shadowed, Kept),
    forall(member(Indicator-[First|_], Shadowed),
           ( arg(3, First, Origin),
             warn(Origin, "ignoring the clauses for ~q, which is a target", [Indicator])
           )),
    with_theory(Options, Module, Wanted, program(Own, Kept, Wanted, Searched),
                program(Items, Given, Targets, Called)),
    findall(Goal, ( tabled(Items, _, Table), table_goal(Table, Goal) ), Goals, Called),
    constraint_definitions(Module, Given, Targets, Plain, Constraints),
    maplist(moded(Items), Plain, Definitions),
    (   Trust == true
    ->  forall(member(Definition, Definitions), install(Module, Trust, Definition))
    ;   finite_domain_definitions(Items, Definitions, Offered),
        install_reached(Module, Offered, Targets, Goals, Constraints),
        import_lists(Module)
    ),
    forall(( tabled(Items, Indicator, Table), \+ memberchk(Indicator, Targets) ),
           install_table(Module, Indicator, Table)),
    forall(member(directive(Goal, Place), Items),
           checking(Place, run_directive(Trust, Module, Goal, Place))),
    check_constraints(Module, Constraints).

with_theory(Options, Module, Wanted, program(Own, Kept, _, Searched),
            program(Items, Given, [], Goals)) :-
    memberchk(theory(Source), Options),
    !,
    program_items(Source, Module, Theory),
    append(Own, Theory, Items),
    program_definitions(Theory, Definitions),
    forall(( member(Indicator-[First|_], Definitions), memberchk(Indicator-[_|_], Kept) ),
           ( arg(3, First, Origin),
             checking_at(Origin, problem(_, "the background already defines ~q"-[Indicator], ""))
           )),
    findall(Target-[], member(Target, Wanted), Empty),
    append([Definitions, Kept, Empty], Repeated),
    sort(1, @<, Repeated, Given),
    findall(Goal, ( member(Name/Arity, Wanted), functor(Goal, Name, Arity) ), Goals, Searched).
with_theory(_, _, _, Program, Program).

% A table with modes chooses among facts, so they cannot be looked up as they stand.
moded(Items, Indicator-Clauses, Indicator-Marked) :-
    (   Clauses = [_|_],
        memberchk(directive(table(_), _), Items),
        tabled(Items, Indicator, table(Spec, _, _)),
        Spec \= _/_
    ->  Marked = [moded|Clauses]
    ;   Marked = Clauses
    ).

install_table(Module, Name/Arity, Table) :-
    Table = table(Spec, Options, Place),
    (   defined(Module, Name, Arity),
        ( Spec \= _/_ ; \+ background_facts(Module, Name, Arity, _) )
    ->  forall(table_goal(Table, Goal), checking(Place, check_goal(Module, Goal))),
        include(matters(Module), Options, Kept),
        ( Kept == [] -> Whole = Spec ; comma_list(Properties, Kept), Whole = (Spec as Properties) ),
        checking(Place, objecting(Spec, table(Module:Whole)))
    ;   true
    ).

% The other options say how a table is stored and kept up to date, and only trusted clauses change.
matters(Module, Option) :-
    (   compound(Option)
    ;   regime(Module, true, _),
        Option == incremental
    ),
    !.

defines_target(Targets, Indicator-_) :-
    memberchk(Indicator, Targets).

install_reached(Module, Definitions, Targets, Goals, Constraints) :-
    pairs_keys(Definitions, Indicators),
    sort(Indicators, Defined),
    foldl(reach_body(Definitions), Goals, [], Searched),
    foldl(reach_body(Definitions), Constraints, Searched, Reached),
    forall(member(Indicator-Clauses, Definitions),
           (   ord_memberchk(Indicator, Reached)
           ->  forall(clause_call(Clauses, Call, Place),
                      checking(Place, check_reached(Call, Indicator, Searched, Targets, Defined))),
               install(Module, false, Indicator-Clauses)
           ;   warn_if_faulty(Indicator, Clauses, Defined)
           )).

% Autoloading would first read the index of every library.
import_lists(Module) :-
    forall(( library_predicate(Name/Arity, lists), \+ defined(Module, Name, Arity) ),
           Module:import(lists:Name/Arity)).

reach_body(Definitions, Body, Seen, Reached) :-
    plain_body(Body, _, Calls),
    foldl(reach(Definitions), Calls, Seen, Reached).

reach(Definitions, Goal, Seen, Reached) :-
    (   callable(Goal),
        functor(Goal, Name, Arity),
        \+ ord_memberchk(Name/Arity, Seen),
        memberchk(Name/Arity-Clauses, Definitions)
    ->  ord_add_element(Seen, Name/Arity, Marked),
        findall(Call, clause_call(Clauses, Call, _), Calls),
        foldl(reach(Definitions), Calls, Marked, Reached)
    ;   Reached = Seen
    ).

clause_call(Clauses, Call, Place) :-
    member(rule(_, (_ :- Body), Place), Clauses),
    plain_body(Body, _, Calls),
    member(Call, Calls).

check_reached(Call, Caller, Searched, Targets, Defined) :-
    (   callable(Call),
        functor(Call, Name, Arity),
        memberchk(Name/Arity, Targets),
        ord_memberchk(Caller, Searched)
    ->  problem(Call, "the background cannot call ~q, which is a target"-[Name/Arity],
                "a mode for it lets learned clauses call it")
    ;   check_pure(Call, Defined)
    ).

warn_if_faulty(Indicator, Clauses, Defined) :-
    (   clause_call(Clauses, Call, Place),
        catch(( check_pure(Call, Defined), fail ), tacit_problem(_, Message, _), true)
    ->  (   Message = Format-Arguments
        ->  format(string(Cause), Format, Arguments)
        ;   Cause = Message
        ),
        warn(Place, "~w; the search cannot reach ~q, so it is left out", [Cause, Indicator])
    ;   true
    ).

install(Module, _, Indicator-native(Clauses)) :-
    !,
    define(Module, Indicator, rules(Clauses)).
install(Module, Trust, Indicator-[moded|Items]) :-
    !,
    maplist(item_clause(Trust), Items, Clauses),
    define(Module, Indicator, rules(Clauses)).
install(Module, Trust, Indicator-Items) :-
    maplist(item_clause(Trust), Items, Clauses),
    (   memberchk(rule(_, _, _), Items)
    ->  define(Module, Indicator, rules(Clauses))
    ;   define(Module, Indicator, facts(Clauses))
    ).

item_clause(Trust, Item, Clause) :-
    (   Item = rule(_, (Head :- Body), _),
        Trust == false
    ->  plain_body(Body, Guarded, _),
        Clause = (Head :- Guarded)
    ;   arg(2, Item, Clause)
    ).

run_directive(Trust, Module, Goal, Place) :-
    functor(Goal, Name, Arity),
    (   memberchk(Name/Arity, [ (discontiguous)/1, (multifile)/1, (table)/1, style_check/1,
                                module/2, encoding/1 ])
    ->  true
    ;   Name == (dynamic),
        ( Trust == false ; \+ ( sub_term(Part, Goal), Part == incremental ; Arity == 2 ) )
    ->  true
    ;   Goal = use_module(library(Library)),
        ( Trust == false ; Library == aleph )
    ->  true
    ;   Trust == true
    ->  (   objecting(Goal, Module:Goal)
        ->  true
        ;   problem(Goal, "this directive failed", "")
        )
    ;   Goal = set_random(_)
    ->  warn(Place, "set_random/1 is not honoured; --seed seeds the search", [])
    ;   Goal = set_prolog_flag(Flag, _)
    ->  warn(Place, "the flag ~q is not honoured", [Flag])
    ;   problem(Goal, "the directive ~q is not allowed in a background"-[Name/Arity],
                "--trust runs the directives of your own programs")
    ).

%!  usable_goal(+Module, +Targets:list, +Goal, +Origin) is semidet.
%
%   Learned clauses may call Goal. Fails, with a warning, if a predicate in it is not defined.

usable_goal(Module, Targets, Goal, Origin) :-
    plain_body(Goal, _, Calls),
    forall(member(Call, Calls), usable_call(Module, Targets, Call, Origin)).

usable_call(Module, Targets, Call, Origin) :-
    (   callable(Call),
        functor(Call, Name, Arity),
        memberchk(Name/Arity, Targets)
    ->  true
    ;   callable(Call),
        \+ exists(Module, Call)
    ->  functor(Call, Name, Arity),
        warn(Origin, "~q is not defined, so no clause will call it", [Name/Arity]),
        omit("clauses that call ~q", [Name/Arity]),
        fail
    ;   checking_at(Origin, check_goal(Module, Call))
    ).

exists(Module, Goal) :-
    functor(Goal, Name, Arity),
    (   defined(Module, Name, Arity)
    ;   current_predicate(system:Name/Arity)
    ;   library_predicate(Name/Arity, _)
    ;   further_built_in(Name/Arity)
    ;   Name/Arity == (:)/2
    ;   regime(Module, true, _),
        predicate_property(Module:Goal, defined)
    ),
    !.

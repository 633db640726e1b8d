:- module(tacit_store,
          [ knowledge_predicate/2,      % ?Name, ?Arity
            has_rules/2,                % ?Name, ?Arity
            clause_location/2,          % ?Reference, ?Location
            policy_rule/4,              % ?Id, ?Clause, ?VariableNames, ?Location
            rule_location/2,            % +Id, -Location
            rule_fields/2,              % ?Id, ?Mask
            compiled_fields/2,          % ?Id, ?Mask
            required_fields/2,          % +Id, -Mask
            lookup/1,                   % @Goal
            policy_fields/1,            % ?Mask
            policy_fields/2,            % ?Mask, ?Needed
            mode_declaration/2,         % ?Declaration, ?Location
            lookalike/3,                % ?Name, ?Location, ?Reading
            trusted/0,
            mentioned/1,                % ?Name
            declare_predicate/1,        % +Indicator
            add_background_rule/3,      % +Head, +Body, +Location
            add_policy_rule/4,          % +Clause, +GuardedBody, +VariableNames, +Location
            knowledge_changed/0,
            restoring_knowledge/1,      % :Goal
            forget_background/0,
            clear_store/0,
            rule_in_force/2,            % ?Effect, -Rule
            rule_in_force/4,            % ?Id, ?Effect, -Rule, ?Location
            remove_policy_rule/1,       % +Id
            in_place_of_rule/2,         % +Id, :Add
            called_names/2,             % +Term, -Names
            background_extended/1       % +Clause
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(occurs), [occurrences_of_var/3, sub_term/2]).
:- autoload(library(ordsets), [ord_union/4]).
:- autoload(library(terms), [mapsubterms/3]).
:- use_module('../language/native', [name_likeness/2]).
:- use_module('../language/refusals', [is_refusal_rule/1]).
:- use_module('../language/rules',
              [mentions/2, plain_clause/2, policy_head/4, rule_effect/2, rule_parts/5, sub_compound/2]).
:- use_module('../language/safety', [condition_predicate/2, library_predicate/2]).
:- use_module(hierarchy, [edge/2, has_members/1]).
:- use_module(library(lists), []).
:- use_module(builtins, []).

/** <module> The knowledge in force

The background theory lives in the module `tacit_kb`, which sees the system's predicates and
nothing of `user`. Policy rules are compiled there too, as clauses of

    '$rule'(Effect, Subject, Action, Target, Resource, Purpose, Context, Id)
*/

%!  knowledge_predicate(?Name, ?Arity) is nondet.
%
%   The knowledge defines this background predicate. They come in the order of first mention.

%!  has_rules(?Name, ?Arity) is nondet.
%
%   The background predicate has a clause that is not a ground fact.

%!  clause_location(?Reference, ?Location) is nondet.
%
%   Where a background rule is written.

%!  policy_rule(?Id, ?Clause, ?VariableNames, ?Location) is nondet.
%
%   A rule of the policy as it is written, always as `Head :- Body`.

%!  rule_fields(?Id, ?Mask) is nondet.
%!  policy_fields(?Mask) is det.
%
%   The parts of a request that a rule, or any rule, looks at: a bit for each argument after the
%   effect, the subject's lowest. The context's is for its position and time.

%!  compiled_fields(?Id, ?Mask) is nondet.
%!  policy_fields(?Mask, ?Needed) is det.
%
%   Of those, the parts that the compiled rule must be given. It needs no position or time if it only
%   passes the context to built-in tests, since they throw where they are in doubt. Needed has them for all
%   the rules but that of refusals.

%!  mode_declaration(?Declaration, ?Location) is nondet.
%
%   A `modeh/2` or `modeb/2` of the knowledge.

%!  lookalike(?Name, ?Location, ?Reading) is nondet.
%
%   What a table would read as Name, the knowledge reads as something else. See `names.pl`.

%!  trusted is semidet.
%
%   The knowledge runs without limits.

:- dynamic
    knowledge_predicate/2, has_rules/2, clause_location/2, policy_rule/4, rule_fields/2,
    policy_fields/2, mode_declaration/2, lookalike/3, trusted/0, mention/1, mentions_indexed/0,
    requirement/2, compiled_fields/2.

policy_fields(0, 0).

policy_fields(Mask) :-
    policy_fields(Mask, _).

:- set_module(tacit_kb:base(system)).
:- set_prolog_flag(tacit_kb:double_quotes, atom).
:- op(500, fy, tacit_kb:(#)).
:- dynamic tacit_kb:('$rule'/8, cuboid/3, time_zone/1, policy_owner/1, is_a/2, inside/2, policy/6,
                     policy/7).

tacit_kb:(is_a(Member, Class) :- tacit_hierarchy:is_a(Member, Class)).
tacit_kb:(inside(Context, Name) :- tacit_cuboids:inside(Context, Name)).
tacit_kb:(policy(E, S, A, T, R, P, Context) :- '$rule'(E, S, A, T, R, P, Context, _)).
tacit_kb:(policy(E, S, A, T, R, P) :-
              '$rule'(E, S, A, T, R, P, context('$unknown'(position), '$unknown'(time), []), _)).

import_library :-
    forall(library_predicate(Indicator, Library), import_from(Library, Indicator)).

% dif/2 is loaded on first use.
import_from(Library, Indicator) :-
    (   Library == dif
    ->  true
    ;   tacit_kb:import(Library:Indicator)
    ).

:- import_library.
:- forall(condition_predicate(Indicator, Module), tacit_kb:import(Module:Indicator)).

%!  rule_in_force(?Effect, -Rule) is nondet.
%!  rule_in_force(?Id, ?Effect, -Rule, ?Location) is nondet.
%
%   Rule is a plain clause.

rule_in_force(Effect, Rule) :-
    rule_in_force(_, Effect, Rule, _).

rule_in_force(Id, Effect, Rule, Location) :-
    policy_rule(Id, Clause, _, Location),
    rule_effect(Clause, Effect),
    plain_clause(Clause, Rule).

%!  rule_location(+Id, -Location) is semidet.

rule_location(Id, Location) :-
    policy_rule(Id, _, _, Location).

%!  declare_predicate(+Indicator) is det.
%
%   Makes a background predicate exist, in place of any library predicate of that name.

declare_predicate(Name/Arity) :-
    (   knowledge_predicate(Name, Arity)
    ->  true
    ;   functor(Head, Name, Arity),
        (   current_predicate(tacit_kb:Name/Arity),
            predicate_property(tacit_kb:Head, imported_from(Library)),
            \+ module_property(Library, class(system))
        ->  abolish(tacit_kb:Name/Arity)
        ;   true
        ),
        dynamic(tacit_kb:Name/Arity),
        assertz(knowledge_predicate(Name, Arity))
    ).

%!  add_background_rule(+Head, +Body, +Location) is det.

add_background_rule(Head, Body, Location) :-
    assertz(tacit_kb:(Head :- Body), Reference),
    assertz(clause_location(Reference, Location)),
    functor(Head, Name, Arity),
    (   has_rules(Name, Arity)
    ->  true
    ;   assertz(has_rules(Name, Arity))
    ).

%!  add_policy_rule(+Clause, +GuardedBody, +VariableNames, +Location) is det.

add_policy_rule(Clause, Body, VariableNames, Location) :-
    Clause = (Head :- _),
    policy_head(Head, Effect, [S, A, T, R, P], Context),
    flag(tacit_rules, Id, Id + 1),
    Compiled = '$rule'(Effect, S, A, T, R, P, Context, Id),
    (   mentions(Body, !)               % A cut must not hide the rules that follow.
    ->  assertz(tacit_kb:(Compiled :- call(Body)))
    ;   assertz(tacit_kb:(Compiled :- Body))
    ),
    maplist(tested_parts([S, A, T, R, P], Context, Body), [[attribute/3], [attribute/3, between_dates/3, inside/2]],
            [Mask, Needed]),
    assertz(policy_rule(Id, Clause, VariableNames, Location)),
    assertz(rule_fields(Id, Mask)),
    assertz(compiled_fields(Id, Needed)),
    policy_fields(All0, Others0),
    All is All0 \/ Mask,
    (   is_refusal_rule(Clause) -> Others = Others0 ; Others is Others0 \/ Needed ),
    (   All-Others == All0-Others0
    ->  true
    ;   retractall(policy_fields(_, _)),
        assertz(policy_fields(All, Others))
    ).

% The context does not count where it is the first argument of one of Tests.
tested_parts(Fields, Context, Body, Tests, Mask) :-
    mapsubterms(without_context(Context, Tests), Body, Rest),
    append(Fields, [Context], Parts),
    foldl(tested(Parts-Rest), Parts, 1-0, _-Mask).

without_context(Context, Tests, Goal, Others) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Tested|Others]),
    Tested == Context,
    functor(Goal, _, Arity),
    memberchk(Name/Arity, Tests).

tested(Rule, Argument, Bit-Mask0, Next-Mask) :-
    Next is Bit << 1,
    (   var(Argument),
        occurrences_of_var(Argument, Rule, 1)
    ->  Mask = Mask0
    ;   Mask is Mask0 \/ Bit
    ).

%!  remove_policy_rule(+Id) is det.
%!  in_place_of_rule(+Id, :Add) is det.
%
%   The rule that the goal Add adds comes where the rule Id was. Order matters, because an allow rule
%   that goes wrong hides those after it.

remove_policy_rule(Id) :-
    removed_rule(Id, _).

:- meta_predicate in_place_of_rule(+, 0).

in_place_of_rule(Id, Add) :-
    findall(Other, policy_rule(Other, _, _, _), Ids),
    once(append(_, [Id|Later], Ids)),
    maplist(removed_rule, [Id|Later], [_|Removed]),
    once(Add),
    forall(( member(Clauses, Removed), member(Clause, Clauses) ), assertz(Clause)).

removed_rule(Id, [Written, Compiled]) :-
    Written = policy_rule(Id, _, _, _),
    Compiled = tacit_kb:('$rule'(_, _, _, _, _, _, _, Id) :- _),
    once(( retract(Written), retract(Compiled) )).

%!  called_names(+Term, -Names:ordset) is det.
%
%   Names include that of each predicate which a goal in Term may call, through any background rules.
%   For inside/2 they have `cuboid(Name)`, or `cuboid` if it might test any. For is_a/2 they also have
%   `class(Likeness)`, with that of the class, or `class(any)`.

called_names(Term, Names) :-
    called_names([Term], [], Names).

called_names(Terms, Known, Names) :-
    findall(Name, ( sub_term(Goal, Terms), called_name(Goal, Name) ), Found),
    sort(Found, Called),
    ord_union(Known, Called, All, New),
    (   New == []
    ->  Names = Known
    ;   findall(Body,
                ( member(Name, New), has_rules(Name, Arity), functor(Head, Name, Arity),
                  clause(tacit_kb:Head, Body)
                ),
                Bodies),
        called_names(Bodies, All, Names)
    ).

% An atom, or a term that lacks arguments, may be a closure.
called_name(Goal, Name) :-
    callable(Goal),
    functor(Goal, Functor, Arity),
    (   Functor == inside
    ->  (   Arity =:= 2, arg(2, Goal, Cuboid), atomic(Cuboid)
        ->  Name = cuboid(Cuboid)
        ;   Name = cuboid
        )
    ;   Functor == is_a
    ->  (   Name = is_a
        ;   (   Arity =:= 2, arg(2, Goal, Class), atom(Class) -> name_likeness(Class, Likeness) ; Likeness = any ),
            Name = class(Likeness)
        )
    ;   once(( Arity > 0 ; Functor == ! ; knowledge_predicate(Functor, _) )),
        Name = Functor
    ).

%!  required_fields(+Id, -Mask) is det.
%
%   The rule cannot be sure to hold of a request that leaves out any of these fields.

required_fields(Id, Mask) :-
    (   requirement(Id, Known)
    ->  Mask = Known
    ;   policy_rule(Id, Clause, _, _),
        rule_parts(Clause, _, Fields, _, Goals),
        foldl(required(Goals), Fields, 1-0, _-Mask),
        assertz(requirement(Id, Mask))
    ).

required(Goals, Argument, Bit-Mask0, Next-Mask) :-
    Next is Bit << 1,
    (   (   nonvar(Argument)
        ;   member(Goal, Goals), lookup(Goal), compound(Goal), arg(_, Goal, Key), Key == Argument
        )
    ->  Mask is Mask0 \/ Bit
    ;   Mask = Mask0
    ).

%!  lookup(@Goal) is semidet.
%
%   Goal picks from a finite table of ground answers, whatever is unbound.

lookup(Goal) :-
    callable(Goal),
    functor(Goal, Name, Arity),
    (   knowledge_predicate(Name, Arity)
    ->  \+ has_rules(Name, Arity),
        \+ trusted
    ;   memberchk(Name/Arity, [is_a/2, member/2, memberchk/2]),
        arg(2, Goal, Table),
        ground(Table)
    ).

%!  mentioned(?Name) is nondet.
%
%   Name occurs in the hierarchy or the background theory.

mentioned(Name) :-
    (   mentions_indexed
    ->  mention(Name)
    ;   nonvar(Name)
    ->  once(occurrence(Name))
    ;   index_mentions,
        mention(Name)
    ).

occurrence(Name) :-
    (   edge(Name, _)
    ;   has_members(Name)
    ;   knowledge_predicate(Predicate, Arity),
        functor(Head, Predicate, Arity),
        clause(tacit_kb:Head, Body),
        clause_name(Head, Body, Name)
    ).

clause_name(Head, Body, Name) :-
    (   compound(Head), arg(_, Head, Part)
    ;   compound(Body), Part = Body
    ),
    sub_term(Found, Part),
    atomic(Found),
    Found = Name.

%!  background_extended(+Clause) is det.
%
%   As knowledge_changed/0, for one more clause that is only supposed.

background_extended((Head :- Body)) :-
    retractall(requirement(_, _)),
    forall(( mentions_indexed, clause_name(Head, Body, Name), \+ mention(Name) ), assertz(mention(Name))).

index_mentions :-
    findall(Name, occurrence(Name), Occurrences),
    sort(Occurrences, Names),
    forall(member(Name, Names), assertz(mention(Name))),
    assertz(mentions_indexed).

%!  knowledge_changed is det.
%
%   Brings what is derived from the knowledge up to date. Names are indexed now if set containment
%   will ask for them, so that no request pays for that out of its limit.

knowledge_changed :-
    flag(tacit_knowledge_changes, Count, Count + 1),
    retractall(requirement(_, _)),
    retractall(mentions_indexed),
    retractall(mention(_)),
    (   (   policy_rule(_, (_ :- Body), _, _)
        ;   clause_location(Reference, _),
            clause(_, Body, Reference)
        ),
        member(Goal, [forall(_, _), contained(_, _, _)]),
        sub_compound(Goal, Body)
    ->  index_mentions
    ;   true
    ).

%!  restoring_knowledge(:Goal) is semidet.
%
%   Calls Goal once, and takes back all that it does to the knowledge. A snapshot takes back clauses,
%   but not the declaration of a predicate, which may have displaced a library's.

:- meta_predicate restoring_knowledge(0).

restoring_knowledge(Goal) :-
    call_cleanup(snapshot(Goal), restore_library).

restore_library :-
    forall(( library_predicate(Name/Arity, Library),
             \+ knowledge_predicate(Name, Arity),
             current_predicate(tacit_kb:Name/Arity),
             functor(Head, Name, Arity),
             predicate_property(tacit_kb:Head, dynamic)
           ),
           (   abolish(tacit_kb:Name/Arity),
               import_from(Library, Name/Arity)
           )).

%!  forget_background is det.
%!  clear_store is det.

forget_background :-
    forall(retract(knowledge_predicate(Name, Arity)),
           ( functor(Head, Name, Arity),
             retractall(tacit_kb:Head),
             abolish(tacit_kb:Name/Arity),
             forall(library_predicate(Name/Arity, Library), import_from(Library, Name/Arity))
           )),
    retractall(clause_location(_, _)).

clear_store :-
    forget_background,
    forall(member(Fact, [ has_rules(_, _), policy_rule(_, _, _, _), rule_fields(_, _), compiled_fields(_, _),
                          policy_fields(_, _), mode_declaration(_, _), lookalike(_, _, _), trusted,
                          tacit_kb:'$rule'(_, _, _, _, _, _, _, _)
                        ]),
           retractall(Fact)),
    assertz(policy_fields(0, 0)),
    import_library,
    knowledge_changed.

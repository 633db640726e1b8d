:- module(tacit_popper,
          [ popper_problem/6,           % +Folder, +Options, +Module, -Targets, -Settings, -Examples
            added_popper_settings/2     % +Options, -Settings
          ]).
:- autoload(library(apply), [exclude/3, include/3, maplist/3, maplist/4]).
:- autoload(library(lists), [append/3, list_to_set/2, member/2, nth0/3]).
:- autoload(library(option), [option/2, option/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module(amendments, [added/3, remaining/3]).
:- use_module(asp, [asp_facts/2, asp_rules/2, asp_source/3, tuple_items/2]).
:- use_module(bias, [impose_bias/2, type_limits/4]).
:- use_module(directions, [inferred_directions/3, lookup_directions/2]).
:- use_module(examples, [example_goals/2, labelled_examples/4, labelled_items/4]).
:- use_module(install, [install_background/5, usable_goal/4]).
:- use_module(notes, [omit/2, warn/3]).
:- use_module(program, [example_items/3, program_items/3]).
:- use_module(types, [predicate_types/5]).

/** <module> Popper's folder

`bk.pl` holds the background, `exs.pl` the examples as `pos/1` and `neg/1`, and `bias.pl` the
predicates, with their types and directions. Each way to call a predicate becomes a mode.
*/

%!  popper_problem(+Folder, +Options, +Module, -Targets:list, -Settings:list, -Examples:pair) is det.
%
%   Examples is `Positives-Negatives`, as lists of `fact` items. Folder is `[]` if Options give
%   the whole problem.

popper_problem(Folder, Options, Module, Targets, Settings, Positives-Negatives) :-
    maplist(problem_file(Folder, Options), [background-'bk.pl', examples-'exs.pl'],
            [Background, Examples]),
    written_bias(Folder, Options, Source, Written),
    Source = asp(BiasFile, _),
    asp_rules(Source, Rules),
    added(Options, popper, Added),
    append(Written, Added, Whole),
    remaining(Options, Whole, Bias),
    forall(member(Atom-Location, Bias), check_declaration(Rules, Atom, Location)),
    predicates(head_pred, Bias, Heads),
    predicates(body_pred, Bias, Named),
    exclude(is_comparison(Bias), Named, Bodies),
    (   Heads == []
    ->  input_error(BiasFile:0, "it declares no target, as in head_pred(parent,2).", [])
    ;   true
    ),
    program_items(Background, Module, Given),
    (   option(positive(_), Options),
        ( option(negative(_), Options) ; option(held_out(true), Options) )
    ->  Items-Generators = []-[]
    ;   labelled_items(Examples, Module, Items, Generators)
    ),
    append(Given, Generators, Program),
    maplist(general_goal, Bodies, Searched),
    example_goals(Generators, Generating),
    append(Searched, Generating, Goals),
    install_background(Module, Program, Heads, Goals, Options),
    include(usable_predicate(Module, Heads, Bias), Bodies, Usable),
    signed(positive, pos, Items, Options, Module, Positives),
    signed(negative, neg, Items, Options, Module, Negatives),
    impose_bias(Module, Source),
    settings(Module, Bias, Heads, Bodies, Settings),

    append(Heads, Usable, Mentioned),
    list_to_set(Mentioned, All),
    findall(Indicator-Types, ( member(Indicator, All), tuple(type, Bias, Indicator, Types) ), Declared),
    append(Positives, Negatives, Labelled),
    predicate_types(Module, All, Declared, Labelled, Typings),
    Language = language(Module, Bias, Typings, Heads, BiasFile:0),
    findall(Target, target(Language, Usable, Target), Targets).

written_bias([], _, asp(bias, ""), []) :-
    !.
written_bias(Folder, Options, Source, Bias) :-
    problem_file(Folder, [], bias-'bias.pl', File),
    option(trust(Trust), Options, false),
    asp_source(File, Trust, Source),
    asp_facts(Source, Bias).

%!  added_popper_settings(+Options, -Settings:list) is det.
%
%   Settings are those of Popper's that Options add to a problem of Aleph's.

added_popper_settings(Options, Settings) :-
    added(Options, popper, Added),
    maplist(added_setting, Added, Settings).

added_setting(Atom-Location, Setting) :-
    check_declaration([], Atom, Location),
    (   setting(Atom, Setting)
    ->  true
    ;   input_error(nowhere, "~q is for a problem in Popper's form", [Atom])
    ).

problem_file(Folder, Options, Role-Name, Path) :-
    Option =.. [Role, Path],
    (   option(Option, Options)
    ->  true
    ;   sub_atom(Folder, _, 1, 0, /)
    ->  atom_concat(Folder, Name, Path)
    ;   atomic_list_concat([Folder, /, Name], Path)
    ).

general_goal(Name/Arity, Goal) :-
    functor(Goal, Name, Arity).

usable_predicate(Module, Heads, Bias, Name/Arity) :-
    memberchk(body_pred(Name, Arity)-Location, Bias),
    functor(Goal, Name, Arity),
    usable_goal(Module, Heads, Goal, Location).

% The bias

check_declaration(Rules, Atom, Location) :-
    functor(Atom, Name, Arity),
    (   Atom = numerical_pred(Other, Its),
        \+ comparison(Other/Its, _)
    ->  warn(Location, "the numerical predicate ~q is not honoured", [Other/Its]),
        omit("clauses with the numerical predicate ~q", [Other/Its])
    ;   form(Name/Arity, Example)
    ->  (   ground(Atom),
            well_formed(Atom)
        ->  true
        ;   input_error(Location, "~w is written as in ~w.", [Name, Example])
        )
    ;   member(Rule, Rules),
        sub_string(Rule, _, _, _, Name)
    ->  true
    ;   warn(Location, "~q is not honoured", [Name/Arity]),
        omit("whatever ~q would allow", [Name/Arity])
    ).

form(head_pred/2, 'head_pred(parent,2)').
form(body_pred/2, 'body_pred(parent,2)').
form(type/2, 'type(parent,(person,person))').
form(direction/2, 'direction(parent,(in,out))').
form(max_vars/1, 'max_vars(5)').
form(max_body/1, 'max_body(5)').
form(max_clauses/1, 'max_clauses(2)').
form(max_rules/1, 'max_rules(2)').
form(magic_value_type/1, 'magic_value_type(count)').
form(magic_value/2, 'magic_value(eggs,1)').
form(numerical_pred/2, 'numerical_pred(geq,2)').
form(neg_bk/1, 'neg_bk((red,blue))').
form(bad_body/2, 'bad_body(parent,(0,1))').
form(Name/0, Name) :-
    memberchk(Name, [ enable_recursion, enable_pi, enable_nepi, disable_joins, non_datalog,
                      allow_singletons, magic_value_all
                    ]).

well_formed(Atom) :-
    (   ( Atom = head_pred(Name, Arity) ; Atom = body_pred(Name, Arity) )
    ->  atom(Name), integer(Arity), between(0, 255, Arity)
    ;   Atom = direction(_, Tuple)
    ->  tuple_items(Tuple, Directions),
        forall(member(Direction, Directions), memberchk(Direction, [in, out]))
    ;   Atom = neg_bk(Tuple)
    ->  tuple_items(Tuple, Names),
        forall(member(Name, Names), atom(Name))
    ;   compound(Atom),
        setting(Atom, _)
    ->  arg(1, Atom, Limit),
        integer(Limit),
        between(0, 0xffffffff, Limit)
    ;   true
    ).

% A limit that is found for the first clause need not hold of the others of a program.
settings(Module, Bias, Heads, Bodies, [thorough(true)|Settings]) :-
    (   member(Flag, [enable_recursion, enable_pi, enable_nepi]),
        memberchk(Flag-_, Bias)
    ->  Limits = []
    ;   type_limits(Module, Heads, Bodies, Limits)
    ),
    findall(Setting,
            (   member(Atom-_, Bias), setting(Atom, Setting)
            ;   \+ memberchk(disable_joins-_, Bias), Setting = joins(true)
            ;   \+ memberchk(non_datalog-_, Bias), Setting = datalog(true)
            ),
            Settings, Limits).

setting(max_vars(Count), variables(Count)).
setting(max_body(Count), body_length(Count)).
setting(max_clauses(Count), recursive_clauses(Count)).
setting(max_rules(Count), clauses(Count)).
setting(enable_pi, invention(true)).
setting(enable_nepi, negation(true)).

predicates(Kind, Bias, Indicators) :-
    Declaration =.. [Kind, Name, Arity],
    findall(Name/Arity, member(Declaration-_, Bias), All),
    list_to_set(All, Indicators).

% The types or the directions that are declared for the predicate.
tuple(Kind, Bias, Name/Arity, Items) :-
    Declaration =.. [Kind, Name, Tuple],
    member(Declaration-Location, Bias),
    tuple_items(Tuple, Items),
    length(Items, Length),
    (   Length == Arity
    ->  true
    ;   \+ memberchk(body_pred(Name, Length)-_, Bias),
        \+ memberchk(head_pred(Name, Length)-_, Bias),
        input_error(Location, "~q needs ~d of these, not ~d", [Name/Arity, Arity, Length])
    ).

% Modes

target(Language, Bodies, target(Head, Modes)) :-
    Language = language(_, Bias, _, Heads, _),
    member(Indicator, Heads),
    (   tuple(direction, Bias, Indicator, Declared)
    ->  Directions = Declared
    ;   Indicator = _/Arity,
        findall(in, between(1, Arity, _), Directions)
    ),
    once(mode(Language, Indicator, Directions, Head)),
    findall(Mode,
            ( (   member(Callee, Bodies), Callee \== Indicator
              ;   memberchk(enable_recursion-_, Bias), Callee = Indicator
              ),
              call_directions(Language, Callee, Ways),
              mode(Language, Callee, Ways, Plain),
              with_constants(Bias, Heads, Plain, Mode)
            ;   comparison_mode(Language, Mode)
            ;   member(Callee, Bodies), Callee \== Indicator, negated_mode(Language, Callee, Mode)
            ),
            All),
    list_to_set(All, Modes).

% The mode itself, and with constants for some of its magic values, if that leaves it an input.
with_constants(Bias, Heads, mode(Recall, Plain, Location), mode(Recall, Literal, Location)) :-
    Plain =.. [Name|Slots],
    length(Slots, Arity),
    findall(Choices,
            ( nth0(Position, Slots, Slot),
              arg(1, Slot, Type),
              (   \+ memberchk(Name/Arity, Heads),
                  member(Magic, [magic_value_all, magic_value_type(Type), magic_value(Name, Position)]),
                  memberchk(Magic-_, Bias)
              ->  Choices = [Slot, #(Type)]
              ;   Choices = [Slot]
              )
            ),
            Options),
    maplist(member, Chosen, Options),
    once(( Chosen == Slots ; memberchk(+_, Chosen) )),
    Literal =.. [Name|Chosen].

negated_mode(Language, Name/Arity, mode(1, \+ Literal, Location)) :-
    arg(2, Language, Bias),
    once(( member(neg_bk(Tuple)-_, Bias), tuple_items(Tuple, Names), memberchk(Name, Names) )),
    findall(in, between(1, Arity, _), Directions),
    mode(Language, Name/Arity, Directions, mode(_, Literal, Location)).

comparison(geq/2, >=).
comparison(leq/2, =<).

is_comparison(Bias, Name/Arity) :-
    comparison(Name/Arity, _),
    memberchk(numerical_pred(Name, Arity)-_, Bias).

comparison_mode(language(_, Bias, Typings, _, Location), mode(1, Literal, Location)) :-
    comparison(Indicator, Operator),
    is_comparison(Bias, Indicator),
    (   tuple(type, Bias, Indicator, [Type|_])
    *-> true
    ;   member(_-Types, Typings),
        member(Type, Types)
    ),
    Literal =.. [Operator, +Type, #(Type)].

call_directions(language(Module, Bias, _, Heads, _), Indicator, Directions) :-
    (   tuple(direction, Bias, Indicator, Directions)
    *-> true
    ;   memberchk(Indicator, Heads)
    ->  Indicator = _/Arity,
        lookup_directions(Arity, Directions)
    ;   inferred_directions(Module, Indicator, Directions)
    ).

mode(language(_, _, Typings, _, Location), Name/Arity, Directions, mode(*, Literal, Location)) :-
    member(Name/Arity-Types, Typings),
    maplist(slot, Directions, Types, Slots),
    Literal =.. [Name|Slots].

slot(in, Type, +Type).
slot(out, Type, -Type).

% Examples

signed(Sign, Wrapper, Items, Options, Module, Examples) :-
    Option =.. [Sign, File],
    (   option(Option, Options)
    ->  example_items(File, Module, Examples)
    ;   labelled_examples(Module, Wrapper, Items, Examples)
    ).

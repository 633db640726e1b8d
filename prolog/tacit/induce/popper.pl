:- module(tacit_popper,
          [ popper_problem/6            % +Folder, +Options, +Module, -Targets, -Settings, -Examples
          ]).
:- autoload(library(apply), [include/3, maplist/3, maplist/4]).
:- autoload(library(lists), [append/3, list_to_set/2, member/2]).
:- autoload(library(option), [option/2]).
:- use_module('../language/diagnostics', [input_error/3, problem/3]).
:- use_module('../language/native', [unpack/2]).
:- use_module(asp, [asp_model/3]).
:- use_module(directions, [inferred_directions/3, lookup_directions/2]).
:- use_module(install, [install_background/5, usable_goal/4]).
:- use_module(notes, [checking_at/2, origin_location/2, warn/3]).
:- use_module(program, [example_item/3, example_items/3, program_items/3]).
:- use_module(types, [predicate_types/5]).

/** <module> Popper's folder

`bk.pl` holds the background, `exs.pl` the examples as `pos/1` and `neg/1`, and `bias.pl` the
predicates, with their types and directions. Each way to call a predicate becomes a mode.
*/

%!  popper_problem(+Folder, +Options, +Module, -Targets:list, -Settings:list, -Examples:pair) is det.
%
%   Examples is `Positives-Negatives`, as lists of `fact` items.

popper_problem(Folder, Options, Module, Targets, Settings, Positives-Negatives) :-
    maplist(in_folder(Folder), ['bias.pl', 'bk.pl', 'exs.pl'], [BiasFile, Background, Examples]),
    asp_model(BiasFile, Bias, Helpers),
    forall(member(Atom-Location, Bias), check_declaration(Helpers, Atom, Location)),
    findall(Setting, ( member(Atom-_, Bias), setting(Atom, Setting) ), Settings),
    predicates(head_pred, Bias, Heads),
    predicates(body_pred, Bias, Bodies),
    (   Heads == []
    ->  input_error(BiasFile:0, "it declares no target, as in head_pred(parent,2).", [])
    ;   true
    ),
    program_items(Background, Module, Program),
    maplist(general_goal, Bodies, Goals),
    install_background(Module, Program, Heads, Goals, Options),
    include(usable_predicate(Module, Heads, Bias), Bodies, Usable),
    examples(Examples, Options, Module, Positives, Negatives),

    append(Heads, Usable, Mentioned),
    list_to_set(Mentioned, All),
    findall(Indicator-Types, ( member(Indicator, All), tuple(type, Bias, Indicator, Types) ), Declared),
    append(Positives, Negatives, Labelled),
    predicate_types(Module, All, Declared, Labelled, Typings),
    Language = language(Module, Bias, Typings, Heads, BiasFile:0),
    findall(Target, target(Language, Usable, Target), Targets).

in_folder(Folder, Name, Path) :-
    (   sub_atom(Folder, _, 1, 0, /)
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

check_declaration(Helpers, Atom, Location) :-
    functor(Atom, Name, Arity),
    (   form(Name/Arity, Example)
    ->  (   well_formed(Atom)
        ->  true
        ;   input_error(Location, "~w is written as in ~w.", [Name, Example])
        )
    ;   memberchk(Name/Arity, Helpers)
    ->  true
    ;   warn(Location, "~q is not honoured", [Name/Arity])
    ).

form(head_pred/2, 'head_pred(parent,2)').
form(body_pred/2, 'body_pred(parent,2)').
form(type/2, 'type(parent,(person,person))').
form(direction/2, 'direction(parent,(in,out))').
form(max_vars/1, 'max_vars(5)').
form(max_body/1, 'max_body(5)').
form(max_clauses/1, 'max_clauses(2)').
form(max_rules/1, 'max_rules(2)').
form(enable_recursion/0, enable_recursion).

well_formed(Atom) :-
    (   ( Atom = head_pred(Name, Arity) ; Atom = body_pred(Name, Arity) )
    ->  atom(Name), integer(Arity), Arity =< 255
    ;   Atom = direction(_, Tuple)
    ->  tuple_items(Tuple, Directions),
        forall(member(Direction, Directions), memberchk(Direction, [in, out]))
    ;   setting(Atom, _)
    ->  arg(1, Atom, Limit),
        integer(Limit),
        Limit < 1 << 32
    ;   true
    ).

setting(max_vars(Count), variables(Count)).
setting(max_body(Count), body_length(Count)).
setting(max_clauses(Count), clauses(Count)).
setting(max_rules(Count), clauses(Count)).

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

tuple_items(Tuple, Items) :-
    (   is_list(Tuple)
    ->  Items = Tuple
    ;   Items = [Tuple]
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
              mode(Language, Callee, Ways, Mode)
            ),
            Modes).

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

examples(File, Options, Module, Positives, Negatives) :-
    (   option(positive(_), Options), option(negative(_), Options)
    ->  Items = []
    ;   example_items(File, Module, Items)
    ),
    forall(( member(fact(Indicator, _, Origin), Items), \+ memberchk(Indicator, [pos/1, neg/1]) ),
           checking_at(Origin, problem(_, "an example is written as pos(Atom) or neg(Atom)", ""))),
    signed(positive, pos, Items, Options, Module, Positives),
    signed(negative, neg, Items, Options, Module, Negatives).

signed(Sign, Wrapper, Items, Options, Module, Examples) :-
    Option =.. [Sign, File],
    (   option(Option, Options)
    ->  example_items(File, Module, Examples)
    ;   findall(Example,
                ( member(fact(Wrapper/1, Held, Origin), Items),
                  origin_location(Origin, Location),
                  unpack([Held], Facts),
                  member(Fact, Facts),
                  arg(1, Fact, Atom),
                  example_item(Location, Atom, Example)
                ),
                Examples)
    ).

:- module(tacit_aleph,
          [ aleph_problem/6,            % +Source, +Options, +Module, -Targets, -Settings, -Examples
            added_aleph_settings/3      % +Options, +Module, -Settings
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, include/3, maplist/3, partition/4]).
:- autoload(library(error), [is_of_type/2]).
:- autoload(library(lists), [append/3, member/2, nth1/4]).
:- autoload(library(option), [option/2]).
:- use_module('../language/diagnostics', [input_error/3, problem/3]).
:- use_module('../language/reader', [checking/2, place_location/2]).
:- use_module(amendments, [added/3, declaration_dialect/2, remaining/3, terms_source/3]).
:- use_module(background, [plain_body/3]).
:- use_module(examples,
              [class_negatives/3, example_goals/2, labelled_examples/4, labelled_items/4]).
:- use_module(install, [install_background/5, usable_goal/4]).
:- use_module(notes, [warn/3]).
:- use_module(program,
              [ beside/3, check_definable/1, example_items/3, only_facts/2, program_items/3,
                source_name/2
              ]).

/** <module> Aleph's files

`NAME.b` holds the background, with the modes, determinations and settings as directives. `NAME.f`
and `NAME.n` hold the positive and the negative examples. Or one file holds them all, as for
SWI-Prolog's pack.
*/

%!  aleph_problem(+Source, +Options, +Module, -Targets:list, -Settings:list, -Examples:pair) is det.
%
%   Examples is `Positives-Negatives`, as lists of `fact` items.

aleph_problem(Path, Options, Module, Targets, Settings, Positives-Negatives) :-
    background_file(Path, Source),
    source_name(Source, File),
    program_items(Source, Module, Whole),
    sections(Whole, background, Items, Inline),
    partition(is_declaration, Items, Written, Own),
    added_directives(Options, Module, Added),
    append(Written, Added, Declared),
    remaining(Options, Declared, Declarations),
    (   option(background(Other), Options)
    ->  program_items(Other, Module, Others),
        sections(Others, background, Replacing, _),
        exclude(is_declaration, Replacing, Given)
    ;   Given = Own
    ),
    (   option(examples(Labels), Options)
    ->  labelled_items(Labels, Module, Labelled, Generators)
    ;   Generators = []
    ),
    append(Given, Generators, Program),
    foldl(settle, Declarations, [], Settings),
    warn_of_hooks(Program),
    modes(head, Declarations, Heads),
    modes(body, Declarations, Bodies),
    (   Heads == []
    ->  ( File == Source -> Where = File ; Where = bias ),
        input_error(Where:0, "it declares no target, as in :- modeh(1, parent(+person, +person)).", [])
    ;   true
    ),
    findall(Indicator, ( member(Head, Heads), mode_indicator(Head, Indicator) ), Named),
    sort(Named, Learned),
    findall(Goal, ( member(Head, Heads), determined(Declarations, Head, Bodies, mode(_, Goal, _)) ),
            Searched),
    example_goals(Generators, Generating),
    append(Searched, Generating, Goals),
    append(Options, Settings, Regime),
    install_background(Module, Program, Learned, Goals, Regime),
    findall(target(Head, Body),
            ( member(Head, Heads),
              findall(Mode, determined(Declarations, Head, Bodies, Mode), Allowed),
              include(usable_mode(Module, Learned), Allowed, Body)
            ),
            Plain),
    (   option(examples(_), Options)
    ->  labelled_examples(Module, pos, Labelled, Positives),
        labelled_examples(Module, neg, Labelled, Stated)
    ;   examples(positive, File, Inline, Module, Regime, Positives),
        examples(negative, File, Inline, Module, Regime, Stated)
    ),
    (   option(dependent(Position), Settings)
    ->  classifying(Position, File, Plain, Targets, Positives, Implied),
        append(Stated, Implied, Negatives)
    ;   Targets-Negatives = Plain-Stated
    ).

added_directives(Options, Module, Directives) :-
    added(Options, aleph, Added),
    findall((:- Declaration), member(Declaration-_, Added), Terms),
    terms_source(bias, Terms, Source),
    program_items(Source, Module, [_|Directives]).

%!  added_aleph_settings(+Options, +Module, -Settings:list) is det.
%
%   Settings are those of Aleph's that Options add to a problem of Popper's.

added_aleph_settings(Options, Module, Settings) :-
    added_directives(Options, Module, Directives),
    forall(( member(directive(Goal, _), Directives),
             \+ ( Goal = set(Key, _), \+ memberchk(Key, [depth, dependent, train_pos, train_neg]) )
           ),
           input_error(nowhere, "~q is for a problem in Aleph's form", [Goal])),
    foldl(settle, Directives, [], Settings).

% The one-file layout marks its background and its examples with directives.
sections([], _, [], []).
sections([Item|Items], Section, Program, Examples) :-
    (   Item = directive(Goal, _),
        atom(Goal),
        section(Goal, Next)
    ->  Examples = [Next-unit(Goal)|Later],
        sections(Items, Next, Program, Later)
    ;   Section == background
    ->  Program = [Item|Rest],
        sections(Items, Section, Rest, Examples)
    ;   Examples = [Section-Item|Later],
        sections(Items, Section, Program, Later)
    ).

section(begin_in_pos, positive).
section(begin_in_neg, negative).
section(Goal, background) :-
    memberchk(Goal, [aleph, begin_bg, end_bg, end_in_pos, end_in_neg, aleph_read_all]).

examples(Sign, Background, Inline, Module, Options, Examples) :-
    Option =.. [Sign, File],
    file_name_extension(Stem, _, Background),
    memberchk(Sign-Extension, [positive-f, negative-n]),
    atomic_list_concat([Stem, '.', Extension], Usual),
    (   option(Option, Options)
    ->  example_items(File, Module, Examples)
    ;   Sign == negative,
        option(held_out(true), Options)
    ->  Examples = []
    ;   memberchk(positive-_, Inline)
    ->  findall(Item, member(Sign-Item, Inline), Items),
        only_facts(Items, Examples)
    ;   ( Sign == positive ; exists_file(Usual) )
    ->  example_items(Usual, Module, Examples)
    ;   Examples = [],
        (   ( option(evaluation(posonly), Options) ; option(dependent(_), Options) )
        ->  true
        ;   warn(Usual:0, "there is no such file, so learning from positives alone", [])
        )
    ).

% Each clause names one class, and the other classes are its negatives.
classifying(Position, File, Plain, Targets, Positives, Negatives) :-
    (   class_negatives(Position, Positives, Negatives)
    ->  maplist(naming_class(Position), Plain, Targets)
    ;   warn(File:0, "the setting dependent is not honoured for more than 100 classes", []),
        Targets-Negatives = Plain-[]
    ).

naming_class(Position, target(mode(Recall, Plain, Location), Body),
             target(mode(Recall, Head, Location), Body)) :-
    Plain =.. [Name|Slots],
    (   nth1(Position, Slots, Slot, Rest),
        subsumes_term(-(_), Slot)
    ->  arg(1, Slot, Type),
        nth1(Position, Named, #(Type), Rest),
        Head =.. [Name|Named]
    ;   Head = Plain
    ).

% Aleph's users name a problem by its stem.
background_file(Path, File) :-
    (   atomic(Path),
        \+ exists_file(Path),
        atom_concat(Path, '.b', File),
        exists_file(File)
    ->  true
    ;   File = Path
    ).

is_declaration(directive(Goal, _)) :-
    (   declaration_dialect(Goal, aleph)
    ->  true
    ;   functor(Goal, Name, Arity),
        unsupported(Name/Arity)
    ).

unsupported(Indicator) :-
    memberchk(Indicator, [ abducible/1, commutative/1, symmetric/1, lazy_evaluate/1, model/1,
                           positive_only/1, text/2 ]).

warn_of_hooks(Program) :-
    forall(( member(rule(Hook, _, Place), Program), memberchk(Hook, [refine/2, cost/3]) ),
           warn(Place, "~q is not honoured", [Hook])).

% Modes

modes(Part, Declarations, Modes) :-
    findall(mode(Recall, Literal, Location),
            ( member(directive(Goal, Place), Declarations),
              declares(Goal, Part, Recall, Literal),
              checking(Place, check_literal(Part, Literal)),
              place_location(Place, Location),
              \+ ( Goal = mode(_, _), Part == head, \+ has_determination(Declarations, Literal) )
            ),
            Modes).

declares(modeh(Recall, Literal), head, Recall, Literal).
declares(modeb(Recall, Literal), body, Recall, Literal).
declares(mode(Recall, Literal), _, Recall, Literal).

check_literal(Part, Literal) :-
    (   \+ callable(Literal)
    ->  problem(Literal, "a mode declares a goal", "as in parent(+person, -person)")
    ;   Part == head,
        functor(Literal, Name, Arity),
        \+ current_predicate(system:Name/Arity)
    ->  check_definable(Literal)
    ;   true
    ).

mode_indicator(mode(_, Literal, _), Name/Arity) :-
    functor(Literal, Name, Arity).

usable_mode(Module, Targets, mode(_, Goal, Location)) :-
    usable_goal(Module, Targets, Goal, Location).

has_determination(Declarations, Literal) :-
    functor(Literal, Name, Arity),
    memberchk(directive(determination(Name/Arity, _), _), Declarations).

% A target without determinations may use every mode, as in Progol.
determined(Declarations, mode(_, Head, _), Modes, Mode) :-
    functor(Head, Name, Arity),
    findall(Callee, member(directive(determination(Name/Arity, Callee), _), Declarations), Callees),
    member(Mode, Modes),
    Mode = mode(_, Literal, _),
    (   ( Callees == [] ; memberchk(*, Callees) ; listed(Callees, Literal) )
    ->  true
    ;   plain_body(Literal, _, Calls),
        forall(member(Call, Calls), listed(Callees, Call))
    ).

listed(Indicators, Goal) :-
    callable(Goal),
    functor(Goal, Name, Arity),
    memberchk(Name/Arity, Indicators).

% Settings

settle(directive(Goal, Place), Before, After) :-
    checking(Place, settled(Goal, Place, Before, After)).

settled(aleph_set(Key, Value), Place, Before, After) :-
    !,
    settled(set(Key, Value), Place, Before, After).
settled(set(Key, Value), Place, Before, After) :-
    !,
    (   atom(Key),
        setting(Key, Name, Type)
    ->  settled(noset(Key), Place, Before, Others),
        (   setting_value(Key, Type, Value, Place, Ours)
        ->  Setting =.. [Name, Ours],
            After = [Setting|Others]
        ;   After = Others
        )
    ;   warn(Place, "the setting ~q is not honoured", [Key]),
        After = Before
    ).
settled(noset(Key), _, Before, After) :-
    !,
    findall(Setting,
            ( member(Setting, Before), functor(Setting, Name, 1), \+ setting(Key, Name, _) ),
            After).
settled(determination(Target, Callee), _, Settings, Settings) :-
    !,
    forall(( member(Indicator, [Target, Callee]), Indicator \== * ),
           (   Indicator = Name/Arity, atom(Name), integer(Arity)
           ->  true
           ;   problem(Indicator, "a determination names predicates as Name/Arity", "")
           )).
settled(Goal, Place, Settings, Settings) :-
    functor(Goal, Name, Arity),
    (   unsupported(Name/Arity)
    ->  warn(Place, "~q is not honoured", [Name/Arity])
    ;   true
    ).

setting(i, depth, at_least(1)).
setting(clauselength, body_length, at_least(1)).
setting(nodes, nodes, at_least(1)).
setting(noise, max_negatives, at_least(0)).
setting(minpos, min_positives, at_least(0)).
setting(minacc, min_accuracy, share).
setting(minscore, min_score, number).
setting(evalfn, evaluation, evaluation).
setting(depth, proof_depth, at_least(1)).
setting(dependent, dependent, at_least(0)).
setting(train_pos, positive, file).
setting(train_neg, negative, file).

% Fails where the value leaves the setting unset.
setting_value(_, Type, Value, _, _) :-
    Type \== file,
    ( Value == inf ; Value == -inf ),
    !,
    fail.
setting_value(Key, at_least(Least), Value, _, Ours) :-
    (   is_of_type(between(Least, 1_000_000_000_000), Value)
    ->  ( Key == clauselength -> Ours is Value - 1 ; Ours = Value )
    ;   problem(Value, "~q takes a whole number, at least ~d"-[Key, Least], "")
    ).
setting_value(Key, share, Value, _, Value) :-
    (   is_of_type(between(0.0, 1.0), Value)
    ->  true
    ;   problem(Value, "~q takes a number from 0 to 1"-[Key], "")
    ).
setting_value(Key, number, Value, _, Ours) :-
    (   number(Value)
    ->  Ours is float(Value)
    ;   problem(Value, "~q takes a number"-[Key], "")
    ).
setting_value(_, evaluation, Value, Place, Value) :-
    (   is_of_type(oneof([coverage, compression, accuracy, laplace, posonly]), Value)
    ->  true
    ;   warn(Place, "the evalfn ~q is not honoured", [Value]),
        fail
    ).
setting_value(Key, file, Value, Place, File) :-
    (   ( atom(Value) ; string(Value) )
    ->  place_location(Place, From:_),
        beside(From, Value, File)
    ;   problem(Value, "~q takes the name of one file"-[Key], "")
    ).

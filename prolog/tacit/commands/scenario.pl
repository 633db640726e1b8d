:- module(tacit_scenario,
          [ play_scenario/2,            % +File, -Failures
            scenario_summary/2          % +File, -Summary
          ]).
:- autoload(library(apply), [foldl/4, maplist/2, maplist/3]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [member/2]).
:- use_module('../decide/decide', [request_verdict/2, verdict_effect/2]).
:- use_module('../english/explain', [explanation/2]).
:- use_module('../english/listing', [print_policy/1]).
:- use_module('../knowledge/loader', [adopt/2, load_files_as_data/3]).
:- use_module('../language/diagnostics', [error_text/2, nearest_name/3, problem/3]).
:- use_module('../language/layout', [clause_text/2, paragraph_text/2]).
:- use_module('../language/names', [place_clause/4]).
:- use_module('../language/reader', [checking/2, file_source/2, place_location/2, source_terms/3]).
:- use_module('../language/requests', [parts_request/2, request_text/2]).
:- use_module('../workspace/decisions', [add_decision/3, add_decisions_from/1, learned/4]).
:- use_module(steps,
              [ discard_workspace/0, is_workspace_step/1, without_folder/2, workspace_step/5,
                workspace_step_kind/1
              ]).

/** <module> Scripts of events and expectations

A scenario is data, like knowledge: a list of steps, which are all checked before the first is
played. Its state is `state(Offered, Failures)`, with the clauses last learned or, in a workspace, the
suggestions last made.
*/

step_kind(about/1).
step_kind(say/1).
step_kind(load/1).
step_kind(record/1).
step_kind(record/2).
step_kind(expect/2).
step_kind(why/1).
step_kind(learn/0).
step_kind(learn/1).
step_kind(expect_learned/1).
step_kind(accept/0).
step_kind(list_policy/0).
step_kind(list_policy/1).
step_kind(Kind) :-
    workspace_step_kind(Kind).

%!  play_scenario(+File, -Failures:integer) is det.
%
%   Plays the script, and counts the expectations that were not met.

play_scenario(File, Failures) :-
    script_steps(File, Steps),
    call_cleanup(foldl(play, Steps, state([], 0), state(_, Failures)), discard_workspace),
    flush_output.

%!  scenario_summary(+File, -Summary:atom) is det.

scenario_summary(File, Summary) :-
    script_steps(File, Steps),
    (   memberchk(about(Summary)-_, Steps)
    ->  true
    ;   Summary = ''
    ).

script_steps(File, Steps) :-
    file_source(File, Source),
    source_terms(Source, tacit_kb, Terms),
    maplist(checked_step, Terms, Steps).

checked_step(_-Place, Step-Place) :-
    place_clause(Place, Step, _, _),
    checking(Place, check_step(Step)).

check_step(Step) :-
    (   callable(Step)
    ->  functor(Step, Name, Arity)
    ;   problem(Step, "this is not a step", "")
    ),
    findall(Known, step_kind(Known/_), Names),
    (   step_kind(Name/Arity)
    ->  true
    ;   nearest_name(Name, Names, Nearest),
        step_kind(Nearest/Its)
    ->  problem(Step, "unknown step ~q"-[Name/Arity], "did you mean ~q?"-[Nearest/Its])
    ;   problem(Step, "unknown step ~q"-[Name/Arity], "see docs/scenarios.md")
    ).

play(Step-Place, State0, State) :-
    place_location(Place, Location),
    checking(Place, catch(step(Step, Location, State0, State), error(Formal, _), blame(Formal))).

% An error that has no place of its own is the step's.
blame(tacit_input(Location, Text)) :-
    !,
    (   Location == nowhere
    ->  problem(_, Text, "")
    ;   throw(error(tacit_input(Location, Text), _))
    ).
blame(Formal) :-
    error_text(error(Formal, _), Text),
    problem(_, Text, "").

step(Step, Location, state(Offers0, Failures), State) :-
    is_workspace_step(Step),
    !,
    Location = Script:_,
    indented(workspace_step(Step, beside(Script), Offers0, Offers, Unmet)),
    expectation(Unmet == none, Location, Unmet, state(Offers, Failures), State).
step(about(Text), _, State, State) :-
    format("~w~n", [Text]).
step(say(Text), _, State, State) :-
    paragraph_text(Text, Lines),
    format("~n~w~n", [Lines]).
step(load(Name), Script:_, State, State) :-
    beside(Script, Name, File),
    load_files_as_data([File], false, Warnings),
    maplist(print_message(warning), Warnings).
step(record(Name), Script:_, State, State) :-
    beside(Script, Name, File),
    add_decisions_from(File),
    indented(format("recorded  the decisions in ~w", [Name])).
step(record(Effect, Parts), Location, State, State) :-
    parts_request(Parts, Request),
    add_decision(Effect, Request, Location),
    request_text(Request, Text),
    indented(format("recorded  ~w ~w", [Effect, Text])).
step(expect(Expected, Parts), Location, State0, State) :-
    must_be(oneof([allow, deny, ask]), Expected),
    parts_request(Parts, Request),
    request_verdict(Request, Verdict),
    (   Verdict = ask(_) -> Effect = ask ; verdict_effect(Verdict, Effect) ),
    request_text(Request, Text),
    indented(format("~w~t~10|~w", [Effect, Text])),
    expectation(Effect == Expected, Location, Expected, State0, State).
step(why(Parts), _, State, State) :-
    parts_request(Parts, Request),
    explanation(Request, Text),
    indented(write(Text)).
step(learn, Location, State0, State) :-
    step(learn([]), Location, State0, State).
step(learn(Options), _, state(_, Failures), state(Clauses, Failures)) :-
    learned(Options, Clauses, Text, Warnings),
    forall(member(tacit_input(_, Warning), Warnings), indented(format("note      ~w", [Warning]))),
    (   Clauses == []
    ->  indented(write("There is nothing to suggest."))
    ;   indented(write(Text))
    ).
step(expect_learned(Expected), Location, State0, State) :-
    must_be(list, Expected),
    State0 = state(Clauses, _),
    maplist(canonical, [Expected, Clauses], [Wanted, Found]),
    atomic_list_concat(["to learn"|Wanted], '\n    ', Description),
    expectation(Wanted == Found, Location, Description, State0, State).
step(accept, _, state(Clauses, Failures), state([], Failures)) :-
    adopt(Clauses, accepted).
step(list_policy, Location, State0, State) :-
    step(list_policy(prolog), Location, State0, State).
step(list_policy(Form), _, State, State) :-
    must_be(oneof([prolog, english]), Form),
    indented(print_policy(Form)).

% Files are named from the script's folder, and cited from the working one where that is shorter.
beside(Script, Name, File) :-
    absolute_file_name(Name, Absolute, [relative_to(Script)]),
    working_directory(Here, Here),
    (   atom_concat(Here, File, Absolute)
    ->  true
    ;   File = Absolute
    ).

canonical(Clauses, Texts) :-
    maplist(clause_text, Clauses, Unsorted),
    msort(Unsorted, Texts).

expectation(Met, Location, Description, state(Clauses, Before), state(Clauses, After)) :-
    (   call(Met)
    ->  After = Before
    ;   flush_output,
        format(user_error, "~w: failed: expected ~w~n", [Location, Description]),
        After is Before + 1
    ).

indented(Goal) :-
    with_output_to(string(Printed), Goal),
    without_folder(Printed, Plain),
    split_string(Plain, "", "\n", [Text]),
    split_string(Text, "\n", "", Lines),
    forall(( Text \== "", member(Line, Lines) ),
           (   Line == ""
           ->  nl
           ;   format("    ~w~n", [Line])
           )).

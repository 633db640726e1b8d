:- module(tacit_workspace_commands,
          [ command/1                   % +Command
          ]).
:- autoload(library(apply), [maplist/2, maplist/4]).
:- autoload(library(lists), [member/2]).
:- use_module('../english/english', [clause_sentence/2]).
:- use_module('../english/phrases', [counted/3]).
:- use_module('../english/questions', [print_places/1]).
:- use_module('../english/suggestions', [print_consequences/1, print_events/1, print_suggestions/1]).
:- use_module('../language/requests', [parts_request/2, request_field/3]).
:- use_module('../workspace/consent',
              [ accept_suggestion/2, events/1, reject_suggestion/2, reopen_suggestion/2,
                restore_version/2, undo_change/1
              ]).
:- use_module('../workspace/consequences', [consequences/4]).
:- use_module('../workspace/erasure', [naming_clause/3]).
:- use_module('../workspace/folder', [in_workspace/1, locked/1, refresh/1]).
:- use_module('../workspace/json', [write_json/2]).
:- use_module('../workspace/traffic', [answer_waiting/3]).
:- use_module('../workspace/versions', [version_changes/2, version_text/2]).
:- use_module('../workspace/workspace', [forgotten/3, places/1, questions/2, rename_place/2, suggestions/2]).

/** <module> What the workspace's commands print

`src/cli` reads the flags, and calls command_text/2.
*/

:- public command_text/2.

%!  command_text(+Command, -Text:string) is det.

command_text(Command, Text) :-
    with_output_to(string(Text), command(Command)).

%!  command(+Command) is det.

command(suggest(Options, Form)) :-
    suggestions(Suggestions, Options),
    report(Form, suggestion, print_suggestions, Suggestions).
command(questions(Options)) :-
    questions(Questions, Options),
    write_json(question, Questions).
command(answer(Id, Answer)) :-
    in_workspace(answer_waiting(Id, Answer, Summary)),
    writeln(Summary).
command(places(Form)) :-
    places(Places),
    report(Form, place, print_places, Places).
command(rename_place(Old, New)) :-
    rename_place(Old, New),
    format("~w is now called ~w.~n", [Old, New]).
command(history(Form)) :-
    events(Events),
    report(Form, event, print_events, Events).
command(version(Number)) :-
    version_text(Number, Text),
    write(Text).
command(accept(Id)) :-
    accept_suggestion(Id, Summary),
    format("Accepted ~w. ~w~n", [Id, Summary]).
command(reject(Id)) :-
    reject_suggestion(Id, Summary),
    format("Rejected ~w. ~w~n", [Id, Summary]).
command(reconsider(Id)) :-
    reopen_suggestion(Id, Summary),
    format("~w may be suggested again. ~w~n", [Id, Summary]).
command(undo) :-
    undo_change(Summary),
    writeln(Summary).
command(restore(Number)) :-
    locked(( findall(Told, catch(version_consequences(Number, Told), error(tacit_input(_, _), _), fail), Found),
             restore_version(Number, Summary)
           )),
    writeln(Summary),
    maplist(print_consequences, Found).
command(forget(Conditions)) :-
    forgotten(Conditions, Decisions, Fixes),
    maplist(counted, [Decisions, Fixes], [decision, position], Counts),
    format("Forgot ~w and ~w.~n", Counts),
    forall(Conditions = [subject(Given)], print_mentions(Given)).

% It raises an error if either version does not load, which is no reason not to go back.
version_consequences(Number, Told) :-
    refresh(_),
    version_changes(Number, Changes),
    consequences(Changes, [], _, Told).

print_mentions(Given) :-
    parts_request([subject(Given)], Request),
    request_field(Request, subject, Name),
    in_workspace(findall(Location-Sentence,
                         ( naming_clause(Name, Location, Clause), clause_sentence(Clause, Sentence) ),
                         Mentions)),
    (   Mentions == []
    ->  true
    ;   format("These still name ~w. Change them and forget again, to erase the rest.~n", [Name]),
        forall(member(Location-Sentence, Mentions), format("  ~w: ~w~n", [Location, Sentence]))
    ).

:- meta_predicate report(+, +, 1, +).

report(json, Kind, _, Dicts) :-
    write_json(Kind, Dicts).
report(text, _, Print, Dicts) :-
    call(Print, Dicts).

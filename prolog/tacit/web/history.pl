:- module(tacit_review_history,
          [ history_view/1,             % -View
            comparison_view/3,          % +From, +To, -View
            set_aside_view/1            % -View
          ]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(lists), [member/2, reverse/2, subtract/3]).
:- use_module('../english/captions', [event_text/3]).
:- use_module('../language/json', [name_string/2]).
:- use_module('../workspace/consent', [events/1]).
:- use_module('../workspace/folder', [with_policy_text/2]).
:- use_module('../workspace/source', [text_changes/3]).
:- use_module('../workspace/stored_suggestions', [stored_suggestion/4]).
:- use_module('../workspace/versions',
              [ adjusted_suggestion/1, latest_version/1, redo_version/1, standing_version/2,
                version_loads/1, version_text/2
              ]).
:- use_module(change, [preview/2]).
:- use_module(showing, [showing/1]).

/** <module> The versions of the policy, as the page shows them

None of this needs the policy to load. Call it under the workspace's lock.
*/

%!  history_view(-View:dict) is det.

history_view(_{history: History, latest: Latest, standing: Standing, undoable: Undoable,
               redoable: Redoable}) :-
    events(Oldest),
    reverse(Oldest, Events),
    maplist(event_view, Events, History),
    latest_version(Latest),
    standing_version(Standing, _),
    (   Standing > 1 -> Undoable = true ; Undoable = false ),
    (   redo_version(_) -> Redoable = true ; Redoable = false ).

event_view(Event, _{version: Version, time: Time, summary: Summary, rejected: Rejected}) :-
    event{version: Version, event: Kind, suggestion: Id} :< Event,
    event_text(Event, Time, Summary),
    (   Kind == reject -> name_string(Id, Rejected) ; Rejected = null ).

%!  set_aside_view(-View:list(dict)) is det.
%
%   The suggestions that are not made again, because the owner rejected or adjusted them.

set_aside_view(Views) :-
    events(Events),
    findall(_{id: Text, summary: Summary, adjusted: Adjusted},
            ( (   member(Event, Events), event{event: reject, suggestion: Id} :< Event, Adjusted = false
              ;   adjusted_suggestion(Id), Adjusted = true
              ),
              stored_suggestion(Id, Summary, _, _),
              name_string(Id, Text)
            ),
            Views).

%!  comparison_view(+From:integer, +To:integer, -View:dict) is det.
%
%   What differs between two versions: in lines of text, and if both load, as a preview of the change.

comparison_view(From, To, _{removed: Removed, added: Added, remarks: Remarks, loads: Loads, change: Change,
                            lines: _{removed: Cut, added: Written}}) :-
    maplist(version_text, [From, To], [Old, New]),
    maplist(text_lines, [Old, New], [OldLines, NewLines]),
    differences(OldLines, NewLines, Cut, Written),
    (   maplist(version_loads, [From, To])
    ->  Loads = true,
        text_changes(Old, New, Changes),
        with_policy_text(Old, showing(preview(Changes, Change))),
        _{before: Before, after: After, remarks: Remarks} :< Change,
        maplist(maplist(get_dict(sentence)), [Before, After], [Were, Are]),
        differences(Were, Are, Removed, Added)
    ;   Loads-Change-Removed-Added-Remarks = false-null-[]-[]-[]
    ).

text_lines(Text, Lines) :-
    split_string(Text, "\n", "\r", All),
    subtract(All, [""], Lines).

differences(Old, New, Removed, Added) :-
    subtract(Old, New, Removed),
    subtract(New, Old, Added).

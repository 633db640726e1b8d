:- module(tacit_consent,
          [ accept_suggestion/2,        % +Id, -Summary
            reject_suggestion/2,        % +Id, -Summary
            reopen_suggestion/2,        % +Id, -Summary
            make_changes/1,             % +Changes
            undoable/0,
            undo_change/1,              % -Summary
            restore_version/2,          % +Number, -Summary
            version_text/2,             % +Number, -Text
            events/1                    % -Events
          ]).
:- autoload(library(apply), [exclude/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../english/edits', [changes_summary/2]).
:- use_module('../knowledge/changes', [with_cuboid_names/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [policy_text/1, replace_policy/2, sql/3]).
:- use_module(folder, [in_workspace/1, locked/1, replace_policy/4]).
:- use_module(source, [changed_text/3]).
:- use_module(stored_suggestions, [check_fresh/2, stored_suggestion/4]).

/** <module> The only ways in which tacit changes a policy

Each takes the workspace's lock, and gives a Summary of what it did. Those that go back to an
earlier version work even when the policy no longer loads.
*/

%!  accept_suggestion(+Id, -Summary:string) is det.

accept_suggestion(Id, Summary) :-
    in_workspace(accepted(Id, Summary)).

accepted(Id, Summary) :-
    stored_suggestion(Id, _, Offered, Rejected),
    (   Rejected == true
    ->  input_error(nowhere, "~w was rejected; `undo ~w` takes that back", [Id, Id])
    ;   check_fresh(Id, Offered)
    ),
    exclude(is_settled, Offered, Needed),
    with_cuboid_names(Needed, Changes),
    changed(Changes, accept, Id, Summary).

is_settled(add(time_zone(Zone))) :-
    tacit_kb:time_zone(Zone).

changed(Changes, Event, Id, Summary) :-
    changes_summary(Changes, Summary),
    policy_text(Before),
    changed_text(Before, Changes, After),
    replace_policy(After, Event, Summary, Id).

%!  make_changes(+Changes:list) is det.
%
%   Makes the owner's own Changes, as one version.

make_changes(Changes) :-
    in_workspace(( with_cuboid_names(Changes, Named), changed(Named, edit, [], _) )).

%!  reject_suggestion(+Id, -Summary:string) is det.
%!  reopen_suggestion(+Id, -Summary:string) is det.

reject_suggestion(Id, Summary) :-
    locked(( stored_suggestion(Id, Summary, _, _),
             refuse_if_accepted(Id),
             sql('UPDATE suggestions SET rejected = unixepoch(), \c
                  rejected_in_version = (SELECT max(number) FROM versions) \c
                  WHERE id = ? AND rejected IS NULL', [Id], _)
           )).

refuse_if_accepted(Id) :-
    standing_version(Number, _),
    (   sql('SELECT 1 FROM versions WHERE number = ? AND suggestion = ?', [Number, Id], [_])
    ->  input_error(nowhere, "~w has been accepted; `undo` takes it out of the policy", [Id])
    ;   true
    ).

reopen_suggestion(Id, Summary) :-
    locked(( stored_suggestion(Id, Summary, _, Rejected),
             (   Rejected == true
             ->  sql('UPDATE suggestions SET rejected = NULL, rejected_in_version = NULL \c
                      WHERE id = ?', [Id], _)
             ;   input_error(nowhere, "~w has not been rejected; `undo` alone takes back the last \c
                                       change of the policy", [Id])
             )
           )).

%!  undo_change(-Summary:string) is det.
%
%   Takes back the last change that has not been taken back, whether by tacit or by hand.

undo_change(Summary) :-
    locked(undone(Summary)).

undone(Summary) :-
    standing_version(Number, What),
    (   Number > 1
    ->  Earlier is Number - 1,
        format(string(Summary), "Undid version ~d. ~w", [Number, What]),
        replace_policy(Earlier, [undo, Summary, [], Earlier])
    ;   input_error(nowhere, "there is nothing to undo", [])
    ).

%!  undoable is semidet.

undoable :-
    locked(standing_version(Number, _)),
    Number > 1.

% The version that made the policy what it is, which an undo never does.
standing_version(Number, Summary) :-
    sql('SELECT max(number) FROM versions', [], [[Latest]]),
    origin(Latest, Number, Summary).

origin(Version, Number, Summary) :-
    sql('SELECT back_to, summary FROM versions WHERE number = ?', [Version], [[Earlier, Own]]),
    (   Earlier == null
    ->  Number-Summary = Version-Own
    ;   origin(Earlier, Number, Summary)
    ).

%!  restore_version(+Number:integer, -Summary:string) is det.

restore_version(Number, Summary) :-
    format(string(Summary), "Restored version ~d.", [Number]),
    locked(replace_policy(Number, [restore, Summary, [], []])).

%!  version_text(+Number:integer, -Text:string) is det.

version_text(Number, Text) :-
    (   locked(sql('SELECT text FROM versions WHERE number = ?', [Number], [[Found]]))
    ->  Text = Found
    ;   input_error(nowhere, "there is no version ~w; `history` lists them", [Number])
    ).

%!  events(-Events:list(dict)) is det.
%
%   The versions of the policy and the rejections that stand, oldest first.

events(Events) :-
    locked(sql("SELECT number, time, event, summary, suggestion FROM ( \c
                  SELECT number AS place, * FROM versions UNION ALL \c
                  SELECT rejected_in_version + 0.5, NULL, rejected, 'reject', summary, id, NULL, NULL \c
                  FROM suggestions WHERE rejected IS NOT NULL) \c
                ORDER BY place, time", [], Rows)),
    findall(event{version: Version, time: Time, event: Event, summary: Summary, suggestion: Id},
            ( member([Version, Time, Kind, Summary, Name], Rows),
              atom_string(Event, Kind),
              atom_string(Id, Name)
            ),
            Events).

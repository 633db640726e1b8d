:- module(tacit_consent,
          [ accept_suggestion/2,        % +Id, -Summary
            reject_suggestion/2,        % +Id, -Summary
            reopen_suggestion/2,        % +Id, -Summary
            make_changes/1,             % +Changes
            make_changes/3,             % +Changes, +Adjusted, -Summary
            undo_change/1,              % -Summary
            redo_change/1,              % -Summary
            restore_version/2,          % +Number, -Summary
            events/1                    % -Events
          ]).
:- autoload(library(apply), [exclude/3, maplist/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../english/edits', [changes_summary/2, edits_summary/2]).
:- use_module('../knowledge/changes', [with_cuboid_names/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [policy_text/1, replace_policy/2, sql/3]).
:- use_module(folder, [atomically/1, in_workspace/1, locked/1, replace_policy/4]).
:- use_module(occasions, [take_back_occasion/2]).
:- use_module(source, [changed_text/3, saved_terms/2]).
:- use_module(stored_suggestions, [check_fresh/2, stored_suggestion/4]).
:- use_module(versions,
              [adjusted_suggestion/1, redo_version/1, standing_version/2, undo_version/1, version_origin/3]).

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
    changes_summary(Changes, Summary),
    changed(Changes, accept, Id, Summary).

is_settled(add(time_zone(Zone))) :-
    tacit_kb:time_zone(Zone).

changed(Changes, Event, Id, Summary) :-
    policy_text(Before),
    changed_text(Before, Changes, After),
    following_owner(replace_policy(After, Event, Summary, Id)).

:- meta_predicate following_owner(0).

% The records about the owner take the name that Change gives them, unless it is somebody else's there.
following_owner(Change) :-
    written_owner(Before),
    once(Change),
    written_owner(After),
    (   [Before, After] = [[Old], [New]], Old \== New,
        maplist(atom_string, [Old, New], Names),
        sql('SELECT 1 FROM decisions WHERE target = ?2 LIMIT 1', Names, [])
    ->  atomically(forall(member(Table, [decisions, replaced, questions, asks, accesses]),
                          ( format(string(Query), "UPDATE OR IGNORE ~w SET target = ?2 WHERE target = ?1", [Table]),
                            sql(Query, Names, _)
                          )))
    ;   true
    ).

written_owner(Names) :-
    catch(( policy_text(Text), saved_terms(Text, Terms) ), error(tacit_input(_, _), _), Terms = []),
    findall(Name, ( member(Term-_, Terms), subsumes_term(policy_owner(_), Term), arg(1, Term, Name), atomic(Name) ),
            Names).

go_back(Version, Event, Summary) :-
    following_owner(replace_policy(Version, [Event, Summary, [], Version])).

%!  make_changes(+Changes:list) is det.
%!  make_changes(+Changes:list, +Adjusted, -Summary:string) is det.
%
%   Makes the owner's own Changes, as one version. Adjusted is the id of the suggestion that they
%   take the place of, or `[]`.

make_changes(Changes) :-
    make_changes(Changes, [], _).

make_changes(Changes, Adjusted, Summary) :-
    in_workspace(( with_cuboid_names(Changes, Named),
                   edits_summary(Named, Summary),
                   changed(Named, edit, Adjusted, Summary)
                 )).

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
             ;   adjusted_suggestion(Id)
             ->  sql("UPDATE versions SET suggestion = NULL WHERE suggestion = ? AND event = 'edit'",
                     [Id], _)
             ;   input_error(nowhere, "~w has not been rejected; `undo` alone takes back the last \c
                                       change of the policy", [Id])
             )
           )).

%!  undo_change(-Summary:string) is det.
%!  redo_change(-Summary:string) is det.
%
%   Takes back the last change that has not been taken back, whether by tacit or by hand, and any
%   decision that came with it; or takes back the last undo.

undo_change(Summary) :-
    locked(undone(Summary)).

undone(Summary) :-
    standing_version(Number, What),
    (   undo_version(Earlier)
    ->  format(string(Summary), "Undid version ~d. ~w", [Number, What]),
        go_back(Earlier, undo, Summary),
        take_back_occasion(version-Number, _)
    ;   input_error(nowhere, "there is nothing to undo", [])
    ).

redo_change(Summary) :-
    locked(redone(Summary)).

redone(Summary) :-
    (   redo_version(Version)
    ->  version_origin(Version, Number, What),
        format(string(Summary), "Redid version ~d. ~w", [Number, What]),
        go_back(Version, redo, Summary)
    ;   input_error(nowhere, "there is nothing to redo", [])
    ).

%!  restore_version(+Number:integer, -Summary:string) is det.

restore_version(Number, Summary) :-
    format(string(Summary), "Restored version ~d.", [Number]),
    locked(go_back(Number, restore, Summary)).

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

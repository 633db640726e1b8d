:- module(tacit_records,
          [ create_workspace/4,         % +Folder, +Files, +Clauses, +Trust
            record_file/1,              % +File
            forget_records/3,           % +Conditions, -Decisions, -Fixes
            workspace_decisions/3,      % +Most, -Decisions, -Total
            workspace_fixes/2,          % +Most, -Fixes
            assumed_zone/1,             % -Changes
            recorded_files/1            % -Files
          ]).
:- autoload(library(apply), [maplist/2, maplist/3, maplist/4]).
:- autoload(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module('../decide/table', [all_rows/2, row_decisions/3, with_table/3]).
:- use_module('../knowledge/cuboids', [add_setting/2]).
:- use_module('../knowledge/loader', [clear_knowledge/0, load_sources/3]).
:- use_module('../language/attribute_tables', [knowledge_source/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/layout', [clause_text/2]).
:- use_module('../language/names', [value_name/2]).
:- use_module('../language/native',
              [create_workspace/3, erase_decisions/3, record_file/3, rows_sample/4, spread_fixes/2, sql/3]).
:- use_module('../language/rules', [mentions/2]).
:- use_module(erasure, [erase_name/1]).
:- use_module(folder,
              [ atomically/1, close_workspace/0, in_workspace/1, locked/1, policy_file/1, stored_term/2
              ]).
:- use_module(source, [split_knowledge/3]).

/** <module> Making a workspace, and what it holds about its owner
*/

%!  create_workspace(+Folder, +Files:list, +Clauses:list, +Trust:boolean) is det.
%
%   Makes a workspace of the knowledge in Files and Clauses, which must load.

create_workspace(Folder, Files, Clauses, Trust) :-
    list_to_set(Files, Distinct),
    maplist(knowledge_source, Distinct, Given, _),
    findall(source(init, Text), ( member(Clause, Clauses), clause_text(Clause, Text) ), Further),
    append(Further, Given, Sources),
    close_workspace,
    clear_knowledge,
    load_sources(Sources, Trust, _),
    maplist(split_knowledge, Sources, Policies, Backgrounds),
    atomics_to_string(["% The policy. Edit it as you like: tacit changes it only when you \c
                        tell it to.\n"|Policies], Policy),
    atomics_to_string(["% Who is who, and whatever else the rules need to know. tacit never changes \c
                        this file.\n"|Backgrounds], Knowledge),
    create_workspace(Folder, Policy, Knowledge).

%!  record_file(+File) is det.

record_file(File) :-
    in_workspace(record_file(File, [], Warnings)),
    maplist(print_message(warning), Warnings).

%!  recorded_files(-Files:list(dict)) is det.
%
%   Each has a `name`, and the numbers of `decisions` and `fixes` that came from it.

recorded_files(Files) :-
    sql('SELECT name, sum(decisions), sum(fixes) FROM ( \c
           SELECT file AS name, count(*) AS decisions, 0 AS fixes FROM decisions \c
           WHERE file IS NOT NULL GROUP BY file UNION ALL \c
           SELECT name, 0, count(*) FROM fixes JOIN histories ON history = id GROUP BY id) \c
         GROUP BY name', [], Rows),
    findall(file{name: Name, decisions: Decisions, fixes: Fixes}, member([Name, Decisions, Fixes], Rows),
            Files).

%!  forget_records(+Conditions, -Decisions:integer, -Fixes:integer) is det.
%
%   Conditions is `forget(Subject, From, To)`, with `[]` for any that does not matter. Erases the
%   decisions that meet them all, the fixes too if no subject is given, and what was drawn from them.

forget_records(forget(Subject, From, To), Decisions, Fixes) :-
    Conditions = [Subject, From, To],
    chosen_requests(Chosen),
    locked(( atomically(( erase_decisions(Chosen, Conditions, Decisions),
                          maplist(forget_requests(Conditions), [questions, asks, accesses]),
                          sql("UPDATE OR REPLACE questions SET member = '' WHERE member = ?", [Subject], _),
                          maplist(forget_served(Conditions), [asks, accesses]),
                          forget_fixes(Conditions, Fixes),
                          forget_derived(forget(Subject, From, To))
                        )),
             compact
           )).

chosen_requests("(?1 IS NULL OR subject = ?1) AND (?2 IS NULL OR ifnull(time, recorded) >= ?2) \c
                 AND (?3 IS NULL OR ifnull(time, recorded) < ?3)").

forget_requests(Conditions, Table) :-
    chosen_requests(Chosen),
    format(string(Statement), "DELETE FROM ~w WHERE ~w", [Table, Chosen]),
    sql(Statement, Conditions, _).

% A request that came at one time may be about another, and tells of both.
forget_served(Conditions, Table) :-
    format(string(Statement), "DELETE FROM ~w WHERE (?1 IS NULL OR subject = ?1) \c
                               AND recorded >= ifnull(?2, 0) AND (?3 IS NULL OR recorded < ?3)", [Table]),
    sql(Statement, Conditions, _).

% Their period is kept, so that the next export of the history does not bring them back.
forget_fixes(Conditions, Count) :-
    Chosen = "FROM fixes WHERE ?1 IS NULL AND (?2 IS NULL OR time >= ?2) AND (?3 IS NULL OR time < ?3)",
    string_concat("INSERT INTO erasures SELECT iif(count(*), ifnull(?2, min(time)), NULL), max(time) ",
                  Chosen, Note),
    sql(Note, Conditions, _),
    string_concat("DELETE ", Chosen, Delete),
    sql(Delete, Conditions, _),
    sql('SELECT changes()', [], [[Count]]).

% SQLite has overwritten the rows already, so the change stands even if there is no room for this.
compact :-
    catch(sql('VACUUM', [], _), error(tacit_input(Location, Cause), _),
          ( format(string(Text), "the records are erased, but the file was not compacted: ~w", [Cause]),
            print_message(warning, tacit_input(Location, Text))
          )).

forget_derived(forget(Subject, From, To)) :-
    sql('DELETE FROM suggestions WHERE rejected IS NULL', [], _),
    sql('DELETE FROM components', [], _),
    (   Subject == []
    ->  sql('DELETE FROM places', [], _),
        sql('DELETE FROM histories WHERE id NOT IN (SELECT ifnull(history, 0) FROM fixes)', [], _),
        sql('UPDATE fixes SET seconds = ?1 - time WHERE time < ?1 AND time + seconds > ?1', [From], _)
    ;   From-To == []-[]
    ->  value_name(Subject, Name),
        sql('SELECT id, changes, witnesses FROM suggestions', [], Rows),
        maplist(strike_name(Name), Rows),
        erase_name(Name)
    ;   true
    ).

% A rejection goes on standing for everyone else.
strike_name(Name, [Id|Texts]) :-
    maplist(stored_term, [Changes, All], Texts),
    findall(Witness, ( member(Witness, All), \+ mentions(Witness, Name) ), Witnesses),
    (   mentions(Changes, Name)
    ->  sql('DELETE FROM suggestions WHERE id = ?', [Id], _)
    ;   maplist(stored_term, [basis(none, [], [], []), Witnesses], Kept),
        sql('UPDATE suggestions SET basis = ?2, witnesses = ?3 WHERE id = ?1', [Id|Kept], _)
    ).

%!  workspace_decisions(+Most:integer, -Decisions:list, -Total:integer) is det.
%
%   Decisions are a sample of the Total that stand, oldest first, as
%   `decision(Effect, Request, Location)`.

workspace_decisions(Most, Decisions, Total) :-
    in_workspace(with_table(recorded, Table,
                            ( all_rows(Table, All),
                              Total is popcount(All),
                              rows_sample(All, Most, 0, Sample),
                              row_decisions(Table, Sample, Decisions)
                            ))).

%!  workspace_fixes(+Most:integer, -Fixes:list) is det.
%
%   Fixes, each `fix(Seconds, Lat, Lon)`, are spread evenly over the time that the owner spent.

workspace_fixes(Most, Fixes) :-
    locked(spread_fixes(Most, Fixes)).

%!  assumed_zone(-Changes:list) is det.
%
%   Changes add the zone that `record` was told, or else the one offset of the recorded times, if
%   the policy has no zone of its own.

assumed_zone([]) :-
    tacit_kb:time_zone(_),
    !.
assumed_zone(Changes) :-
    sql("SELECT name FROM zones WHERE name GLOB '*/*' OR \c
         NOT EXISTS (SELECT * FROM zones WHERE name GLOB '*/*')", [], Rows),
    findall(Zone, ( member([Name], Rows), atom_string(Zone, Name) ), Zones),
    (   Zones = [Zone]
    ->  Changes = [add(time_zone(Zone))]
    ;   Zones == [],
        sql("SELECT time FROM decisions WHERE ifnull(time, '') < '' LIMIT 1", [], [])
    ->  Changes = []
    ;   policy_file(File),
        input_error(File, "the recorded times need a time zone; add a fact such as \c
                           time_zone('Europe/London').", [])
    ).

%!  adopt_assumed_zone is det.
%
%   Puts that zone in force, for the commands that learn from the recorded decisions or score them.

:- public adopt_assumed_zone/0.

adopt_assumed_zone :-
    locked(assumed_zone(Changes)),
    forall(member(add(Zone), Changes), add_setting(Zone, nowhere)).

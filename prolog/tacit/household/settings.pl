:- module(tacit_household_settings,
          [ setting/2,                  % +Name, -Value
            keep_fixes_for/1,           % +Days
            follow_device/1,            % +Name
            do_chores/0
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [sql/3, take_back/3]).
:- use_module('../workspace/folder', [atomically/1, in_workspace/1, locked/1]).
:- use_module(shares, [resume_sharing/0]).

/** <module> What an owner has told the server to do by itself

Call all but do_chores/0 under the workspace's lock.
*/

%!  setting(+Name, -Value) is det.
%
%   Value is `null` if it is not set.

setting(Name, Value) :-
    sql('SELECT max(value) FROM settings WHERE name = ?', [Name], [[Value]]).

%!  keep_fixes_for(+Days) is det.
%
%   Days may be `unlimited`.

keep_fixes_for(Days) :-
    (   Days == unlimited
    ->  sql("DELETE FROM settings WHERE name = 'keep_days'", [], _)
    ;   sql("REPLACE INTO settings VALUES ('keep_days', ?)", [Days], _),
        expire_fixes
    ).

% Whatever holds a copy of an old fix goes with it. That includes the decision of a share, a pause or an
% answer to someone, whose place the server took from a fix, but none that the owner gave a place.
expire_fixes :-
    sql("SELECT unixepoch() - value * 86400 FROM settings WHERE name = 'keep_days'", [], Rows),
    forall(member(Oldest, Rows),
           (   atomically(forall(expiry(Statement), sql(Statement, Oldest, _))),
               take_back("occasion GLOB '* [0-9]*' AND lat NOT NULL AND \c
                          min(ifnull(time, recorded), recorded) < ?", Oldest, _)
           )).

expiry("DELETE FROM fixes WHERE time < ?").
expiry("DELETE FROM outbox WHERE time < ?").
expiry("DELETE FROM asks WHERE min(ifnull(time, recorded), recorded) < ?").
expiry("DELETE FROM accesses WHERE min(ifnull(time, recorded), recorded) < ?").
expiry("DELETE FROM questions AS q WHERE lat NOT NULL AND time < ? AND recorded < unixepoch() - 3600 \c
        AND NOT EXISTS (SELECT * FROM decisions d WHERE ifnull(d.time, '') = +q.time)").
expiry("UPDATE trackers SET (time, lat, lon) = (NULL, NULL, NULL) WHERE time < ?").

%!  follow_device(+Name) is det.
%
%   With `[]`, the server follows whichever device moves.

follow_device(Name) :-
    (   Name == []
    ->  sql('UPDATE trackers SET chosen = 0', [], _)
    ;   sql('SELECT 1 FROM trackers WHERE name = ?', [Name], [_])
    ->  sql('UPDATE trackers SET (followed, chosen) = (name = ?1, name = ?1)', [Name], _)
    ;   input_error(nowhere, "no device called ~w has posted", [Name])
    ).

%!  do_chores is det.
%
%   Deletes the fixes that have grown too old, and ends a pause whose time has come.

do_chores :-
    locked(expire_fixes),
    in_workspace((   sql("SELECT 1 FROM settings WHERE name = 'resume_at' AND value <= unixepoch()", [], [_])
                 ->  resume_sharing
                 ;   true
                 )).

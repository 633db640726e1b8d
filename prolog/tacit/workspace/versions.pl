:- module(tacit_versions,
          [ latest_version/1,           % -Number
            standing_version/2,         % -Number, -Summary
            version_origin/3,           % +Version, -Number, -Summary
            redo_version/1,             % -Version
            adjusted_suggestion/1,      % ?Id
            version_text/2,             % +Number, -Text
            version_loads/1,            % +Number
            working_version/2,          % +Latest, -Number
            undo_version/1,             % -Version
            version_changes/2           % +Number, -Changes
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [policy_text/1, sql/3]).
:- use_module(folder, [locked/1, with_policy_text/2]).
:- use_module(source, [text_changes/3]).

/** <module> The versions of a policy

Nothing is ever taken out of the history. An undo, a redo and a restore each add a version, which has
the text of the one that it goes *back to*. Call these under the workspace's lock.
*/

%!  latest_version(-Number:integer) is det.

latest_version(Number) :-
    sql('SELECT max(number) FROM versions', [], [[Number]]).

%!  standing_version(-Number:integer, -Summary:string) is det.
%!  version_origin(+Version:integer, -Number:integer, -Summary:string) is det.
%
%   The version that made the policy what it is, or what it was in Version. That is never an undo or
%   a redo.

standing_version(Number, Summary) :-
    latest_version(Latest),
    version_origin(Latest, Number, Summary).

version_origin(Version, Number, Summary) :-
    sql('SELECT event, back_to, summary FROM versions WHERE number = ?', [Version],
        [[Event, Earlier, Own]]),
    (   memberchk(Event, ["undo", "redo"])
    ->  version_origin(Earlier, Number, Summary)
    ;   Number-Summary = Version-Own
    ).

%!  undo_version(-Version:integer) is semidet.
%
%   An undo would go back to Version. A typing slip that the owner has since put right is passed over.

undo_version(Version) :-
    standing_version(Number, _),
    Number > 1,
    Previous is Number - 1,
    (   sql("SELECT 1 FROM versions WHERE number = ? AND event = 'hand'", [Previous], [_]),
        \+ version_loads(Previous),
        version_loads(Number),
        working_version(Previous, Working)
    ->  Version = Working
    ;   Version = Previous
    ).

%!  redo_version(-Version:integer) is semidet.
%
%   Version was the latest before the last undo that has not been redone. Fails if the policy has
%   changed in any other way since.

redo_version(Version) :-
    latest_version(Latest),
    redo_version(Latest, 0, Version).

redo_version(Number, Redone, Version) :-
    sql('SELECT event FROM versions WHERE number = ?', [Number], [[Event]]),
    memberchk(Event-Step, ["undo"-(-1), "redo"-1]),
    Left is Redone + Step,
    Previous is Number - 1,
    (   Left < 0
    ->  Version = Previous
    ;   redo_version(Previous, Left, Version)
    ).

%!  adjusted_suggestion(?Id) is nondet.
%
%   The owner accepted this suggestion with changes of their own, and has not gone back on that.

adjusted_suggestion(Id) :-
    sql("WITH RECURSIVE lineage(number) AS ( \c
           SELECT max(number) FROM versions UNION ALL \c
           SELECT ifnull(back_to, number - 1) FROM lineage JOIN versions USING (number)) \c
         SELECT DISTINCT suggestion FROM lineage JOIN versions USING (number) \c
         WHERE event = 'edit' AND suggestion IN (SELECT id FROM suggestions)", [], Rows),
    member([Name], Rows),
    atom_string(Id, Name).

%!  version_text(+Number:integer, -Text:string) is det.

version_text(Number, Text) :-
    (   locked(sql('SELECT text FROM versions WHERE number = ?', [Number], [[Found]]))
    ->  Text = Found
    ;   input_error(nowhere, "there is no version ~w; `history` lists them", [Number])
    ).

%!  version_changes(+Number:integer, -Changes:list) is det.
%
%   Changes are what restoring the version would amount to. It is an error if it does not load.

version_changes(Number, Changes) :-
    policy_text(Before),
    version_text(Number, After),
    with_policy_text(After, true),
    text_changes(Before, After, Changes).

%!  version_loads(+Number:integer) is semidet.
%!  working_version(+Latest:integer, -Number:integer) is semidet.
%
%   The version loads, with the knowledge as it is now. working_version/2 finds the last that does,
%   among the twenty up to Latest.

version_loads(Number) :-
    version_text(Number, Text),
    catch(with_policy_text(Text, true), error(tacit_input(_, _), _), fail).

working_version(Latest, Number) :-
    between(0, 19, Back),
    Number is Latest - Back,
    Number >= 1,
    version_loads(Number),
    !.

:- module(tacit_household_shares,
          [ start_share/5,              % +Asked, +Whom, +Precision, +Seconds, -Share
            end_share/2,                % +Id, +IsSlip
            pause_sharing/2,            % +Asked, +Seconds
            resume_sharing/0,
            shown_now/4,                % +Asked, -Viewer, -Precision, -Request
            is_withheld/3               % +Asked, +Viewer, +Precision
          ]).
:- autoload(library(lists), [member/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../decide/decide', [request_verdict/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/names', [value_name/2]).
:- use_module('../language/native', [sql/3]).
:- use_module('../workspace/answers', [columns_request/2]).
:- use_module('../workspace/consent', [make_changes/1]).
:- use_module('../workspace/occasions', [take_back_occasion/2]).
:- use_module('../workspace/pause', [pause_changes/2]).
:- use_module('../workspace/traffic', [record_served/3]).
:- use_module('../workspace/versions', [latest_version/1]).
:- use_module(audience, [audience/2]).

/** <module> Sharing, and pausing, for a while

Each is also a decision about where the owner is now, to learn from. Asked has the action, target, resource
and purpose that a phone is taken to ask about, and the household's `people`. Call these in the workspace.
*/

%!  start_share(+Asked:dict, +Whom, +Precision:atom, +Seconds:integer, -Share:pair) is det.
%
%   Whom is `person(Name)`, whose share takes the place of any that they had, or `link(Hash)`. Share is
%   `Id-Until`. A deny rule wins over a share, so where one holds the owner has decided nothing.

start_share(Asked, Whom, Precision, Seconds, Id-Until) :-
    memberchk(Whom-[Viewer, Link], [person(Viewer)-[Viewer, []], link(Link)-[[], Link]]),
    sql('DELETE FROM shares WHERE until <= unixepoch()', [], _),
    (   sql('SELECT count(*) FROM shares', [], [[Count]]), Count >= 100
    ->  input_error(nowhere, "there are 100 shares already; end one first", [])
    ;   true
    ),
    sql('REPLACE INTO shares (viewer, link, resource, until) VALUES (?, ?, ?, unixepoch() + ?) \c
         RETURNING id, until', [Viewer, Link, Precision, Seconds], [[Id, Until]]),
    (   Whom = person(_),
        \+ is_withheld(Asked, Viewer, Precision)
    ->  present_request(Asked, Viewer, Precision, Request),
        record_served(allow, Request, share-Id)
    ;   true
    ).

%!  is_withheld(+Asked:dict, +Viewer:string, +Precision:atom) is semidet.
%
%   A deny rule holds here and now, or might.

is_withheld(Asked, Viewer, Precision) :-
    member(Tried, [location, Precision]),
    present_request(Asked, Viewer, Tried, Request),
    request_verdict(Request, Verdict),
    \+ memberchk(Verdict, [allow(_), ask(_), default]),
    !.

present_request(Asked, Viewer, Precision, Request) :-
    _{action: Action, target: Target, resource: Whole, purpose: Usual} :< Asked,
    (   Precision == location -> Resource = Whole ; atom_string(Precision, Resource) ),
    (   Usual == "" -> Purpose = null ; Purpose = Usual ),
    sql('SELECT unixepoch(), lat, lon, max(time) FROM fixes WHERE time <= unixepoch() + 600', [],
        [[Now, Lat, Lon, _]]),
    columns_request([Viewer, Action, Target, Resource, Purpose, Now, Lat, Lon], Request).

%!  end_share(+Id:integer, +IsSlip:boolean) is det.
%
%   The decision of a slip is taken back too.

end_share(Id, IsSlip) :-
    (   sql('DELETE FROM shares WHERE id = ? RETURNING 1', [Id], [_])
    ->  (   IsSlip == true -> take_back_occasion(share-Id, _) ; true )
    ;   input_error(nowhere, "there is no share with the id ~w", [Id])
    ).

%!  pause_sharing(+Asked:dict, +Seconds) is det.
%!  resume_sharing is det.
%
%   Seconds may be `unlimited`. The rule comes before its end is stored, so a crash leaves the pause on.

pause_sharing(Asked, Seconds) :-
    findall(Request, limit(20, shown_now(Asked, _, _, Request)), Requests),
    set_paused(true),
    (   Seconds == unlimited
    ->  true
    ;   sql("INSERT INTO settings VALUES ('resume_at', unixepoch() + ?)", [Seconds], _)
    ),
    latest_version(Version),
    forall(member(Request, Requests), record_served(deny, Request, version-Version)).

resume_sharing :-
    set_paused(false).

set_paused(Paused) :-
    pause_changes(Paused, Changes),
    sql("DELETE FROM settings WHERE name = 'resume_at'", [], _),
    (   Changes == [] -> true ; make_changes(Changes) ).

%!  shown_now(+Asked:dict, -Viewer:string, -Precision:atom, -Request) is nondet.
%
%   Precision is the finest that the rules let each person see, here and now.

shown_now(Asked, Viewer, Precision, Request) :-
    _{action: Text, target: Owner, people: People} :< Asked,
    value_name(Text, Action),
    (   audience(Action, Names)
    ->  member(Name, Names),
        atom_string(Name, Viewer),
        memberchk(Viewer, People)
    ;   member(Viewer, People)
    ),
    Viewer \== Owner,
    once(( member(Precision, [location, neighbourhood, town, place_name]),
           present_request(Asked, Viewer, Precision, Request),
           request_verdict(Request, allow(_))
         )).

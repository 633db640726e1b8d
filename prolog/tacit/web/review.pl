:- module(tacit_review,
          [ serve/4,                    % +Files, +Tiles, +Port, -Address
            report/4                    % +Files, +Tiles, +Extent, -Html
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../workspace/folder', [current_workspace/1]).
:- use_module(actions, [act/3]).
:- use_module(page, [page_html/4]).
:- use_module(rules_only, [rules_only_view/1]).
:- use_module(server, [json_reply/2, random_token/1, start_server/3]).
:- use_module(showing, [showing/1, zoned/1]).
:- use_module(uploads, [discard_uploads/0, receive/3]).
:- use_module(views, [view/3]).

/** <module> The review page and its routes

Files pair the names of the page's files with their texts. Tiles is `tiles(Address, Credit)` for a
map's background, or `none`.
*/

%!  serve(+Files:list(pair), +Tiles, +Port:nonneg, -Address:string) is det.
%
%   Serves the open workspace, from other threads.

serve(Files, Tiles, Port, Address) :-
    discard_uploads,
    random_token(Salt),
    tiles_view(Tiles, Background),
    page_html(Files, _{views: null, rules_only: false, tiles: Background, salt: Salt}, Security, Html),
    start_server(Port, route(reply('text/html', Security, Html)), Address),
    % The evidence is read while the browser starts. The page will meet any error for itself.
    thread_create(catch(view(evidence, _{}, _), error(_, _), true), _, [detached(true)]).

tiles_view(none, null).
tiles_view(tiles(Address, Credit), _{address: Address, credit: Credit}).

route(Page, get, /, _, Page) :- !.
route(_, Method, Path, Body, Reply) :-
    atom_concat(/, Name, Path),
    answer(Method, Name, Body, Result),
    json_reply(Result, Reply).

answer(get, Name, Parameters, View) :-
    view(Name, Parameters, View).
answer(post, Name, Body, Result) :-
    act(Name, Body, Result).
answer(put, Name, Upload, Result) :-
    receive(Name, Upload, Result).

%!  report(+Files:list(pair), +Tiles, +Extent:oneof([whole, rules]), -Html:string) is det.
%
%   Html holds the views of the open workspace, or else of the knowledge and the noted decisions.

report(Files, Tiles, whole, Html) :-
    (   current_workspace(_)
    ->  Names = [evidence, policy, findings, offers]
    ;   Names = [evidence, policy, findings]
    ),
    findall(Name-View, ( member(Name, Names), view(Name, _{limit: 20}, View) ), Pairs),
    dict_pairs(Views, _, Pairs),
    tiles_view(Tiles, Background),
    page_html(Files, _{views: Views, rules_only: false, tiles: Background}, _, Html).
report(Files, _, rules, Html) :-
    showing(zoned(rules_only_view(Policy))),
    Evidence = _{ stamp: "", sampled: false, kind: [], allowed: [], lat: [], lon: [], minute: [],
                  fixes: _{lat: [], lon: [], joined: []}, home: null
                },
    page_html(Files, _{views: _{policy: Policy, evidence: Evidence}, rules_only: true, tiles: null}, _,
              Html).

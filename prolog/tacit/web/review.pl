:- module(tacit_review,
          [ live_page/4,                % +Files, +Tiles, +IsHousehold, -Page
            page_answer/4,              % +Method, +Name, +Body, -Result
            report/4                    % +Files, +Tiles, +Extent, -Html
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../workspace/folder', [current_workspace/1]).
:- use_module(actions, [act/3]).
:- use_module(page, [page_html/4]).
:- use_module(rules_only, [rules_only_view/1]).
:- use_module(showing, [showing/1, zoned/1]).
:- use_module(uploads, [receive/3]).
:- use_module(views, [view/3]).

/** <module> The page and its routes

Files pair the names of the page's files with their texts. Tiles is `tiles(Address, Credit)` for a
map's background, or `none`. Each name in the head of a clause of view/3, act/3 or receive/3 is a route,
which `src/serve/http/page.cpp` serves and guards.
*/

%!  live_page(+Files:list(pair), +Tiles, +IsHousehold:boolean, -Page) is det.
%
%   Page is `page(Html, Security, Icon, Routes)`, and holds nothing of any workspace. A route is
%   `Method-Name`.

live_page(Files, Tiles, IsHousehold, page(Html, Security, Icon, Routes)) :-
    tiles_view(Tiles, Background),
    page_html(Files, _{views: null, rules_only: false, tiles: Background, household: IsHousehold},
              Security, Html),
    memberchk('icon.svg'-Icon, Files),
    setof(Route, route(Route), Routes).

tiles_view(none, null).
tiles_view(tiles(Address, Credit), _{address: Address, credit: Credit}).

route(Method-Name) :-
    clause(page_answer(Method, Name, _, _), Goal),
    clause(Goal, _),
    atom(Name).

%!  page_answer(+Method:atom, +Name:atom, +Body:dict, -Result) is semidet.
%
%   Body has the parameters of a GET, as strings; the JSON of a POST; or the parameters of a PUT, and its `file`.

page_answer('GET', Name, Parameters, View) :-
    view(Name, Parameters, View).
page_answer('POST', Name, Body, Result) :-
    act(Name, Body, Result).
page_answer('PUT', Name, Upload, Result) :-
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
    page_html(Files, _{views: Views, rules_only: false, tiles: Background, household: false}, _, Html).
report(Files, _, rules, Html) :-
    showing(zoned(rules_only_view(Policy))),
    Evidence = _{ stamp: "", sampled: false, kind: [], allowed: [], lat: [], lon: [], minute: [],
                  fixes: _{lat: [], lon: [], joined: []}, home: null
                },
    page_html(Files, _{ views: _{policy: Policy, evidence: Evidence}, rules_only: true, tiles: null,
                        household: false
                      },
              _, Html).

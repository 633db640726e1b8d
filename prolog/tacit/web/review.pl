:- module(tacit_review,
          [ serve/4,                    % +Files, +Tiles, +Port, -Address
            report/3                    % +Files, +Tiles, -Html
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../workspace/folder', [current_workspace/1]).
:- use_module(actions, [act/3]).
:- use_module(page, [page_html/4]).
:- use_module(server, [json_reply/2, random_token/1, start_server/3]).
:- use_module(views, [view/2]).

/** <module> The review page and its routes

Files pair the names of the page's files with their texts. Tiles is the address of a map's tiles, or
`null`.
*/

%!  serve(+Files:list(pair), +Tiles, +Port:nonneg, -Address:string) is det.
%
%   Serves the open workspace, from other threads.

serve(Files, Tiles, Port, Address) :-
    random_token(Salt),
    page_html(Files, _{views: null, tiles: Tiles, salt: Salt}, Security, Html),
    start_server(Port, route(reply('text/html', Security, Html)), Address),
    % The evidence is read while the browser starts. The page will meet any error for itself.
    thread_create(catch(view(evidence, _), error(_, _), true), _, [detached(true)]).

route(Page, get, /, _, Page).
route(_, get, Path, _, Reply) :-
    atom_concat(/, Name, Path),
    view(Name, View),
    json_reply(View, Reply).
route(_, post, Path, Body, Reply) :-
    atom_concat(/, Name, Path),
    act(Name, Body, Result),
    json_reply(Result, Reply).

%!  report(+Files:list(pair), +Tiles, -Html:string) is det.
%
%   Html holds the views of the open workspace, or else of the knowledge and the noted decisions.

report(Files, Tiles, Html) :-
    (   current_workspace(_)
    ->  Names = [evidence, policy, suggestions]
    ;   Names = [evidence, policy]
    ),
    findall(Name-View, ( member(Name, Names), view(Name, View) ), Pairs),
    dict_pairs(Views, _, Pairs),
    page_html(Files, _{views: Views, tiles: Tiles}, _, Html).

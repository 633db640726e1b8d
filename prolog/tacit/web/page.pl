:- module(tacit_review_page,
          [ page_html/4                 % +Files, +Embedded, -Security, -Html
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(uri), [uri_encoded/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/json', [json_line/2]).

/** <module> The page, as one file

The styles, Leaflet and the modules of `src/page/` are linked into the program, and all go into
`index.html`: the modules as `data:` addresses in an import map. Only what carries the page's nonce
may run.
*/

%!  page_html(+Files:list(pair), +Embedded:dict, -Security:string, -Html:string) is det.
%
%   Files pair names with texts. Security is the page's content security policy. A page with `views`
%   may connect to nothing.

page_html(Files, Embedded, Security, Html) :-
    json_line(Embedded, Json),
    inert(Json, Data),
    variant_sha1(Data, Nonce),          % Text in the data cannot hold the digest of the data.
    security(Embedded, Nonce, Security),
    findall(Specifier-Address, module_address(Files, Specifier, Address), Pairs),
    dict_pairs(Modules, _, Pairs),
    json_line(_{imports: Modules}, Imports),
    maplist(page_file(Files),
            [ 'index.html', 'leaflet.min.js',
              'leaflet.css', 'base.css', 'cards.css', 'figures.css', 'forms.css', 'editor.css',
              'household/household.css', 'media.css'
            ],
            [Template, Leaflet|Sheets]),
    atomics_to_string(Sheets, Styles),
    get_dict(household, Embedded, IsHousehold),
    opening(IsHousehold, Entry, Links),
    Slots = _{security: Security, nonce: Nonce, styles: Styles, data: Data, leaflet: Leaflet,
              imports: Imports, entry: Entry, links: Links},
    atomic_list_concat(Pieces, '@@', Template),
    filled(Pieces, Slots, Filled),
    atomics_to_string(Filled, Html).

opening(false, main, '<link rel="icon" href="data:,">').
opening(true, 'household/entry', '<link rel="manifest" href="/manifest.json"><link rel="icon" href="/icon.svg">').

page_file(Files, Name, Text) :-
    memberchk(Name-Text, Files).

module_address(Files, Specifier, Address) :-
    member(Name-Text, Files),
    file_name_extension(Base, js, Name),
    Base \== 'leaflet.min',
    atom_concat('page/', Name, Specifier),
    uri_encoded(query_value, Text, Encoded),
    string_concat("data:text/javascript;charset=utf-8,", Encoded, Address).

filled([Text], _, [Text]) :- !.
filled([Text, Slot|Pieces], Slots, [Text, Value|Filled]) :-
    get_dict(Slot, Slots, Value),
    filled(Pieces, Slots, Filled).

% JSON has `<` only in strings. Without it, no name can end the script element or open a comment.
inert(Json, Inert) :-
    split_string(Json, "<", "", [First|Rest]),
    findall(Piece, ( member(Text, Rest), member(Piece, ["\\u003c", Text]) ), Pieces),
    atomics_to_string([First|Pieces], Inert).

security(Embedded, Nonce, Security) :-
    _{views: Views, tiles: Tiles, household: IsHousehold} :< Embedded,
    (   IsHousehold == true -> Own = "manifest-src 'self'; img-src 'self'" ; Own = "img-src" ),
    (   Views == null -> Connect = "'self'" ; Connect = "'none'" ),
    (   Tiles == null -> Images = "" ; get_dict(address, Tiles, Address), tile_source(Address, Images) ),
    format(string(Security),
           "default-src 'none'; script-src 'nonce-~w'; style-src 'nonce-~w'; connect-src ~w; \c
            base-uri 'none'; form-action 'none'; ~w data: ~w",
           [Nonce, Nonce, Connect, Own, Images]).

% Source names the tiles' host, and no other.
tile_source(Template, Source) :-
    (   split_string(Template, "/", "", [Scheme, "", Authority, _|_]),
        memberchk(Scheme, ["http:", "https:"]),
        forall(member(Slot, ["{z}", "{x}", "{y}"]), sub_string(Template, _, _, _, Slot)),
        (   string_concat("{s}.", Host, Authority) -> Wild = "*." ; Host-Wild = Authority-"" ),
        Host \== "",
        split_string(Host, "", "abcdefghijklmnopqrstuvwxyz0123456789.:-", [""])
    ->  atomics_to_string([Scheme, "//", Wild, Host], Source)
    ;   input_error(nowhere, "--tiles takes an address such as https://HOST/{z}/{x}/{y}.png, \c
                              not \"~w\"", [Template])
    ).

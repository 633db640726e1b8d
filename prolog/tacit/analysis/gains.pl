:- module(tacit_gains,
          [ new_grants/4,               % +Space, +Before, +After, -Grants
            new_asks/4                  % +Space, +Before, +After, -Grants
          ]).
:- autoload(library(apply), [convlist/3, exclude/3, maplist/3, maplist/4]).
:- autoload(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- autoload(library(lists), [append/2, append/3]).
:- autoload(library(pairs), [pairs_keys/2]).
:- use_module(cubes, [overlaps/3]).
:- use_module(extents, [effect_cubes/3]).
:- use_module(neighbours, [cubes_index/3, neighbours/3]).

/** <module> What one policy grants and another does not

`diff` and the impact of a suggestion both rest on this. Each policy is a list of rules, as `extents.pl` gives
them.
*/

%!  new_grants(+Space, +Before:list, +After:list, -Grants:list) is det.
%
%   The rules After allow what the rules Before do not: by an allow rule of After, or for want of a
%   deny rule of Before. Each grant is `grant(cause(Effect, Location, Clause), Cubes, Others)`, and
%   stands for the requests in some of Cubes and none of Others.

new_grants(Space, Before, After, Grants) :-
    maplist(effect_cubes, [allow, allow, deny], [Before, After, After], [WasAllowed, Allowed, Denied]),
    novelties(allow, After, WasAllowed, New),
    append(WasAllowed, Denied, Barred),
    with_rivals(Space, New, Barred, Added),
    novelties(deny, Before, Denied, Gone),
    with_rivals(Space, Gone, Allowed, Freed),
    convlist(freed, Freed, Open),
    with_rivals(Space, Open, Denied, Lifted),
    append(Added, Lifted, Grants).

freed(grant(Cause, Cubes, Allowed), Cause-Overlaps) :-
    overlaps(Cubes, Allowed, Overlaps),
    Overlaps \== [].

%!  new_asks(+Space, +Before:list, +After:list, -Grants:list) is det.
%
%   The same for the requests that After puts to the owner, and for which no rule of Before asks.

new_asks(Space, Before, After, Grants) :-
    maplist(effect_cubes, [ask, allow, deny], [Before, After, After], [WasAsked, Allowed, Denied]),
    novelties(ask, After, WasAsked, New),
    append([WasAsked, Allowed, Denied], Barred),
    with_rivals(Space, New, Barred, Grants).

% A cube that both policies have can make no difference.
novelties(Effect, Rules, Others, Novelties) :-
    sort(Others, Sorted),
    pairs_keys(Pairs, Sorted),
    ord_list_to_assoc(Pairs, Common),
    convlist(novelty(Effect, Common), Rules, Novelties).

novelty(Effect, Common, rule(Effect, Location, Clause, Extent, _), cause(Effect, Location, Clause)-Cubes) :-
    exclude(is_in(Common), Extent, Cubes),
    Cubes \== [].

is_in(Set, Cube) :-
    get_assoc(Cube, Set, _).

with_rivals(_, [], _, []) :-
    !.
with_rivals(Space, Novelties, Others, Grants) :-
    cubes_index(Space, Others, Index),
    maplist(grant(Index), Novelties, Grants).

grant(Index, Cause-Cubes, grant(Cause, Cubes, Near)) :-
    neighbours(Index, Cubes, Near).

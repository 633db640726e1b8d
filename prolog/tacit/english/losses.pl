:- module(tacit_losses,
          [ loss_warnings/2,            % +Losses, -Warnings
            value_text/2                % +Value, -Text
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module(phrases, [abridged/3]).
:- use_module(reports, [item_text/2]).

/** <module> What an export leaves out, in words

`export/grants.pl` says what a loss is.
*/

%!  loss_warnings(+Losses:list, -Warnings:list) is det.
%
%   Each is `left_out(Location, Text)`, or for a remark `tacit_input(Location, Text)`. Values that are
%   lacking for one reason share a warning.

loss_warnings(Losses, Warnings) :-
    findall(Location-Reason-Text,
            ( member(Location-lacks(Reason, Value), Losses), value_text(Value, Text) ),
            Found),
    sort(Found, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Warning,
            (   member(Location-Loss, Losses),
                memberchk(Loss-Warning, [ because(Format, Arguments)-tacit_input(Location, Text),
                                          unsaid(Format, Arguments)-left_out(Location, Text)
                                        ]),
                format(string(Text), Format, Arguments)
            ;   member(Location-Reason-Values, Groups),
                abridged(and, Values, Listed),
                format(string(Text), "left out ~w: ~w", [Listed, Reason]),
                Warning = left_out(Location, Text)
            ),
            All),
    sort(All, Warnings).

%!  value_text(+Value, -Text:string) is det.
%
%   Value is a text, an item of kind_items/5, or `all_but(Field, Names, Items)`.

value_text(Value, Text) :-
    (   string(Value)
    ->  Text = Value
    ;   Value = all_but(Field, Names, Items)
    ->  findall(name(Name), member(Name, Names), Named),
        append(Named, Items, Except),
        maplist(item_text, Except, Texts),
        (   Texts == []
        ->  format(string(Text), "any ~w", [Field])
        ;   abridged(and, Texts, Listed),
            format(string(Text), "any ~w but ~w", [Field, Listed])
        )
    ;   item_text(Value, Text)
    ).

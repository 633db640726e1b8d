:- module(tacit_shape_text,
          [ form_words/4,               % +Goal, -Name, -Shape, -Words
            doubt_words/3,              % +Goal, -Name, -Words
            shape_kind/2,               % +Shape, -Kind
            kind_words/2,               % +Kind, -Words
            loose_text/2                % +Reason, -Text
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3]).
:- use_module('../language/native', [pattern_match/3]).
:- use_module(phrases, [abridged/3]).

/** <module> The words for each kind of condition in `shapes/`
*/

%!  form_words(+Goal, -Name, -Shape, -Words:string) is semidet.
%
%   Goal reads "Name is Words Shape".

form_words(in_network(Name, Network), Name, Network, "in").
form_words(matches(Name, Pattern), Name, Pattern, "of the form").

%!  doubt_words(+Goal, -Name, -Words:string) is semidet.
%
%   Goal is in doubt because of what Words say of Name.

doubt_words(in_network(Name, _), Name, "is not an address").
doubt_words(matches(Name, Pattern, _), Name, Words) :-
    doubt_words(matches(Name, Pattern), Name, Words).
doubt_words(matches(Name, Pattern), Name, Words) :-
    (   atom(Pattern), atomic(Name), pattern_match(Pattern, Name, nearly(_))
    ->  Words = "may be another spelling of a name that matches"
    ;   Words = "might lead to another path, so it matches no pattern"
    ).

%!  shape_kind(+Shape, -Kind) is semidet.
%
%   A report may name Shape, for all the names that have it. They are told as a cell of Kind would be.

shape_kind(network(Network), addresses([network(Network)], [])).
shape_kind(pattern(Pattern), names([pattern(Pattern)], [])).

%!  kind_words(+Kind, -Words:list) is det.
%
%   Words follow "any" or "some", and tell a cell of Kind.

kind_words(doubtful, ["path that may lead elsewhere"]).
kind_words(numbers([number|Limits]), [number|Words]) :-
    (   Limits = [compares(>=, Limit), compares(=<, Limit)]
    ->  Words = ["equal to", Limit]
    ;   maplist(shape_text, Limits, Texts),
        items_words(Texts, Words)
    ).
kind_words(addresses(In, Out), [address|Words]) :-
    shapes_words(In, Out, Words).
kind_words(names(In, Out), [name|Words]) :-
    shapes_words(In, Out, Words).

shapes_words(In, Out, Words) :-
    maplist(maplist(shape_text), [In, Out], [Held, Lacking]),
    items_words(Held, Own),
    (   Lacking == []
    ->  Words = Own
    ;   abridged(or, Lacking, Text),
        (   Own == [] -> Words = [not, Text] ; append(Own, ['but not', Text], Words) )
    ).

items_words([], []).
items_words([First|Rest], [Text]) :-
    abridged(and, [First|Rest], Text).

shape_text(compares(Operator, Limit), Text) :-
    memberchk(Operator-Word, [(>)-over, (>=)-from, (<)-under, (=<)-'up to']),
    format(string(Text), "~w ~w", [Word, Limit]).
shape_text(network(Network), Text) :-
    format(string(Text), "in ~w", [Network]).
shape_text(pattern(Pattern), Text) :-
    format(string(Text), "like ~q", [Pattern]).

%!  loose_text(+Reason, -Text:string) is det.
%
%   Text says why a condition cannot be analysed for strangers.

loose_text(Reason, Text) :-
    loose_words(Reason, Format, Arguments),
    format(string(Text), Format, Arguments).

loose_words(spelling, "it reads how a name is spelt, and strangers' names cannot be listed", []).
loose_words(unspelt(Limit), "no field can hold its limit, ~w", [Limit]).
loose_words(overlaps(Most),
            "the policy's patterns overlap so much that it takes more than ~D states to tell them apart", [Most]).
loose_words(fillings(Most),
            "trying each known name in each hole that a rule compares would take more than ~D names", [Most]).
loose_words(mixed, "its pattern could spell a number or an address, and a rule tests that field as one", []).
loose_words(tied, "a pattern that overlaps its own asks something else of that hole, or compares another", []).

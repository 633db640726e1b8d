:- module(tacit_nouns,
          [ range_text/4,               % +Conjunction, +Field, +Range, -Text
            except_text/2,              % +Items, -Text
            class_text/2,               % +Class, -Text
            circle_text/2               % +Class, -Text
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module(phrases,
              [ abridged/3, is_collective/1, is_label/1, is_person_noun/1, listed/3, membership_text/2,
                name_text/2, words_text/2
              ]).

/** <module> The ranges of `ranges.pl` as noun phrases
*/

%!  range_text(+Conjunction, +Field, +Range, -Text:string) is det.

range_text(Conjunction, Field, Range, Text) :-
    once(noun_phrase(Conjunction, Field, Range, Text)).

noun_phrase(Conjunction, _, names(Names), Text) :-
    maplist(name_text, Names, Texts),
    abridged(Conjunction, Texts, Text).
noun_phrase(_, _, all_of([Class|Classes], Except), Text) :-
    class_text(Class, Kind),
    findall(Also,
            ( member(Other, Classes),
              membership_text(Other, What),
              string_concat(" that is also ", What, Also)
            ),
            Further),
    except_text(Except, Others),
    append([Kind|Further], [Others], Parts),
    atomics_to_string(Parts, Text).
noun_phrase(Conjunction, _, one_of(Items, Except), Text) :-
    maplist(item_text, Items, Texts),
    listed(Conjunction, Texts, List),
    except_text(Except, Others),
    string_concat(List, Others, Text).
noun_phrase(_, Field, any_but(Except), Text) :-
    noun_phrase(or, Field, any, Any),
    except_text(Except, Others),
    string_concat(Any, Others, Text).
noun_phrase(_, Field, patterns(Patterns), Text) :-
    noun_phrase(or, Field, any, Any),
    abridged(or, Patterns, List),
    format(string(Text), "~w of the form ~w", [Any, List]).
noun_phrase(_, _, same(Field), Text) :-
    string_concat("the ", Field, Text).
noun_phrase(_, Field, Range, Text) :-
    memberchk(Range, [absent, any, some]),
    (   memberchk(Field, [subject, target]) -> Text = "anyone" ; Text = "anything" ).

%!  except_text(+Items:list, -Text:string) is det.

except_text([], "").
except_text([Item|Items], Text) :-
    maplist(item_text, [Item|Items], Texts),
    abridged(and, Texts, List),
    format(string(Text), " (except ~w)", [List]).

item_text(name(Name), Text) :-
    name_text(Name, Text).
item_text(class(Class), Text) :-
    class_text(Class, Text).
item_text(phrase(Text), Text).

%!  class_text(+Class, -Text:string) is det.
%
%   All its members: "any colleague", "family", or "anyone in Work".

class_text(Class, Text) :-
    words_text(Class, Words),
    (   is_collective(Class)
    ->  Text = Words
    ;   is_label(Class)
    ->  string_concat("anyone in ", Words, Text)
    ;   string_concat("any ", Words, Text)
    ).

%!  circle_text(+Class, -Text:string) is det.
%
%   As class_text/2, for a class that is known to be of people.

circle_text(Class, Text) :-
    (   once(( is_collective(Class) ; is_person_noun(Class) ))
    ->  class_text(Class, Text)
    ;   words_text(Class, Words),
        string_concat("anyone in ", Words, Text)
    ).

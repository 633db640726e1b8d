:- module(tacit_english,
          [ rule_sentence/2,            % +Rule, -Sentence
            rule_sentence/3,            % +Rule, +Facts, -Sentence
            cuboid_sentence/2,          % +Cuboid, -Sentence
            commented_rule/3,           % +Rule, +Remarks, -Text
            clause_sentence/2,          % +Clause, -Sentence
            class_text/2                % +Class, -Text
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth1/3]).
:- use_module('../knowledge/cuboids', [with_cuboids/2]).
:- use_module('../knowledge/hierarchy', [is_class/1]).
:- use_module('../knowledge/store', [policy_fields/1]).
:- use_module('../language/layout', [clause_text/2, comment_text/2]).
:- use_module('../language/requests', [field_position/2]).
:- use_module('../language/rules', [body_goals/2, clause_kind/2, rule_effect/2, rule_places/4]).
:- use_module(conditions, [conditions_texts/3]).
:- use_module(phrases,
              [ abridged/3, capitalised/2, is_collective/1, listed/3, membership_text/2, name_text/2,
                window_phrase/2, words_text/2
              ]).
:- use_module(ranges, [field_ranges/4]).
:- use_module(whereabouts, [hours_phrase/2, places_phrase/2, region_phrase/2]).

/** <module> Policy rules as English

    ?- rule_sentence((policy(allow, X, see, noor, location, _, C) :-
                          is_a(X, family), inside(C, work), inside(C, hours_1)), S).
    S = "Family can see your location at work, on weekdays from 9:00 to 17:30."

A sentence states every limit of a rule. It is silent on a purpose, a place or a time that is not
limited, but says "anyone" and "anything". Places and hours are those of the cuboids in force, and
"you" are the policy's owner.
*/

%!  commented_rule(+Rule, +Remarks:list, -Text:string) is det.
%
%   Text is Rule under a comment that has a paragraph for each remark.

commented_rule(Rule, Remarks, Text) :-
    maplist(comment_text, Remarks, Comments),
    clause_text(Rule, Code),
    append(Comments, [Code], Lines),
    atomic_list_concat(Lines, '\n', Atom),
    atom_string(Atom, Text).

%!  clause_sentence(+Clause, -Sentence:string) is det.

clause_sentence(Clause, Sentence) :-
    clause_kind(Clause, Kind),
    once(sentence(Kind, Clause, Sentence)).

sentence(rule, Rule, Sentence) :-
    rule_sentence(Rule, Sentence).
sentence(cuboid, Cuboid, Sentence) :-
    cuboid_sentence(Cuboid, Sentence).
sentence(zone, time_zone(Zone), Sentence) :-
    format(string(Sentence), "Times are by the clocks of ~w.", [Zone]).
sentence(owner, policy_owner(Owner), Sentence) :-
    name_text(Owner, Name),
    format(string(Sentence), "You are ~w.", [Name]).
sentence(background, is_a(Member, Class), Sentence) :-
    name_text(Member, Name),
    membership_text(Class, Kind),
    format(string(Sentence), "~w is ~w.", [Name, Kind]).
sentence(background, (Head :- Body), Sentence) :-
    Head =.. [Name, Who],
    var(Who),
    body_goals(Body, [Goal|Goals]),
    conditions_texts([Goal|Goals], scope((Head :- Body), [subject-Who], []), Conditions),
    listed(and, Conditions, Text),
    words_text(Name, Quality),
    format(string(Sentence), "Anyone counts as ~w if ~w.", [Quality, Text]).
sentence(background, Clause, Sentence) :-
    clause_text(Clause, Text),
    normalize_space(string(Sentence), Text).

%!  rule_sentence(+Rule, -Sentence:string) is det.
%!  rule_sentence(+Rule, +Facts:list, -Sentence:string) is det.
%
%   Facts may have cuboids that are not yet in force.

rule_sentence(Rule, Facts, Sentence) :-
    with_cuboids(Facts, rule_sentence(Rule, Sentence)).

rule_sentence(Rule, Sentence) :-
    rule_effect(Rule, Effect),
    rule_places(Rule, Inside, Outside, Unplaced),
    field_ranges(Unplaced, Fields, Ranges, Goals),
    findall(Field-Noun, range_noun(Ranges, Field, Noun), Nouns),
    conditions_texts(Goals, scope(Unplaced, Fields, Nouns), Conditions),
    once(phrase(( statement(Effect, Ranges), limits(Inside), exceptions(Outside), proviso(Conditions) ),
                Words)),
    append(Words, ['.'], Whole),
    atomics_to_string(Whole, Sentence).

range_noun(Ranges, Field, Noun) :-
    nth1(Position, Ranges, all_of([Class|_], _)),
    \+ is_collective(Class),
    \+ ( nth1(Other, Ranges, all_of([Class|_], _)), Other \== Position ),
    field_position(Field, Position),
    words_text(Class, Noun).

statement(Effect, [Subject, Action, Target, Resource, Purpose]) -->
    opening(Effect, Subject), deed(Action, Target, Resource), purpose(Purpose).

opening(allow, Subject) -->
    { subject_text(Subject, _, Opening) },
    [Opening, ' can '].
opening(ask, Subject) -->
    { subject_text(Subject, Text, _) },
    ['You are asked before ', Text, ' can '].
opening(deny, Subject) -->
    { memberchk(Subject, [absent, any, some]) },
    ['Nobody can '].
opening(deny, all_of([Class], Except)) -->
    { \+ is_collective(Class), words_text(Class, Words), except_text(Except, Others) },
    ['No ', Words, Others, ' can '].
opening(deny, Subject) -->
    { subject_text(Subject, _, Opening) },
    [Opening, ' cannot '].

% A sentence that opens with a name keeps its spelling.
subject_text(Range, Text, Opening) :-
    (   Range = names(Names)
    ->  maplist(subject_name, Names, Texts),
        abridged(and, Texts, Text)
    ;   range_text(and, subject, Range, Text)
    ),
    (   ( Range = names(_) ; Range = one_of([name(_)|_], _) )
    ->  Opening = Text
    ;   capitalised(Text, Opening)
    ).

subject_name(Name, Text) :-
    name_text(Name, Spelling),
    (   is_class(Name)
    ->  format(string(Text), "~w (that very name, and not its members)", [Spelling])
    ;   Text = Spelling
    ).

deed(any, Target, any) -->
    { memberchk(Target, [absent, any]) },
    ['do anything'].
deed(Action, Target, Resource) -->
    action(Action), object(Target, Resource).

action(any) --> ['do anything with '].
action(names(Names)) --> { range_text(or, action, names(Names), Text) }, [Text, ' '].
action(Range) --> { range_text(or, action, Range, Text) }, ['do ', Text, ' to '].

object(Target, Resource) -->
    { unstated_target(Target), range_text(or, resource, Resource, Text) },
    [Text].
object(Target, names(Names)) -->
    { owner_text(Target, Whose, _), maplist(words_text, Names, Texts), abridged(or, Texts, Things) },
    [Whose, ' ', Things].
object(Target, Resource) -->
    { (   owner_text(Target, _, Owner) -> true ; range_text(or, target, Target, Owner) ),
      range_text(or, resource, Resource, Things)
    },
    (   { Resource = names(_) } -> ['the '] ; [] ),
    [Things, ' of ', Owner].

% Where nothing else is said to be anybody's, it would only puzzle to say that a thing is anyone's.
unstated_target(absent).
unstated_target(any) :-
    \+ tacit_kb:policy_owner(_),
    field_position(target, Position),
    policy_fields(Tested),
    getbit(Tested, Position - 1) =:= 0.

% As in "your location", and "any photo of yours".
owner_text(names([Owner]), "your", "yours") :-
    tacit_kb:policy_owner(Owner),
    !.
owner_text(names([Owner]), Whose, Whose) :-
    name_text(Owner, Name),
    string_concat(Name, "'s", Whose).
owner_text(same(subject), "their own", "their own").
owner_text(any, "anyone's", "anyone's").

purpose(Range) --> { memberchk(Range, [absent, any, some]) }.
purpose(Range) --> { range_text(or, purpose, Range, Text) }, [' for ', Text].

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
noun_phrase(_, Field, patterns(Patterns), Text) :-
    noun_phrase(or, Field, any, Any),
    abridged(or, Patterns, List),
    format(string(Text), "~w of the form ~w", [Any, List]).
noun_phrase(_, _, same(Field), Text) :-
    string_concat("the ", Field, Text).
noun_phrase(_, Field, Range, Text) :-
    memberchk(Range, [absent, any, some]),
    (   memberchk(Field, [subject, target]) -> Text = "anyone" ; Text = "anything" ).

except_text([], "").
except_text([Item|Items], Text) :-
    maplist(item_text, [Item|Items], Texts),
    abridged(and, Texts, List),
    format(string(Text), " (except ~w)", [List]).

item_text(name(Name), Text) :-
    name_text(Name, Text).
item_text(class(Class), Text) :-
    class_text(Class, Text).

%!  class_text(+Class, -Text:string) is det.
%
%   All its members: "any colleague", or "family".

class_text(Class, Text) :-
    words_text(Class, Words),
    (   is_collective(Class)
    ->  Text = Words
    ;   string_concat("any ", Words, Text)
    ).

limits(Inside) -->
    { findall(Phrase, ( places_phrase(Inside, Phrase) ; hours_phrase(Inside, Phrase) ), Phrases),
      atomic_list_concat(Phrases, ', ', Text)
    },
    (   { Phrases == [] } -> [] ; [' ', Text] ).

exceptions([]) --> [].
exceptions([Name|Names]) -->
    { maplist(region_phrase, [Name|Names], Phrases), listed(or, Phrases, Text) },
    [', except ', Text].

proviso([]) --> [].
proviso([Condition|Conditions]) -->
    { listed(and, [Condition|Conditions], Text) },
    [', if ', Text].

%!  cuboid_sentence(+Cuboid, -Sentence:string) is det.
%
%   Its definition, with the coordinates.

cuboid_sentence(cuboid(Name, Where, When), Sentence) :-
    name_text(Name, Title),
    place_text(Where, Place),
    (   window_phrase(When, Time)
    ->  true
    ;   Time = "at any time"
    ),
    format(string(Sentence), "~w is ~w, ~w.", [Title, Place, Time]).

place_text(anywhere, "anywhere").
place_text(box(South, West, North, East), Text) :-
    format(string(Text), "from latitude ~w to ~w and longitude ~w to ~w", [South, North, West, East]).

:- module(tacit_english,
          [ rule_sentence/2,            % +Rule, -Sentence
            rule_sentence/3,            % +Rule, +Facts, -Sentence
            cuboid_sentence/2,          % +Cuboid, -Sentence
            commented_rule/3,           % +Rule, +Remarks, -Text
            clause_sentence/2,          % +Clause, -Sentence
            right_text/2                % +Right, -Text
          ]).
:- autoload(library(apply), [maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2, nth1/3, select/3]).
:- autoload(library(occurs), [occurrences_of_var/3]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../knowledge/cuboids', [with_cuboids/2]).
:- use_module('../knowledge/hierarchy', [is_class/1]).
:- use_module('../knowledge/store', [policy_fields/1]).
:- use_module('../language/layout', [clause_text/2, comment_text/2]).
:- use_module('../language/refusals', [is_refusal_rule/1]).
:- use_module('../language/requests', [field_position/2]).
:- use_module('../language/rules', [body_goals/2, clause_kind/2, rule_effect/2, rule_places/4]).
:- use_module(cluster, [cluster_text/3, has_namespaces/1, is_cluster_right/1]).
:- use_module(conditions, [attribute_text/4, conditions_texts/3]).
:- use_module(nouns, [except_text/2, range_text/4]).
:- use_module(phrases,
              [ abridged/3, capitalised/2, clauses_text/3, is_collective/1, is_label/1, listed/3,
                membership_text/2, name_text/2, window_phrase/2, words_text/2
              ]).
:- use_module(ranges, [is_absence/2]).
:- use_module(rights, [rule_rights/5]).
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
sentence(background, refused(S, A, T, R, P), Sentence) :-
    rule_sentence(policy(deny, S, A, T, R, P), Sentence).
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
    is_refusal_rule(Rule),
    !,
    Sentence = "Nobody can do what is listed as refused.".
rule_sentence(Rule, Sentence) :-
    rule_effect(Rule, Effect),
    rule_places(Rule, Inside, Outside, Unplaced),
    rule_rights(Unplaced, Domain, Fields, Stated, Tests),
    Stated = [First|_],
    findall(Field-Noun, ( range_noun(First, Field, Noun) ; domain_noun(Domain, Field, Noun) ), Nouns),
    Scope = scope(Unplaced, Fields, Nouns),
    once(namespaces(Domain, Scope, Stated-Tests, Rights-Goals)),
    partition(is_exception, Goals, Negations, Required),
    conditions_texts(Required, Scope, Conditions),
    maplist(exception_text(Scope), Negations, Exceptions),
    statement_text(Effect, Domain, Rights, Statement),
    once(phrase(( limits(Inside), exceptions(Outside), proviso(Conditions), unless(Exceptions) ),
                Limits)),
    (   Limits \== [], Rights = [_, _|_] -> Each = ', in each case' ; Each = '' ),
    append([Statement, Each|Limits], ['.'], Whole),
    atomics_to_string(Whole, Sentence).

is_exception(Goal) :-
    subsumes_term(\+ (_, _), Goal).

exception_text(Scope, \+ Body, Text) :-
    body_goals(Body, Goals),
    conditions_texts(Goals, Scope, Texts),
    listed(and, Texts, Text).

domain_noun(cluster, target, "namespace").

% A test of the namespace is told with the rights, or not at all if they have no namespaces.
namespaces(cluster, scope(_, Fields, _), Rights-Tests, Rights-Goals) :-
    \+ ( member(Right, Rights), has_namespaces(Right) ),
    memberchk(target-Target, Fields),
    select(Test, Tests, Goals),
    is_absence(Test, Target).
namespaces(cluster, Scope, Stated-Tests, Rights-Goals) :-
    Stated = [[_, _, some|_]|_],
    Scope = scope(Rule, Fields, _),
    memberchk(target-Target, Fields),
    (   occurrences_of_var(Target, Rule, 2),
        select(Test, Tests, Goals),
        attribute_text(Test, Scope, Attribute, Value),
        Value == Target
    ->  string_concat("in the namespace that is ", Attribute, Where)
    ;   Where = "in any namespace",
        Goals = Tests
    ),
    findall([S, A, phrase(Where)|Rest], member([S, A, _|Rest], Stated), Rights).
namespaces(_, _, Unchanged, Unchanged).

range_noun(Ranges, Field, Noun) :-
    nth1(Position, Ranges, all_of([Class|_], _)),
    \+ is_collective(Class),
    \+ ( nth1(Other, Ranges, all_of([Class|_], _)), Other \== Position ),
    field_position(Field, Position),
    words_text(Class, Noun).

statement_text(Effect, Domain, Rights, Text) :-
    (   Effect == deny -> Conjunction = or ; Conjunction = and ),
    findall(Subject-Right, ( member(Right, Rights), Right = [Subject|_] ), Pairs),
    group_pairs_by_key(Pairs, Groups),
    findall(Clause,
            ( member(Subject-Own, Groups),
              deeds_text(Domain, Conjunction, Own, Deeds),
              once(phrase(opening(Effect, Subject), Words, [Deeds])),
              atomics_to_string(Words, Clause)
            ),
            Clauses),
    clauses_text(and, Clauses, Text).

%!  right_text(+Right, -Text:string) is det.
%
%   What a right of `rights.pl` lets its subject do, as in "see your location".

right_text(Right, Text) :-
    (   is_cluster_right(Right) -> Domain = cluster ; Domain = general ),
    once(deeds_text(Domain, and, [Right], Text)).

deeds_text(cluster, Conjunction, Rights, Text) :-
    cluster_text(Conjunction, Rights, Text).
deeds_text(general, Conjunction, Rights, Text) :-
    findall(Deed,
            ( member([_, Action, Target, Resource, Purpose, _], Rights),
              once(phrase(( deed(Action, Target, Resource), purpose(Purpose) ), Words)),
              atomics_to_string(Words, Deed)
            ),
            Deeds),
    clauses_text(Conjunction, Deeds, Text).

opening(allow, Subject) -->
    { subject_text(Subject, _, Opening) },
    [Opening, ' can '].
opening(ask, Subject) -->
    { subject_text(Subject, Text, _) },
    ['You are asked before ', Text, ' can '].
opening(deny, Subject) -->
    { memberchk(Subject, [absent, any, some]) },
    ['Nobody can '].
opening(deny, any_but(Except)) -->
    { except_text(Except, Others) },
    ['Nobody', Others, ' can '].
opening(deny, all_of([Class], Except)) -->
    { \+ is_collective(Class), is_label(Class), words_text(Class, Words), except_text(Except, Others) },
    ['Nobody in ', Words, Others, ' can '].
opening(deny, all_of([Class], Except)) -->
    { \+ is_collective(Class), \+ is_label(Class), words_text(Class, Words), except_text(Except, Others) },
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

deed(Action, Target, Resource) -->
    { memberchk(Action-Resource, [any-any, some-some]), memberchk(Target, [absent, Action]) },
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

unless([]) --> [].
unless([Exception|Exceptions]) -->
    { atomic_list_concat([Exception|Exceptions], '; or ', Text) },
    [', unless ', Text].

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

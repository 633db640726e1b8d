:- module(tacit_access_text,
          [ changes_scope/3,            % +Changes, +Side, -Where
            access_phrase/3             % +Where, +Spans, -Text
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../knowledge/dates', [rule_dates/3]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/regions', [fewest_windows/2, spans_week/2, week_hours/2]).
:- use_module('../language/rules',
              [clause_kind/2, rule_cuboid/2, rule_effect/2, rule_parts/5, rule_places/4]).
:- use_module(edits, [as_changed/2]).
:- use_module(phrases, [listed/3, week_phrase/2]).
:- use_module(whereabouts, [places_phrase/2]).

/** <module> Where and when people gain or lose by a change

The hours are exact. The places are a bound: nobody gains or loses anywhere else.
*/

%!  changes_scope(+Changes:list, +Side:oneof([gains, losses]), -Where:string) is det.
%
%   Where are the places to which that Side of the impact is confined, and says if it is confined to
%   some dates. It is empty if the policy is about neither, or if Changes are not about rules.

changes_scope(Changes, Side, Where) :-
    memberchk(Side-Opening-Closing, [gains-allow-deny, losses-deny-allow]),
    changes_places(Changes, Opening, Closing, Places),
    (   \+ is_on_some_dates(Changes, [after-Opening, before-Closing])
    ->  Where = Places
    ;   Places == ""
    ->  Where = "on some dates"
    ;   string_concat("on some dates, ", Places, Where)
    ).

% Causes are the sides and effects of the rules by which access may move in that direction.
is_on_some_dates(Changes, Causes) :-
    once(( changed_rule(Changes, _, Dated), rule_dates(Dated, [_|_], _) )),
    \+ ( member(Change, Changes), change_clause(Change, _, Clause), clause_kind(Clause, background) ),
    forall(( member(Change, Changes),
             \+ moves_dates(Change),
             member(Side-Effect, Causes),
             changed_rule([Change], Side, Rule),
             rule_effect(Rule, Effect)
           ),
           rule_dates(Rule, [_|_], _)).

moves_dates(replace(Old, New)) :-
    maplist(undated_parts, [Old, New], [Before, After]),
    Before =@= After.

undated_parts(Rule, parts(Effect, Fields, Context, Goals)) :-
    rule_dates(Rule, _, Undated),
    rule_parts(Undated, Effect, Fields, Context, Goals).

changes_places(Changes, Opening, Closing, Where) :-
    rule_areas(Changes, before, Closing, Removed),
    as_changed(Changes, ( rule_areas(Changes, after, Opening, Added),
                          rule_areas(Changes, after, Closing, Kept)
                        )),
    (   \+ as_changed(Changes, once(( tacit_kb:cuboid(_, box(_, _, _, _), _) ; tacit_kb:policy_owner(_) )))
    ->  Where = ""
    ;   forall(member(Change, Changes), moves_edges(Change))
    ->  Where = "only where the edge has moved"
    ;   Kept \== [], Kept \== Removed, Removed \== [], \+ memberchk("anywhere"-_, Added)
    ->  Where = "in some places"
    ;   append(Added, Removed, Areas),
        findall(Phrase, member(Phrase-_, Areas), Found),
        list_to_set(Found, Phrases),
        (   memberchk("anywhere", Phrases)
        ->  Where = "anywhere"
        ;   Phrases == []
        ->  Where = ""
        ;   listed(or, Phrases, Where)
        )
    ).

moves_edges(replace(cuboid(_, box(_, _, _, _), When), cuboid(_, box(_, _, _, _), When))).

% A phrase and the boxes for each rule with that Effect which Changes write, or whose cuboids they do.
rule_areas(Changes, Side, Effect, Areas) :-
    findall(Phrase-(In-Out),
            ( changed_rule(Changes, Side, Rule),
              rule_effect(Rule, Effect),
              rule_places(Rule, Inside, Outside, _),
              (   places_phrase(Inside, Phrase) -> true ; Phrase = "anywhere" ),
              maplist(boxes, [Inside, Outside], [In, Out])
            ),
            Found),
    sort(Found, Areas).

changed_rule(Changes, Side, Rule) :-
    member(Change, Changes),
    change_clause(Change, Side, Clause),
    (   clause_kind(Clause, rule)
    ->  Rule = Clause
    ;   Change = replace(cuboid(Name, _, _), _),
        rule_in_force(_, Rule),
        once(rule_cuboid(Rule, Name))
    ).

boxes(Names, Boxes) :-
    findall(Box, ( member(Name, Names), tacit_kb:cuboid(Name, Box, _), Box \== anywhere ), Boxes).

%!  access_phrase(+Where:string, +Spans:list(pair), -Text:string) is semidet.
%
%   Where and when someone gains or loses. Fails if there is nothing to say of either.

access_phrase(Where, Spans, Text) :-
    spans_week(Spans, Week),
    fewest_windows(Week, Windows),
    (   Windows = [_, _, _, _|_]
    ->  week_hours(Week, Hours),
        format(string(When), "for ~w hours a week", [Hours])
    ;   Week =:= 0
    ->  When = "for requests that give no time"
    ;   week_phrase(Week, When)
    ->  true
    ;   Where \== "",
        When = "at any time"
    ),
    (   Where == ""
    ->  Text = When
    ;   format(string(Text), "~w, ~w", [Where, When])
    ).

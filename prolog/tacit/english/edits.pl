:- module(tacit_edits,
          [ changes_summary/2,          % +Changes, -Summary
            caveat_sentence/2           % +Caveat, -Sentence
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2, nth1/3]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../language/layout', [clock_text/2, goal_text/3]).
:- use_module('../language/regions', [edge_shift/5]).
:- use_module('../language/rules', [clause_kind/2, clause_parts/3]).
:- use_module(english, [clause_sentence/2, with_article/2]).
:- use_module(phrases, [listed/3]).

/** <module> Changes of a policy in English
*/

%!  changes_summary(+Changes:list, -Summary:string) is det.
%
%   Summary is one line that says what Changes do. Their new cuboids must already have names.

changes_summary(Changes, Summary) :-
    (   member(Change, Changes),
        \+ is_incidental(Change)
    ->  true
    ;   Changes = [Change|_]
    ),
    once(summary(Change, Format-Arguments)),
    format(string(Summary), Format, Arguments).

is_incidental(add(cuboid(_, _, _))).
is_incidental(add(time_zone(_))).
is_incidental(delete(cuboid(_, _, _))).

summary(add(is_a(Member, Class)), "Is ~q ~w?"-[Member, Kind]) :-
    with_article(Class, Kind).
summary(add(Fact), "Is it true that ~w?"-[Text]) :-
    clause_kind(Fact, background),
    clause_parts(Fact, Head, []),
    goal_text([], Head, Text).
summary(replace(cuboid(Name, Where0, When0), cuboid(Name, Where, When)), "Change ~q: ~w."-[Name, Text]) :-
    findall(Move, ( place_move(Where0, Where, Move) ; time_move(When0, When, Move) ), Moves),
    listed(and, Moves, Text).
summary(Change, "~w: ~w"-[Verb, Sentence]) :-
    (   change_clause(Change, after, Clause)
    ->  true
    ;   arg(1, Change, Clause)
    ),
    clause_kind(Clause, Kind),
    verb(Change, Kind, Verb),
    clause_sentence(Clause, Sentence).

verb(add(_), rule, "Add a rule").
verb(add(_), background, "Define").
verb(add(_), _, "Add").
verb(delete(_), rule, "Delete a rule").
verb(delete(_), _, "Delete").
verb(replace(_, _), rule, "Change a rule to").
verb(replace(_, _), _, "Change to").

place_move(Old, New, Text) :-
    Old \== New,
    (   compound(Old), compound(New)
    ->  edge_shift(Old, New, Side, Metres, Direction),
        format(string(Text), "move its ~w edge ~D m ~w", [Side, Metres, Direction])
    ;   New == anywhere
    ->  Text = "let it be anywhere"
    ;   Text = "give it a box"
    ).

time_move(Old, New, Text) :-
    Old \== New,
    (   compound(Old), compound(New)
    ->  nth1(Position, ["hold on", "start at", "end at"], Verb),
        arg(Position, Old, From),
        arg(Position, New, To),
        From \== To,
        maplist(window_text, [From, To], [Was, Is]),
        format(string(Text), "~w ~w instead of ~w", [Verb, Is, Was])
    ;   New == always
    ->  Text = "let it be at any time"
    ;   Text = "give it hours"
    ).

window_text(Part, Text) :-
    (   is_list(Part)
    ->  atomic_list_concat(Part, ', ', Text)
    ;   clock_text(Part, Text)
    ).

%!  caveat_sentence(+Caveat:pair, -Sentence:string) is det.

caveat_sentence(Location-Cause, Sentence) :-
    (   Location = suggestion:_
    ->  Rule = "The new rule"
    ;   format(string(Rule), "The rule at ~w", [Location])
    ),
    format(string(Sentence), "Others may gain or lose too. ~w cannot be analysed, because of ~w.",
           [Rule, Cause]).

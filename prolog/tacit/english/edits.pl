:- module(tacit_edits,
          [ changes_summary/2,          % +Changes, -Summary
            edits_summary/2,            % +Changes, -Summary
            cuboid_moves/3,             % +Old, +New, -Text
            as_changed/2,               % +Changes, :Goal
            caveat_sentence/2,          % +Caveat, -Sentence
            freeing_sentence/3,         % +Subjects, +Rule, -Sentence
            weakening_summary/3         % +Subjects, +Own, -Summary
          ]).
:- autoload(library(apply), [exclude/3, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2, nth1/3]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../knowledge/cuboids', [generated_name/1, with_cuboids/2]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/closures', [is_closure_clause/1]).
:- use_module('../language/layout', [clock_text/2, goal_text/3]).
:- use_module('../language/refusals', [is_refusal_rule/1]).
:- use_module('../language/regions', [edge_shift/5]).
:- use_module('../language/rules', [clause_kind/2, clause_parts/3, is_pause/1, renamed_cuboid/4, rule_cuboid/2]).
:- use_module(english, [clause_sentence/2]).
:- use_module(phrases,
              [ abridged/3, counted/3, days_phrase/2, listed/3, membership_text/2, name_text/2,
                subjects_text/2, words_text/2
              ]).
:- use_module(whereabouts, [cuboid_title/2, size_text/2]).

/** <module> Changes of a policy in English

The new cuboids of the changes must already have names.
*/

%!  changes_summary(+Changes:list, -Summary:string) is det.
%!  edits_summary(+Changes:list, -Summary:string) is det.
%
%   Summary is one line that says what Changes do. A suggestion asks whether a fact is true, where
%   the owner's own edit states it.

changes_summary(Changes, Summary) :-
    (   Changes = [Change],
        question(Change, Format-Arguments)
    ->  format(string(Summary), Format, Arguments)
    ;   edits_summary(Changes, Summary)
    ).

question(add(is_a(Member, Class)), "Is ~w ~w?"-[Name, Kind]) :-
    name_text(Member, Name),
    membership_text(Class, Kind).
question(add(Fact), "Is it true that ~w?"-[Text]) :-
    clause_kind(Fact, background),
    clause_parts(Fact, Head, []),
    goal_text([], Head, Text).

edits_summary(Changes, Summary) :-
    exclude(is_incidental(Changes), Changes, Main),
    (   Main == [] -> Each = Changes ; Each = Main ),
    by_class(Each, Told),
    (   length(First, 4), append(First, [Next|Rest], Told)
    ->  length([Next|Rest], Count),
        counted(Count, 'more change', More),
        format(string(Last), "And ~w.", [More]),
        Tail = [Last]
    ;   First-Tail = Told-[]
    ),
    maplist(change_sentence(Changes), First, Sentences),
    append(Sentences, Tail, All),
    atomic_list_concat(All, ' ', Line),
    atom_string(Line, Summary).

% Those who join or leave one class are told together, and so are refusals.
by_class([], []).
by_class([Change|Changes], [Told|Rest]) :-
    (   member(Like-Told, [ add(is_a(Member, Class))-join(Members, Class),
                            delete(is_a(Member, Class))-leave(Members, Class)
                          ]),
        subsumes_term(Like, Change)
    ->  arg(1, Change, is_a(_, Class)),
        partition(subsumes_term(Like), [Change|Changes], Alike, Others),
        findall(Member, member(Like, Alike), Members)
    ;   Change = add(refused(_, _, _, _, _))
    ->  partition(subsumes_term(add(refused(_, _, _, _, _))), [Change|Changes], Refusals, Others),
        Told = refusals(Refusals)
    ;   Told-Others = Change-Changes
    ),
    by_class(Others, Rest).

% The sentence of a rule tells of its cuboids and closures. One that only follows a new name says nothing
% new.
is_incidental(Changes, add(time_zone(_))) :-
    \+ memberchk(add(policy_owner(_)), Changes).
is_incidental(_, add(is_a(_, contact))).
is_incidental(_, delete(is_a(_, contact))).
is_incidental(Changes, Change) :-
    arg(1, Change, empty_class(Class)),
    once(( member(Other, Changes), arg(1, Other, is_a(_, Class)) )).
is_incidental(_, add(cuboid(_, _, _))).
is_incidental(_, delete(cuboid(_, _, _))).
is_incidental(_, add(Clause)) :-
    is_closure_clause(Clause).
is_incidental(_, add(Clause)) :-
    is_refusal_rule(Clause).
is_incidental(Changes, replace(Old, New)) :-
    clause_kind(Old, rule),
    member(replace(cuboid(Was, _, _), cuboid(Name, _, _)), Changes),
    renamed_cuboid(Was, Name, Old, Renamed),
    Renamed =@= New.

change_sentence(Changes, Change, Sentence) :-
    (   Change = delete(_)
    ->  once(summary(Change, Format-Arguments))
    ;   as_changed(Changes, summary(Change, Format-Arguments))
    ),
    format(string(Sentence), Format, Arguments).

%!  as_changed(+Changes:list, :Goal) is semidet.
%
%   Calls Goal once, with the cuboids that Changes write.

:- meta_predicate as_changed(+, 0).

as_changed(Changes, Goal) :-
    findall(Clause, ( member(Change, Changes), change_clause(Change, after, Clause) ), Clauses),
    with_cuboids(Clauses, Goal).

summary(add(Rule), "Pause sharing."-[]) :-
    is_pause(Rule).
summary(delete(Rule), "Resume sharing."-[]) :-
    is_pause(Rule).
summary(join(Members, Class), "Add ~w to ~w."-[Names, Words]) :-
    members_text(Members, Class, Names, Words).
summary(add(empty_class(Class)), "Make the circle ~w."-[Words]) :-
    words_text(Class, Words).
summary(delete(empty_class(Class)), "Delete the circle ~w."-[Words]) :-
    words_text(Class, Words).
summary(leave(Members, Class), "Take ~w out of ~w."-[Names, Words]) :-
    members_text(Members, Class, Names, Words).
summary(refusals(Refusals), "Keep ~w that this would override."-[Denials]) :-
    length(Refusals, Count),
    counted(Count, denial, Denials).
summary(replace(Old, New), Summary) :-
    Old = cuboid(Was, _, _),
    New = cuboid(Name, _, _),
    cuboid_moves(Old, New, Moves),
    (   generated_name(Name), rule_in_force(_, Rule), rule_cuboid(Rule, Name)
    ->  clause_sentence(Rule, Sentence),
        Summary = "Change a rule (~w) to: ~w"-[Moves, Sentence]
    ;   cuboid_title(Was, Title),
        Summary = "Change ~w: ~w."-[Title, Moves]
    ).
summary(add(cuboid(Name, Box, always)), "Name a place: ~w, ~w."-[Title, Size]) :-
    Box \== anywhere,
    cuboid_title(Name, Title),
    size_text(Box, Size).
summary(delete(cuboid(Name, _, _)), "Delete ~w."-[Title]) :-
    cuboid_title(Name, Title).
summary(Change, "~w~w"-[Lead, Sentence]) :-
    (   change_clause(Change, after, Clause)
    ->  true
    ;   arg(1, Change, Clause)
    ),
    clause_kind(Clause, Kind),
    lead(Change, Kind, Lead),
    clause_sentence(Clause, Sentence).

members_text(Members, Class, Names, Words) :-
    maplist(name_text, Members, Texts),
    abridged(and, Texts, Names),
    words_text(Class, Words).

lead(add(_), rule, "Add a rule: ").
lead(add((_ :- _)), background, "Define: ").
lead(add(_), _, "").
lead(delete(_), rule, "Delete a rule: ").
lead(delete(_), _, "No longer so: ").
lead(replace(_, _), rule, "Change a rule to: ").
lead(replace(_, _), _, "").

%!  cuboid_moves(+Old, +New, -Text:string) is semidet.
%
%   As in "move its north edge 40 m north and end at 17:30 instead of 17:00". Fails if they are alike.

cuboid_moves(cuboid(Was, Where0, When0), cuboid(Name, Where, When), Text) :-
    findall(Move,
            ( new_name(Was, Name, Move) ; place_move(Where0, Where, Move) ; time_move(When0, When, Move) ),
            Moves),
    listed(and, Moves, Text).

new_name(Was, Name, Text) :-
    Was \== Name,
    cuboid_title(Name, Title),
    string_concat("call it ", Title, Text).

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
    ->  nth1(Position, ["hold", "start at", "end at"], Verb),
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
    ->  days_phrase(Part, Text)
    ;   clock_text(Part, Text)
    ).

%!  weakening_summary(+Subjects:list, +Own:string, -Summary:string) is det.
%!  freeing_sentence(+Subjects:list, +Rule, -Sentence:string) is det.
%
%   That a deny rule would no longer hold some Subjects back is said before all else.

weakening_summary([], Summary, Summary).
weakening_summary([Subject|Subjects], Own, Summary) :-
    subjects_text([Subject|Subjects], Who),
    format(string(Summary), "Weaken a deny rule for ~w. ~w", [Who, Own]).

freeing_sentence(Subjects, Rule, Sentence) :-
    (   memberchk('$anyone', Subjects) -> Who = "everyone" ; subjects_text(Subjects, Who) ),
    clause_sentence(Rule, Denial),
    format(string(Sentence), "It weakens a deny rule for ~w: ~w", [Who, Denial]).

%!  caveat_sentence(+Caveat, -Sentence:string) is det.

caveat_sentence(zone, "The hours of every rule move with the clocks, so people may gain and lose.").
caveat_sentence(Location-Cause, Sentence) :-
    (   Location = suggestion:_
    ->  Rule = "The new rule"
    ;   format(string(Rule), "The rule at ~w", [Location])
    ),
    (   Cause == shapes
    ->  Why = "also concerns strangers whose names fit it"
    ;   string_concat("cannot be analysed, because of ", Cause, Why)
    ),
    format(string(Sentence), "Others may gain or lose too. ~w ~w.", [Rule, Why]).

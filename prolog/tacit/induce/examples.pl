:- module(tacit_examples,
          [ labelled_items/4,           % +File, +Module, -Labelled, -Program
            labelled_examples/4,        % +Module, +Sign, +Labelled, -Examples
            example_goals/2,            % +Program, -Goals
            class_negatives/3           % +Position, +Positives, -Negatives
          ]).
:- autoload(library(apply), [maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2, nth1/4]).
:- autoload(library(ordsets), [ord_subtract/3]).
:- use_module('../language/diagnostics', [problem/3]).
:- use_module('../language/native', [unpack/2]).
:- use_module(background, [background_answers/4]).
:- use_module(notes, [checking_at/2, note_weight/4, origin_location/2]).
:- use_module(program, [example_item/3, only_facts/2, program_items/3]).

/** <module> Examples that are not plain facts

Popper writes them as `pos(Atom)` and `neg(Atom)`, and may give them by rules. A second argument is
a weight. Aleph may leave the negatives of a classification unsaid.
*/

%!  labelled_items(+File, +Module, -Labelled:list, -Program:list) is det.
%
%   Labelled holds the clauses of File for `pos/1` and `neg/1`. If some are rules, Program holds
%   them, under names that the background cannot have, with the rest of the file.

labelled_items(File, Module, Labelled, Program) :-
    program_items(File, Module, Items),
    (   member(rule(Indicator, (_ :- Body), _), Items),
        Body \== true,
        label(Indicator)
    ->  partition(is_labelled, Items, Labelled, Others),
        forall(member(rule(_/2, _, Place), Labelled),
               checking_at(Place, problem(_, "an example with a weight must be a fact", ""))),
        findall(Rule, ( member(Item, Labelled), renamed_rule(Item, Rule) ), Rules),
        append(Others, Rules, Program)
    ;   only_facts(Items, Labelled),
        Program = [],
        forall(( member(fact(Stray, _, Origin), Labelled), \+ label(Stray) ),
               checking_at(Origin, problem(_, "an example is written as pos(Atom) or neg(Atom)", "")))
    ).

label(pos/1).
label(neg/1).
label(pos/2).
label(neg/2).

is_labelled(Item) :-
    Item =.. [_, Indicator, _, _],
    label(Indicator).

renamed_rule(rule(Sign/1, (Head :- Body), Place), rule(Name/1, (Goal :- Body), Place)) :-
    arg(1, Head, Atom),
    rule_goal(Sign, Atom, Goal),
    functor(Goal, Name, 1).

rule_goal(pos, Atom, '$pos'(Atom)).
rule_goal(neg, Atom, '$neg'(Atom)).

%!  example_goals(+Program:list, -Goals:list) is det.
%
%   Goals are those that labelled_examples/4 calls.

example_goals(Program, Goals) :-
    findall(Goal, ( rule_goal(_, _, Goal), memberchk(rule(_, (Goal :- _), _), Program) ), Found),
    maplist(most_general, Found, Goals).

most_general(Goal, General) :-
    functor(Goal, Name, Arity),
    functor(General, Name, Arity).

%!  labelled_examples(+Module, +Sign, +Labelled:list, -Examples:list) is det.
%
%   Examples holds a `fact` item for each atom that is `pos` or `neg`. Rules are run in Module.

labelled_examples(Module, Sign, Labelled, Examples) :-
    findall(Example,
            ( labelled_facts(Module, Sign, Labelled, Origin, Facts),
              origin_location(Origin, Location),
              member(Fact, Facts),
              arg(1, Fact, Atom),
              example_item(Location, Atom, Example),
              forall(arg(2, Fact, Weight), note_weight(Location, Sign, Atom, Weight))
            ),
            Examples).

labelled_facts(_, Sign, Labelled, Origin, Facts) :-
    member(fact(Sign/_, Held, Origin), Labelled),
    unpack([Held], Facts).
labelled_facts(Module, Sign, Labelled, Origin, Facts) :-
    memberchk(rule(Sign/1, _, Origin), Labelled),
    rule_goal(Sign, _, Goal),
    background_answers(Module:Goal, 1_000_000, Outcome, Facts),
    (   Outcome =.. [_, Why]
    ->  checking_at(Origin, problem(_, "the rules for ~w/1 fault: ~w"-[Sign, Why], ""))
    ;   ground(Facts)
    ->  true
    ;   checking_at(Origin, problem(_, "the rules for ~w/1 give an example with variables"-[Sign], ""))
    ).

%!  class_negatives(+Position, +Positives:list, -Negatives:list) is semidet.
%
%   The argument at Position is a class, so each positive is false with any other class in its
%   place. Fails if there are too many values for them to be classes.

class_negatives(Position, Positives, Negatives) :-
    findall(Held, member(fact(_, Held, _), Positives), Items),
    unpack(Items, Unsorted),
    sort(Unsorted, Atoms),
    findall(Name/Arity-Class,
            ( member(Atom, Atoms), compound(Atom), arg(Position, Atom, Class),
              functor(Atom, Name, Arity)
            ),
            Seen),
    sort(Seen, Classes),
    length(Classes, Count),
    Count =< 100,
    findall(Other, ( member(Atom, Atoms), reclassified(Position, Classes, Atom, Other) ), All),
    sort(All, Distinct),
    ord_subtract(Distinct, Atoms, False),
    maplist(example_item(nowhere), False, Negatives).

reclassified(Position, Classes, Atom, Other) :-
    Atom =.. [Name|Arguments],
    length(Arguments, Arity),
    nth1(Position, Arguments, _, Rest),
    member(Name/Arity-Class, Classes),
    nth1(Position, Changed, Class, Rest),
    Other =.. [Name|Changed].

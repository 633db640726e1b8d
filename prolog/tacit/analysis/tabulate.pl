:- module(tacit_tabulate,
          [ closed_truth/2,             % +Goal, -Truth
            possible_members/3,         % +Universe, +Class, -Names
            test_rows/5,                % +Universe, +Mode, +Field, +Test, -Names
            join_rows/6                 % +Universe, +Modes, +Left, +Right, -LeftRows, -RightRows
          ]).
:- autoload(library(apply), [include/3]).
:- autoload(library(lists), [member/2, nth1/3]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(ordsets), [ord_add_element/3]).
:- autoload(library(pairs), [pairs_values/2]).
:- autoload(library(terms), [mapsubterms/3]).
:- use_module('../decide/conditions', [goals/2]).
:- use_module('../decide/decide', [careful_outcome/3, goal_outcome/3]).
:- use_module('../decide/doubt', [prove/3, unknown_parts/2]).
:- use_module('../decide/guards', [fault_text/2, inference_limit/1, interpreted/3, limited/3, with_memory_limit/1]).
:- use_module('../decide/relaxed', [candidates/3, stored/1]).
:- use_module('../knowledge/hierarchy', [is_a/2]).
:- use_module('../knowledge/spellings', [is_wayward/1, loosely_is_a/2, marked/3, misread/2, unmarked/2, watch/3]).
:- use_module('../language/names', [nameable/1]).
:- use_module('../language/rules', [mentions/2]).
:- use_module(formula, [refuse/2]).
:- use_module(universe,
              [alike_names/3, class_names/1, missing/1, universe_names/2, wayward_names/2]).

/** <module> Running a condition for every name

A table is the ordered rows for which a goal is true or, in the mode `maybe`, not false. A test's row
is a name, and a side's is `Name-Key`. The goals are run just as deciding runs them, so whatever
reads the tables inherits its doubts. The rows that compiled code may misread are interpreted.

A goal that throws or reaches a limit raises `tacit_fault(Bindings, Text)`, where Bindings pair
fields with the names that made it do so.
*/

%!  closed_truth(+Goal, -Truth) is det.

closed_truth(Goal, Truth) :-
    watch(maybe, Goal, _),
    with_memory_limit(careful_truth([], Goal, Truth)).

%!  possible_members(+Universe, +Class, -Names:ordset) is det.
%
%   The values of which is_a/2 is not false.

possible_members(Universe, Class, Names) :-
    watch(maybe, is_a(_, Class), _),
    findall(Member, ( is_a(Member, Class) ; loosely_is_a(Member, Class) ), Members),
    near_values(Universe, watch(never, false), none, [Members], Given),
    missing(Missing),
    ord_add_element(Given, Missing, Names).

%!  test_rows(+Universe, +Mode, +Field, +Test, -Names:ordset) is det.

test_rows(Universe, Mode, Field, X^Goal, Names) :-
    watch(Mode, Goal, Watch),
    tabulated(Mode, Name, Truth,
              (   \+ misread(Watch, []),
                  test_row(Universe, Mode, Field, X, Goal, Truth),
                  Name = X,
                  \+ misread(Watch, [Field-Name])
              ;   misread_name(Universe, Watch, Field, X^Goal, Name),
                  marked(Field, Name, X),
                  careful_truth([Field-Name], Goal, Truth)
              ),
              Names).

% Only a name that is like one for which Goal may hold can make it doubtful.
misread_name(Universe, Watch, Field, X^Goal, Name) :-
    (   Watch = watch(never, _)
    ->  Field == subject,
        class_names(Names)
    ;   (   \+ misread(Watch, []),
            candidates(X, Goal, Values)
        ->  near_values(Universe, Watch, Field, [Values], Given)
        ;   universe_names(Universe, Given)
        ),
        missing(Missing),
        Names = [Missing|Given]
    ),
    member(Name, Names),
    misread(Watch, [Field-Name]).

test_row(Universe, _, Field, X, Goal, Truth) :-
    (   stored(Goal)
    ->  tacit_kb:Goal,
        nameable(X),
        Truth = true
    ;   generates(X, Goal),
        compiled(findall(X, Goal, Passed), Goal)
    ->  member(X, Passed),
        nameable(X),
        Truth = true
    ;   values(Universe, X, Goal, Names),
        (   compiled(findall(X, ( lists:member(X, Names), \+ \+ Goal ), Passed), Goal)
        ->  member(X, Passed),
            Truth = true
        ;   member(X, Names),
            truth([Field-X], Goal, Truth)
        )
    ).
test_row(_, Mode, Field, X, Goal, Truth) :-
    \+ ( Mode == sure, generates(X, Goal) ),
    missing(X),
    truth([Field-X], Goal, Truth).

% Goal starts by looking X up, so it may as well find X for itself.
generates(X, Goal) :-
    goals(Goal, [First|_]),
    stored(First),
    mentions(First, X).

values(Universe, X, Goal, Names) :-
    (   candidates(X, Goal, Values)
    ->  include(nameable, Values, Names)
    ;   universe_names(Universe, Names)
    ).

%!  join_rows(+Universe, +Modes:pair, +Left:pair, +Right:pair, -LeftRows, -RightRows) is det.
%
%   Each of Left and Right is `Field-Side`. A key that is unknown is a key like any other.

join_rows(Universe, LeftMode-RightMode, F-Left, G-side(Y, Key, Goal), LeftRows, RightRows) :-
    watch(LeftMode, Left, LeftWatch),
    watch(RightMode, Goal, Watch),
    tabulated(LeftMode, X-Own, Truth, watched_left_row(LeftWatch, Left, Universe, F, X, Own, Truth), LeftRows),
    pairs_values(LeftRows, Found),
    sort(Found, Keys),
    (   Left == self
    ->  Bindings-Holder = [F-Key, G-Y]-F
    ;   Bindings-Holder = [G-Y]-key
    ),
    tabulated(RightMode, Name-Held, Truth,
              (   right_row(Universe, Keys, Bindings, Y, Key, Goal, Truth),
                  Name-Held = Y-Key,
                  \+ misread_pair(Watch, Holder-Held, G-Name)
              ;   Watch \== watch(never, false),
                  member(Held, Keys),
                  partner(Universe, Watch, Holder-Held, G-side(Y, Key, Goal), Name),
                  misread_pair(Watch, Holder-Held, G-Name),
                  marked(G, Name, Y),
                  (   Left == self -> marked(F, Held, Key) ; Key = Held ),
                  careful_truth([G-Name], Goal, Truth)
              ),
              RightRows).

misread_pair(Watch, Holder-Key, Value) :-
    Watch \== watch(never, false),
    findall(Holder-Part, ( sub_term(Part, Key), atomic(Part) ), Parts),
    misread(Watch, [Value|Parts]).

% Each value for which Goal may not be false with the key Held, however the names are spelt.
partner(Universe, Watch, Holder-Held, Field-side(Y, Key, Goal), Name) :-
    (   \+ is_wayward(Held),
        \+ misread(watch(never, true), [Holder-Held]),
        ( stored(Goal), atomic(Held) ; \+ misread(Watch, []) ),
        alike_names(Universe, Held, Spellings),
        findall(Values, ( member(Key, Spellings), once(( candidates(Y, Goal, Values) ; Values = all )) ), Lists),
        \+ memberchk(all, Lists)
    ->  near_values(Universe, Watch, Field, [[Held]|Lists], Names)
    ;   universe_names(Universe, Names)
    ),
    ( missing(Name) ; member(Name, Names), nameable(Name) ).

near_values(Universe, Watch, Field, Lists, Names) :-
    findall(Name, ( near_value(Universe, Watch, Field, Lists, Name), nameable(Name) ), Found),
    sort(Found, Names).

near_value(Universe, _, _, Lists, Name) :-
    (   member(Values, Lists), member(Value, Values), alike_names(Universe, Value, Names)
    ;   wayward_names(Universe, Names)
    ),
    member(Name, Names).
near_value(_, watch(_, true), subject, _, Name) :-
    class_names(Names),
    member(Name, Names).

watched_left_row(Watch, Left, Universe, Field, X, Key, Truth) :-
    left_row(Left, Universe, Field, X, Key, Truth),
    \+ ( Left \== self, misread(Watch, [Field-X]) ).
watched_left_row(Watch, side(Marked, Key0, Goal), Universe, Field, X, Key, Truth) :-
    misread_name(Universe, Watch, Field, Marked^Goal, X),
    marked(Field, X, Marked),
    careful_answers([Field-X], Key0, Goal, Answers),
    member(Answer-Truth, Answers),
    unmarked(Answer, Plain),
    settled_key(Plain, Key).

left_row(self, Universe, _, X, Key, true) :-
    (   missing(X),
        Key = '$unknown'(key)
    ;   universe_names(Universe, Names),
        member(X, Names),
        Key = X
    ).
left_row(side(X0, Key0, Goal), Universe, Field, X, Key, Truth) :-
    (   stored(Goal)
    ->  stored_row(X0, Goal, X, Truth),
        Key = Key0
    ;   (   missing(X)
        ;   values(Universe, X0, Goal, Names),
            member(X, Names)
        ),
        X0 = X,
        answers([Field-X], Key0, Goal, Answers),
        member(Answer-Truth, Answers),
        settled_key(Answer, Key)
    ).

stored_row(Variable, Goal, Name, Truth) :-
    tacit_kb:Goal,
    (   nameable(Variable),
        Name = Variable,
        Truth = true
    ;   missing(Name),
        Truth = unknown
    ).

% The unknowns of a key are numbered in order, so that it has one spelling.
settled_key(Answer, Key) :-
    (   atomic(Answer)
    ->  Key = Answer
    ;   Answer = '$unknown'(_)
    ->  Key = '$unknown'(key)
    ;   ground(Answer)
    ->  unknown_parts(Answer, Parts),
        mapsubterms(renamed(Parts), Answer, Key)
    ;   refuse("it leaves a variable unbound between one field and another", [])
    ).

renamed(Parts, '$unknown'(Part), '$unknown'(key(Number))) :-
    once(nth1(Number, Parts, Part)).

right_row(Universe, Keys, Bindings, Y, Key, Goal, Truth) :-
    (   stored(Goal),
        (   var(Key)
        ;   unknown_parts(Keys, [])
        )
    ->  (   memberchk('$unknown'(key), Keys)
        ->  Unknown = true
        ;   Unknown = false
        ),
        copy_term(Y-Key-Goal, Name-Found-Fact),
        stored_row(Name, Fact, Y, Sure),
        (   Key = Found,
            Truth = Sure
        ;   Unknown == true,
            Key = '$unknown'(key),
            Truth = unknown
        )
    ;   member(Key, Keys),
        (   missing(Y)
        ;   values(Universe, Y, Goal, Names),
            member(Y, Names)
        ),
        truth(Bindings, Goal, Truth)
    ).

tabulated(Mode, Row, Truth, Goal, Rows) :-
    with_memory_limit(call_with_inference_limit(findall(Row, ( Goal, counts(Truth, Mode) ), Found),
                                                50_000_000, Result)),
    (   Result == inference_limit_exceeded
    ->  refuse("trying it on every name takes too long", [])
    ;   sort(Found, Rows)
    ).

counts(true, _).
counts(unknown, maybe).

truth(Bindings, Goal, Truth) :-
    inference_limit(Limit),
    goal_outcome(Goal, Limit, Outcome),
    faultless(Bindings, Outcome),
    Truth = Outcome.

careful_truth(Bindings, Goal, Truth) :-
    inference_limit(Limit),
    careful_outcome(Goal, Limit, Outcome),
    faultless(Bindings, Outcome),
    Truth = Outcome.

answers(Bindings, Key, Goal, Answers) :-
    (   compiled(findall(Key-true, Goal, Answers), Goal)
    ->  true
    ;   careful_answers(Bindings, Key, Goal, Answers)
    ).

careful_answers(Bindings, Key, Goal, Answers) :-
    inference_limit(Limit),
    interpreted(findall(Key-Truth, prove(Goal, Truth, _), Answers), Limit, Outcome),
    faultless(Bindings, Outcome),
    (   Outcome == true
    ->  true
    ;   refuse("a cut in it depends on a field that is left out", [])
    ).

% Run, which collects the answers to Goal, meets neither doubt nor a fault.
compiled(Run, Goal) :-
    unknown_parts(Goal, []),
    inference_limit(Limit),
    limited(tacit_kb:Run, Limit, Outcome),
    Outcome == true.

faultless(Bindings, Outcome) :-
    (   Outcome = fault(Fault)
    ->  fault_text(Fault, Text),
        throw(tacit_fault(Bindings, Text))
    ;   true
    ).

:- module(tacit_ranking,
          [ ranked/3                    % +Errors, +Candidates, -Ranked
          ]).
:- autoload(library(apply), [convlist/3, foldl/4, foldl/5, maplist/3]).
:- autoload(library(lists), [max_member/2, member/2]).
:- autoload(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../decide/coverage', [granted_rows/2, supposed_rows/4]).
:- use_module('../decide/table',
              [all_rows/2, allowed_rows/2, row_groups/4, rows_since/3, table_key/2, with_table/3]).
:- use_module('../language/bitsets', [latest_rows/3]).
:- use_module('../language/native', [edit_lengths/4, edit_score/6, rows_sample/4]).
:- use_module('../language/progress', [progress/2]).
:- use_module('../language/requests',
              [field_position/2, partial_request/4, request_fields/3, with_attributes/3]).
:- use_module(guarantees, [has_reason/3]).
:- use_module(policy_errors, [field_entities/3, flipped_rows/4, has_contexts/1]).

/** <module> Ranking candidates by the learner's score

A candidate is `candidate(Source, Changes)`. The best saves the most bits: the price of the errors
that it corrects less those that it makes, less the bits of the edit, less the size principle, which
charges for each undecided request whose answer it changes. `edit_lengths/4` and `edit_score/6` have
the learner's own lengths and prices.
*/

%   How many requests stand for all those that the known names make.

sample_size(2000).

%!  ranked(+Errors, +Candidates:list, -Ranked:list(dict)) is det.
%
%   Ranked are the Candidates that a model has weighed already, and then those that leave fewer errors,
%   the best first. Each is a dict of its `source` and `changes`, the rows that it has `corrected` and
%   `broken`, and whether it rests on a `change_of_mind`.

ranked(_, [], []) :- !.
ranked(Errors, Candidates, Ranked) :-
    findall(Key-Candidate,
            ( member(Candidate, Candidates), arg(2, Candidate, Changes), variant_sha1(Changes, Key) ),
            Keyed),
    sort(1, @<, Keyed, Distinct),
    pairs_values(Distinct, Unique),
    convlist(tried(Errors), Unique, Tried),
    lengths(Errors, Tried, Lengths),
    pairs_keys_values(Measured, Tried, Lengths),
    with_space(Errors, Space, convlist(scored(Errors, Space), Measured, Scored)),
    sort(1, @>=, Scored, Sorted),
    pairs_values(Sorted, Ranked).

% A model's rules and the learner's need no further check.
tried(Errors, candidate(Source, Changes), tried(Source, Changes, Corrected, Broken)) :-
    progress("ranking the edits", []),
    flipped_rows(Errors, Changes, Corrected, Broken),
    (   is_modelled(Source)
    ->  true
    ;   Corrected =\= 0,
        once(( memberchk(Source, [add, rewrite]) ; has_reason(Errors, Corrected, Changes) ))
    ).

lengths(_, [], []) :- !.
lengths(Errors, Tried, Lengths) :-
    get_dict(table, Errors, Table),
    findall(Pairs, ( member(tried(_, Changes, _, _), Tried), maplist(before_after, Changes, Pairs) ), Edits),
    table_key(Table, Key),
    some_rows(Table, Rows),
    edit_lengths(Key, Rows, Edits, Lengths).

before_after(add(Clause), []-Clause).
before_after(delete(Clause), Clause-[]).
before_after(replace(Old, New), Old-New).

some_rows(Table, Some) :-
    all_rows(Table, All),
    sample_size(Most),
    rows_sample(All, Most, 0, Some).

scored(Errors, Space, tried(Source, Changes, Corrected, Broken)-Length, Rank-Saved-Scored) :-
    progress("ranking the edits", []),
    errors{table: Table, answers: Answers} :< Errors,
    (   Corrected /\ \Answers =:= 0         % Silence among answers means nothing.
    ->  Unseen = 0
    ;   unseen(Space, Changes, Corrected \/ Broken, Unseen)
    ),
    get_dict(log, Space, Log),
    stranded_rows(Errors, Changes, Stranded),
    Opposed is Broken \/ Stranded,
    findall(Gain-(Bits-Mind),
            ( evidence(Table, Corrected-Opposed, For-Against, Mind),
              maplist(tally(Table), [For, Against], [Fixed, Made]),
              edit_score(Log, Fixed, Made, edit(Length, Unseen), Gain, Bits)
            ),
            Readings),
    max_member(Best-(Saved-ChangeOfMind), Readings),
    (   is_modelled(Source)
    ->  Rank = 1
    ;   Best > 0,
        Rank = 0
    ),
    Scored = scored{source: Source, changes: Changes, corrected: Corrected, broken: Broken,
                    change_of_mind: ChangeOfMind}.

% An allow that a deny rule overrules still speaks for the allow rule that covers it.
stranded_rows(Errors, Changes, Rows) :-
    errors{table: Table, overruled: Overruled} :< Errors,
    (   Overruled =:= 0
    ->  Rows = 0
    ;   supposed_rows(Table, Changes, After, _),
        Rows is Overruled /\ \After
    ).

is_modelled(step).
is_modelled(habit).
is_modelled(model(_)).

tally(Table, Rows, Allows-Denials) :-
    allowed_rows(Table, Allowed),
    Allows is popcount(Rows /\ Allowed),
    Denials is popcount(Rows) - Allows.

% The rows that count for an edit and against it. After a change of mind, older ones need not.
evidence(Table, Corrected-Broken, Counted, ChangeOfMind) :-
    (   supersedes(Table, Broken, Corrected, _)
    ->  Counted = 0-Broken,
        ChangeOfMind = false
    ;   supersedes(Table, Corrected, Broken, Lately)
    ->  member(Counted, [Corrected-Broken, Lately]),
        ChangeOfMind = true
    ;   Counted = Corrected-Broken,
        ChangeOfMind = false
    ).

% The owner has changed their mind if the decisions on one side come after those on the other: three
% or more of them, allowing a tenth for slips. Latest and Slips are what has been decided since.
supersedes(Table, Newer, Older, Latest-Slips) :-
    Count is popcount(Newer),
    Count >= 3,
    Older =\= 0,
    Most is Count - Count // 10,
    latest_rows(Newer, Most, Latest),
    First is lsb(Latest),
    rows_since(Table, First, Since),
    Slips is Older /\ Since,
    10 * popcount(Slips) =< Most,
    2 * popcount(Slips) < popcount(Older).

% The undecided requests whose answer an edit changes.
unseen(Space, Changes, Flipped, Unseen) :-
    space{table: Table, granted: Before, weight: Weight} :< Space,
    supposed_rows(Table, Changes, _, After),
    Unseen is max(0, Weight * popcount(Before xor After) - popcount(Flipped)).

:- meta_predicate with_space(+, -, 0).

% Space samples the requests of any known names, at the place and time of any decision.
with_space(Errors, Space, Goal) :-
    get_dict(table, Errors, Decisions),
    findall(Names, ( field_position(Field, _), field_entities(Decisions, Field, Names) ), Entities),
    all_rows(Decisions, All),
    some_rows(Decisions, Some),
    row_groups(Decisions, [context], Some, Groups),
    findall(Context, ( member(group(_, _, Request), Groups), request_fields(Request, _, Context) ),
            Contexts),
    maplist(axis, [Contexts|Entities], Axes),
    foldl(times_length, Axes, 1, Count),
    spread_requests(Axes, Count, Rows),
    length(Rows, Drawn),
    (   Groups = [_, _|_]
    ->  Requests is Count * popcount(All) / float(popcount(Some))
    ;   Requests is float(Count)
    ),
    Weight is Requests / Drawn,
    log_counts(Errors, Requests, Log),
    Space = space{table: Table, granted: Granted, log: Log, weight: Weight},
    with_table(Rows, Table, ( granted_rows(Table, Granted), Goal )).

log_counts(Errors, Requests, log(Requests, Allows, Count, Leaks, IsPlaced)) :-
    errors{table: Table, granted: Granted} :< Errors,
    allowed_rows(Table, Allowed),
    Allows is popcount(Allowed),
    Count is popcount(Granted),
    tally(Table, Granted, _-Leaks),
    (   has_contexts(Table) -> IsPlaced = true ; IsPlaced = false ).

% A field that no decision gives has one value, which is to be left out.
axis([], values(_)) :- !.
axis(Values, Axis) :-
    Axis =.. [values|Values].

times_length(Axis, Count0, Count) :-
    functor(Axis, _, Length),
    Count is Count0 * Length.

% Steps of the golden ratio spread evenly along every axis, and visit all of a small space.
spread_requests(Axes, Count, Rows) :-
    Golden is Count * 1_836_311_903 // 2_971_215_073,
    once(( between(0, inf, Extra), Step is Golden + Extra, gcd(Step, Count) =:= 1 )),
    sample_size(Most),
    Draws is min(Most, Count),
    findall(deny-Request,
            ( between(1, Draws, Draw),
              Number is Draw * Step mod Count,
              foldl(digit, Axes, [context(Position, Time, Attributes)|Fields], Number, _),
              partial_request(Fields, Position, Time, Bare),
              ignore(Attributes = []),
              with_attributes(Bare, Attributes, Request)
            ),
            Rows).

digit(Axis, Value, Number, Rest) :-
    functor(Axis, _, Base),
    divmod(Number, Base, Rest, Digit),
    Position is Digit + 1,
    arg(Position, Axis, Value).

:- module(tacit_ranking,
          [ ranked/3                    % +Errors, +Candidates, -Ranked
          ]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(apply), [convlist/3, foldl/4, foldl/5, maplist/3]).
:- autoload(library(lists), [append/2, max_member/2, member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(option), [option/2]).
:- autoload(library(pairs), [pairs_values/2]).
:- use_module('../decide/coverage', [granted_rows/2]).
:- use_module('../decide/table',
              [all_rows/2, allowed_rows/2, row_groups/4, rows_since/3, with_table/3]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../language/bitsets', [latest_rows/3]).
:- use_module('../language/native', [edit_score/6, rows_sample/4]).
:- use_module('../language/progress', [progress/2]).
:- use_module('../language/regions', [region_symbols/2]).
:- use_module('../language/requests',
              [field_position/2, partial_request/4, request_fields/3, with_attributes/3]).
:- use_module('../language/rules', [clause_parts/3]).
:- use_module(policy_errors, [field_entities/3, flipped_rows/4]).

/** <module> Ranking candidates by the learner's score

A candidate is `candidate(Source, Changes)`. The best saves the most bits: the price of the errors
that it corrects less those that it makes, less the bits of the edit, less the size principle, which
charges for each undecided request whose answer it changes. `edit_score/6` has the prices.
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
    with_space(Errors, Space, convlist(scored(Errors, Space), Unique, Scored)),
    sort(1, @>=, Scored, Sorted),
    pairs_values(Sorted, Ranked).

scored(Errors, Space, candidate(Source, Changes), Rank-Saved-Scored) :-
    progress("ranking the edits", []),
    flipped_rows(Errors, Changes, Corrected, Broken),
    once(( Corrected =\= 0 ; is_modelled(Source) )),
    get_dict(table, Errors, Table),
    Flipped is popcount(Corrected \/ Broken),
    edit_size(Space, Changes, Flipped, Edit),
    get_dict(log, Space, Log),
    findall(Gain-(Bits-Mind),
            ( evidence(Table, Corrected-Broken, For-Against, Mind),
              maplist(tally(Table), [For, Against], [Fixed, Made]),
              edit_score(Log, Fixed, Made, Edit, Gain, Bits)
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

is_modelled(step).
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

% An edit writes some symbols, each one of the known names, and changes some undecided requests.
edit_size(Space, Changes, Flipped, edit(Clauses, Bits, Unseen)) :-
    space{table: Table, granted: Before, weight: Weight, names: Names} :< Space,
    aggregate_all(count, member(add(_), Changes), Clauses),
    aggregate_all(count, ( member(Change, Changes), written(Change, _) ), Symbols),
    Bits is Symbols * log(max(2, Names)) / log(2),
    supposing(Changes, granted_rows(Table, After)),
    Unseen is max(0, Weight * popcount(Before xor After) - Flipped).

% It takes one symbol to point to a clause, and one for each that is new.
written(add(Clause), Symbol) :-
    symbol(Clause, Symbol).
written(delete(Clause), Clause).
written(replace(Old, New), Symbol) :-
    (   Symbol = Old
    ;   findall(Kept, symbol(Old, Kept), Olds),
        symbol(New, Symbol),
        \+ memberchk(Symbol, Olds)
    ).

symbol(cuboid(_, Where, When), Symbol) :-
    !,
    region_symbols(Where-When, Symbols),
    member(Symbol, Symbols).
symbol(Clause, Symbol) :-
    clause_parts(Clause, Head, Goals),
    (   member(Goal, Goals),
        callable(Goal),
        functor(Goal, Symbol, _)
    ;   sub_term(Symbol, Head-Goals),
        atomic(Symbol),
        \+ memberchk(Symbol, [[], allow])
    ).

:- meta_predicate with_space(+, -, 0).

% Space samples the requests of any known names, at the place and time of any decision. Where the
% decisions are representative silence means nothing, so that the sample has no weight.
with_space(Errors, Space, Goal) :-
    errors{table: Decisions, options: Options} :< Errors,
    findall(Names, ( field_position(Field, _), field_entities(Decisions, Field, Names) ), Entities),
    all_rows(Decisions, All),
    sample_size(Most),
    rows_sample(All, Most, 0, Some),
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
    (   option(representative(true), Options)
    ->  Weight = 0
    ;   Weight is Requests / Drawn
    ),
    append(Entities, Known),
    length(Known, Vocabulary),
    log_counts(Errors, Requests, Log),
    Space = space{table: Table, granted: Granted, log: Log, weight: Weight, names: Vocabulary},
    with_table(Rows, Table, ( granted_rows(Table, Granted), Goal )).

log_counts(Errors, Requests, log(Requests, Allows, Count, Leaks)) :-
    errors{table: Table, granted: Granted} :< Errors,
    allowed_rows(Table, Allowed),
    Allows is popcount(Allowed),
    Count is popcount(Granted),
    tally(Table, Granted, _-Leaks).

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

:- module(tacit_policy_errors,
          [ has_contexts/1,             % +Table
            error_sample/4,             % +Errors, +Part, +Most, -Sample
            with_errors/3,              % +Options, -Errors, :Goal
            rows_of_kind/3,             % +Errors, +Kind, -Rows
            flipped_rows/4,             % +Errors, +Changes, -Corrected, -Broken
            seen_names/3,               % +Table, +Field, -Names
            field_entities/3,           % +Table, +Field, -Names
            part_to_learn/3             % +Errors, +Rows, -Part
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, max_member/2, member/2]).
:- autoload(library(option), [option/2, option/3]).
:- use_module('../../../kb/schema', [known_entities/3]).
:- use_module('../decide/coverage', [covered_rows/2, granted_rows/2, region_rows/4, supposed_rows/4]).
:- use_module('../decide/table',
              [ all_rows/2, allowed_rows/2, group_rows/4, row_groups/4, rows_since/3, table_key/2,
                table_memo/2, with_table/3
              ]).
:- use_module('../knowledge/changes', [remembered/4, supposing/2]).
:- use_module('../language/bitsets', [latest_rows/3]).
:- use_module('../language/native', [rows_sample/4, table_answers/3]).
:- use_module('../language/requests', [field_position/2, request_field/3]).
:- use_module('../language/rules', [mentions/2]).
:- use_module(pause, [resuming/1]).
:- use_module(records, [assumed_zone/1]).

/** <module> How the policy stands against the recorded decisions

*Errors* is a dict of

  | `table`   | the decisions |
  | `granted` | the rows that the policy allows |
  | `wrong`   | the rows on which it differs from the owner |
  | `overruled` | the rows that the owner and some rule allow, and a deny rule does not |
  | `answers` | the rows that are representative |
  | `circles` | the rows that answer a question about a whole circle |
  | `paused`  | whether the policy is taken without a pause that it has |
  | `options` | those of suggestions/2 |
*/

:- meta_predicate with_errors(+, -, 0).

%!  with_errors(+Options:list, -Errors:dict, :Goal) is semidet.
%
%   Calls Goal once, in a policy that has a time zone if the decisions need one. Any pause is over, unless
%   Options has despite_pause(false).

with_errors(Options, Errors, Goal) :-
    Errors = errors{table: Table, granted: Granted, wrong: Wrong, overruled: Overruled, answers: Answers,
                    circles: Circles, paused: Paused, options: Options},
    assumed_zone(Zone),
    (   option(despite_pause(false), Options) -> Resuming = [] ; resuming(Resuming) ),
    (   Resuming == [] -> Paused = false ; Paused = true ),
    append(Zone, Resuming, Changes),
    supposing(Changes, with_table(recorded, Table,
                                  ( wrong_rows(Table, Granted, Wrong, Overruled),
                                    maplist(answer_rows(Table), [Options, []], [Answers, Circles]),
                                    Goal
                                  ))).

answer_rows(Table, Options, Rows) :-
    (   option(representative(true), Options)
    ->  all_rows(Table, Rows)
    ;   option(questions(Questions), Options, []),
        table_key(Table, Key),
        table_answers(Key, [questions(Questions)], Rows)
    ).

%!  rows_of_kind(+Errors, +Kind:oneof([answers, log]), -Rows) is det.
%
%   Rows are the allows of that kind, and every denial.

rows_of_kind(Errors, Kind, Rows) :-
    errors{table: Table, answers: Answers} :< Errors,
    all_rows(Table, All),
    allowed_rows(Table, Allowed),
    (   Kind == answers -> Others is Allowed /\ \Answers ; Others is Allowed /\ Answers ),
    Rows is All xor Others.

wrong_rows(Table, Granted, Wrong, Overruled) :-
    granted_rows(Table, Granted),
    allowed_rows(Table, Allowed),
    Wrong is Granted xor Allowed,
    covered_rows(Table, Covered),
    Overruled is Covered /\ Allowed /\ \Granted.

%!  flipped_rows(+Errors, +Changes:list, -Corrected, -Broken) is det.
%
%   The decisions whose outcome Changes would reverse: to the owner's, and away from it. What happens
%   to one member by name is nothing to the answers for which they stand in.

flipped_rows(Errors, Changes, Corrected, Broken) :-
    errors{table: Table, granted: Before, wrong: Wrong} :< Errors,
    supposed_rows(Table, Changes, _, After),
    Differing is Before xor After,
    singled_out(Errors, Changes, Differing, Moot),
    Corrected is Differing /\ Wrong /\ \Moot,
    Broken is Differing /\ \ (Wrong \/ Moot).

singled_out(Errors, Changes, Among, Rows) :-
    errors{table: Table, circles: Circles} :< Errors,
    Seated is Among /\ Circles,
    row_groups(Table, [subject], Seated, Groups),
    findall(Id,
            ( member(group(Id, _, Request), Groups), request_field(Request, subject, Name), mentions(Changes, Name) ),
            Ids),
    (   Ids == [] -> Rows = 0 ; group_rows(Table, [subject], Ids, Theirs), Rows is Theirs /\ Circles ).

%!  seen_names(+Table, +Field, -Names:ordset) is det.
%!  field_entities(+Table, +Field, -Names:ordset) is det.
%
%   The names that decisions give in Field; and those with the others of their kinds, as the learner
%   reckons them.

seen_names(Table, Field, Names) :-
    all_rows(Table, All),
    row_groups(Table, [Field], All, Groups),
    findall(Name, ( member(group(_, _, Request), Groups), request_field(Request, Field, Name) ), Found),
    sort(Found, Names).

field_entities(Table, Field, Names) :-
    table_memo(Table, Memo),
    remembered(Memo, entities, Pairs, entities(Table)),
    memberchk(Field-Names, Pairs).

entities(Table, Pairs) :-
    findall(Field-Names, ( field_position(Field, _), seen_names(Table, Field, Names) ), Seen),
    maplist(known_entities(Seen), Seen, Pairs).

%!  has_contexts(+Table) is semidet.
%
%   Some decision gives a place or a time.

has_contexts(Table) :-
    all_rows(Table, All),
    member(Region, [box(0, 0, 0, 0)-always, anywhere-weekly([mon], 0:0, 0:1)]),
    region_rows(Table, Region, Sure, Possible),
    Possible xor Sure =\= All,
    !.

%!  part_to_learn(+Errors, +Rows, -Part) is multi.
%
%   Part is all of Rows; or the recent ones, if the policy has lately gone wrong much more often.

part_to_learn(_, Rows, Rows).
part_to_learn(Errors, Rows, Recent) :-
    errors{table: Table, wrong: All} :< Errors,
    Wrong is All /\ Rows,
    findall(Excess-Late,
            ( between(1, 10, Tenths),
              Count is popcount(Wrong) * Tenths // 10,
              Count >= 3,
              latest_rows(Wrong, Count, Latest),
              First is lsb(Latest),
              rows_since(Table, First, Since),
              Late is Rows /\ Since,
              excess(Wrong, Rows, Late, Excess)
            ),
            Scored),
    max_member(_-Recent, Scored).
% Part has so many more errors than its share, at three times the rate of the other rows or more.
excess(Wrong, Rows, Part, Excess) :-
    Within is popcount(Wrong /\ Part),
    Size is popcount(Part),
    Others is popcount(Rows) - Size,
    Others > 0,
    Within * Others >= 3 * (popcount(Wrong) - Within) * Size,
    Excess is Within - Size * popcount(Wrong) / popcount(Rows).

%!  error_sample(+Errors, +Part, +Most:integer, -Sample) is det.
%
%   Sample has about Most of Part's rows, and some of its errors however rare they are.

error_sample(Errors, Part, Most, Sample) :-
    rows_sample(Part, Most, 0, Even),
    get_dict(wrong, Errors, All),
    Wrong is All /\ Part,
    Lacking is max(0, Most // 30 - popcount(Even /\ Wrong)),
    Others is Wrong /\ \Even,
    rows_sample(Others, Lacking, 0, Rare),
    Sample is Even \/ Rare.

:- module(tacit_table,
          [ with_table/3,               % +Source, -Table, :Goal
            all_rows/2,                 % +Table, -Rows
            allowed_rows/2,             % +Table, -Rows
            row_groups/4,               % +Table, +Parts, +Rows, -Groups
            group_rows/4,               % +Table, +Parts, +Ids, -Rows
            named_rows/4,               % +Table, +Field, +Names, -Rows
            row_decisions/3,            % +Table, +Rows, -Decisions
            row_refusals/3,             % +Table, +Rows, -Clauses
            rows_since/3,               % +Table, +Row, -Rows
            table_key/2,                % +Table, -Key
            table_memo/2                % +Table, -Memo
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [nth0/3]).
:- use_module('../language/native',
              [ table_decisions/3, table_free/1, table_groups/4, table_members/4, table_named/4,
                table_new/5, table_refusals/4
              ]).
:- use_module('../language/requests', [field_position/2]).

/** <module> Many decisions at once

C++ holds the decisions. A set of *rows* is an integer with a bit for each, the oldest lowest.
*/

:- meta_predicate with_table(+, -, 0).

%!  with_table(+Source, -Table, :Goal) is semidet.
%
%   Source is `recorded`, for the decisions of the locked workspace; a list of `Effect-Request`; or
%   the key of a table that C++ hands over.

with_table(Source, table(Key, All, Allowed, Moments, Memo), Goal) :-
    setup_call_cleanup(( table_new(Source, Key, Size, Allowed, Moments), trie_new(Memo) ),
                       ( All is (1 << Size) - 1, once(Goal) ),
                       ( table_free(Key), trie_destroy(Memo) )).

%!  table_key(+Table, -Key) is det.
%!  table_memo(+Table, -Memo:trie) is det.
%!  all_rows(+Table, -Rows) is det.
%!  allowed_rows(+Table, -Rows) is det.
%
%   Foreign predicates know a table by its Key. The allowed rows are those that the owner allowed.

table_key(table(Key, _, _, _, _), Key).

table_memo(table(_, _, _, _, Memo), Memo).

all_rows(table(_, All, _, _, _), All).

allowed_rows(table(_, _, Allowed, _, _), Allowed).

%!  row_groups(+Table, +Parts:list, +Rows, -Groups:list) is det.
%!  group_rows(+Table, +Parts:list, +Ids:list, -Rows) is det.
%
%   Groups holds `group(Id, Size, FirstRequest)` for each way in which Rows give Parts, which are
%   fields, `context` or `date`. group_rows/4 gives all the table's rows in some of those groups.

row_groups(Table, Parts, Rows, Groups) :-
    foldl(with_part, Parts, 0, Mask),
    table_key(Table, Key),
    table_groups(Key, Mask, Rows, Groups).

group_rows(Table, Parts, Ids, Rows) :-
    foldl(with_part, Parts, 0, Mask),
    table_key(Table, Key),
    table_members(Key, Mask, Ids, Rows).

with_part(Part, Mask0, Mask) :-
    once(nth0(Index, [subject, action, target, resource, purpose, context, date], Part)),
    Mask is Mask0 \/ (1 << Index).

%!  named_rows(+Table, +Field, +Names:list, -Rows) is det.
%
%   Rows are all but those whose Field is plainly none of Names.

named_rows(Table, Field, Names, Rows) :-
    field_position(Field, Position),
    table_key(Table, Key),
    table_named(Key, Position, Names, Rows).

%!  row_decisions(+Table, +Rows, -Decisions:list) is det.
%
%   Each is `decision(Effect, Request, Location)`.

row_decisions(Table, Rows, Decisions) :-
    table_key(Table, Key),
    table_decisions(Key, Rows, Decisions).

%!  row_refusals(+Table, +Rows, -Clauses:list) is det.
%
%   Clauses would go on denying those of Rows, which are denials, that still stand.

row_refusals(table(Key, _, _, Moments, _), Rows, Clauses) :-
    table_refusals(Key, Rows, Moments, Shared),
    maplist(copy_term, Shared, Clauses).

%!  rows_since(+Table, +Row:integer, -Rows) is det.
%
%   Rows are the recorded decisions that are no older than Row.

rows_since(table(_, All, _, Moments, _), Row, Rows) :-
    First is msb(1 \/ (Moments /\ ((2 << Row) - 1))),
    Rows is (All >> First) << First.

:- module(tacit_purposes,
          [ purpose_candidate/2         % +Errors, -Candidate
          ]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module('../decide/table', [all_rows/2, with_table/3]).
:- use_module('../language/native', [sql/3]).
:- use_module(additions, [learned_additions/4, without_rules/1]).
:- use_module(answers, [columns_request/2]).
:- use_module(policy_errors, [flipped_rows/4]).

/** <module> Suggestions from answers to requests that said what they were for

When Charles lets a taxi firm see where he is for a pickup, the firm and the pickup are his reasons. He did
not choose the place or the time, so these rules are learned without them. Any deny rule still holds.
*/

%!  purpose_candidate(+Errors, -Candidate) is nondet.
%
%   It bears out two answers or more, and goes against no decision.

purpose_candidate(Errors, candidate(purpose, Changes)) :-
    sql("SELECT DISTINCT effect, subject, action, target, resource, purpose FROM decisions \c
         WHERE occasion GLOB '* *' AND purpose NOT NULL AND time NOT NULL AND attributes IS NULL", [], Rows),
    findall(Effect-Request,
            ( member([Text|Fields], Rows),
              atom_string(Effect, Text),
              append(Fields, [null, null, null], Columns),
              columns_request(Columns, Request)
            ),
            Decisions),
    memberchk(allow-_, Decisions),
    without_rules(with_table(Decisions, Table,
                             ( all_rows(Table, All), learned_additions(Table, All, [], Additions) ))),
    member(Changes, Additions),
    flipped_rows(Errors, Changes, Corrected, 0),
    popcount(Corrected) >= 2.

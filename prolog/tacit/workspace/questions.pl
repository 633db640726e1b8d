:- module(tacit_questions,
          [ best_questions/2            % +Limit, -Questions
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [max_member/2, member/2, nth0/3]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../decide/decide', [request_verdict/2, verdict_effect/2]).
:- use_module('../decide/table', [with_table/3]).
:- use_module('../english/requests', [request_question/2]).
:- use_module('../language/bitsets', [split_blocks/3]).
:- use_module('../language/requests', [request_parts/2]).
:- use_module(committee, [committee_votes/3]).
:- use_module(likely_requests, [is_decided/1, likely_requests/2, unexplored/3]).
:- use_module(policy_errors, [with_errors/3]).

/** <module> Questions worth asking

Policies that all fit the decisions vote on requests that the owner might really get. The
best question parts the most pairs of them that earlier questions left together. Since they can only
differ about what has been seen, every other question is instead about the commonest kind of request
that nothing has been decided about.
*/

%!  best_questions(+Limit:integer, -Questions:list(dict)) is det.
%
%   Call it in the workspace.

best_questions(Limit, Questions) :-
    with_errors([], Errors, errors_questions(Errors, Limit, Questions)).

errors_questions(Errors, Limit, Questions) :-
    likely_requests(Errors, Requests),
    findall(deny-Request, member(Request, Requests), Rows),
    with_table(Rows, Likely, committee_votes(Errors, Likely, Votes)),
    findall(Signature-Request,
            ( nth0(Row, Requests, Request), foldl(with_vote(Row), Votes, 0, Signature) ),
            Signed),
    keysort(Signed, Sorted),
    group_pairs_by_key(Sorted, Splits),
    length(Votes, Count),
    Everyone is (1 << Count) - 1,
    telling(Splits, [Everyone], Limit, Telling),
    unexplored(Errors, Requests, Novel),
    alternated(Telling, Novel, Limit, [], Chosen),
    maplist(question, Chosen, Questions).

with_vote(Row, Rows, Signature0, Signature) :-
    Signature is Signature0 << 1 \/ getbit(Rows, Row).

% Parties are sets of policies that no question so far tells apart. Between two questions that part
% them equally, the one that stands for more requests is better.
telling(Splits, Parties, Limit, [Request|Requests]) :-
    Limit > 0,
    findall(Merit-(Signature-First),
            ( member(Signature-[First|Alike], Splits),
              foldl(with_pairs(Signature), Parties, 0, Pairs),
              Pairs > 0,
              length(Alike, Count),
              Merit is Pairs * log(2 + Count)
            ),
            Scored),
    max_member(_-(Best-Request), Scored),
    !,
    split_blocks(Best, Parties, Smaller),
    Fewer is Limit - 1,
    telling(Splits, Smaller, Fewer, Requests).
telling(_, _, _, []).

with_pairs(Signature, Party, Pairs0, Pairs) :-
    Pairs is Pairs0 + popcount(Party /\ Signature) * popcount(Party /\ \Signature).

alternated(These, Those, Limit, Seen, Chosen) :-
    (   ( Limit =:= 0 ; These-Those == []-[] )
    ->  Chosen = []
    ;   These = [Request|Rest]
    ->  (   ( memberchk(Request, Seen) ; is_decided(Request) )
        ->  alternated(Rest, Those, Limit, Seen, Chosen)
        ;   Chosen = [Request|Others],
            Fewer is Limit - 1,
            alternated(Those, Rest, Fewer, [Request|Seen], Others)
        )
    ;   alternated(Those, [], Limit, Seen, Chosen)
    ).

question(Request, question{request: Parts, text: Text, now: Now}) :-
    request_parts(Request, Parts),
    request_verdict(Request, Verdict),
    verdict_effect(Verdict, Now),
    request_question(Request, Text).

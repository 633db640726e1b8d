:- module(tacit_committee,
          [ committee_votes/3           % +Errors, +Likely, -Votes
          ]).
:- autoload(library(lists), [append/2, member/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../decide/coverage', [granted_rows/2]).
:- use_module('../decide/table', [allowed_rows/2]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/regions', [larger_region/2]).
:- use_module(audiences, [added_region/4, cuboids_region/2, rule_audience/3]).
:- use_module(ranking, [ranked/3]).
:- use_module(revisions, [widened/3]).
:- use_module(suggest, [own_candidate/2]).

/** <module> The policies that compete to explain the decisions

They are the policy as it is; that with each edit that could be suggested; that with all the rules
that the learner would add; and, since the learner is cautious, bolder rules that fit as well.
*/

%!  committee_votes(+Errors, +Likely, -Votes:list) is det.
%
%   Votes has, for each distinct policy, the rows of the table Likely that it allows.

committee_votes(Errors, Likely, Votes) :-
    findall(Rows, vote(Errors, Likely, Rows), All),
    sort(All, Votes).

vote(_, Likely, Rows) :-
    granted_rows(Likely, Rows).
vote(Errors, Likely, Rows) :-
    findall(Candidate, own_candidate(Errors, Candidate), Candidates),
    ranked(Errors, Candidates, Ranked),
    (   limit(10, member(Scored, Ranked)),
        get_dict(changes, Scored, Changes),
        supposing(Changes, granted_rows(Likely, Rows))
    ;   findall(Added, ( member(Scored, Ranked), scored{source: add, changes: Added} :< Scored ), Lists),
        append(Lists, Learned),
        supposing(Learned, findall(Bold, bold_vote(Errors, Likely, Bold), Votes)),
        member(Rows, Votes)
    ).

bold_vote(_, Likely, Rows) :-
    granted_rows(Likely, Rows).
bold_vote(Errors, Likely, Rows) :-
    get_dict(table, Errors, Table),
    allowed_rows(Table, Allowed),
    granted_rows(Table, Before),
    limit(200, ( rule_in_force(allow, Rule), bolder(Rule, Changes) )),
    supposing(Changes, ( granted_rows(Table, After), granted_rows(Likely, Rows) )),
    20 * popcount(After /\ \Before /\ \Allowed) =< popcount(After /\ \Before).

bolder(Rule, [add(Wider)]) :-
    widened(Rule, _, Wider).
bolder(Rule, Changes) :-
    rule_audience(Rule, Audience, Cuboids),
    cuboids_region(Cuboids, Region),
    larger_region(Region, Larger),
    Larger \== Region,
    (   Widest = Audience
    ;   widened(Audience, 1-_, Widest)
    ),
    added_region(allow, Widest, Larger, Changes).

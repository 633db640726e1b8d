:- module(tacit_committee,
          [ committee_votes/3           % +Errors, +Likely, -Votes
          ]).
:- autoload(library(lists), [append/2, member/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../decide/coverage', [granted_rows/2]).
:- use_module('../decide/table', [allowed_rows/2]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/store', [rule_in_force/2]).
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
    larger(Region, Larger),
    Larger \== Region,
    (   Widest = Audience
    ;   widened(Audience, 1-_, Widest)
    ),
    added_region(allow, Widest, Larger, Changes).

larger(_-When, anywhere-When).
larger(Where-_, Where-always).
larger(box(South0, West0, North0, East0)-When, box(South, West, North, East)-When) :-
    member(Margin, [0.001, 0.004]),
    South is max(South0 - Margin, -90),
    West is max(West0 - Margin, -180),
    North is min(North0 + Margin, 90),
    East is min(East0 + Margin, 180).
larger(Where-weekly(Days, From, To), Where-weekly(More, From, To)) :-
    member(Further, [[mon, tue, wed, thu, fri], [sat, sun], [mon, tue, wed, thu, fri, sat, sun]]),
    append([Days, Further], Both),
    sort(Both, More).
larger(Where-weekly(Days, FromHour:FromMinute, ToHour:ToMinute), Where-weekly(Days, From, To)) :-
    member(Hours, [1, 2, 4]),
    (   Earlier is max(FromHour - Hours, 0),
        From-To = (Earlier:FromMinute)-(ToHour:ToMinute)
    ;   Later is (ToHour + Hours) mod 24,
        From-To = (FromHour:FromMinute)-(Later:ToMinute)
    ).

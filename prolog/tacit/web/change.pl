:- module(tacit_review_change,
          [ suggestion_view/2,          % +Suggestion, -View
            asked_view/2,               % +Request, -View
            preview/2,                  % +Changes, -View
            people_lines/2              % +Details, -People
          ]).
:- autoload(library(apply), [exclude/3, maplist/3]).
:- autoload(library(lists), [append/2, member/2]).
:- autoload(library(ordsets), [ord_subtract/3]).
:- use_module('../english/captions', [change_remark/2, kind_title/2, shares_sentence/2, shown_name/2]).
:- use_module('../english/learned', [basis_sentence/2]).
:- use_module('../english/requests', [decision_question/3, request_question/3]).
:- use_module('../knowledge/changes', [change_clause/3, supposing/2]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/native', [sql/3]).
:- use_module('../language/regions', [spans_week/2, week_hours/2, window_week/2]).
:- use_module('../language/requests', [request_parts/2, request_position/2]).
:- use_module('../language/rules', [plain_clause/2, rule_cuboid/2, rule_effect/2]).
:- use_module('../workspace/consequences', [consequences/4]).
:- use_module(evidence, [home_options/1, timed/0]).
:- use_module(findings, [written_findings/2]).
:- use_module(policy, [policy_version/1]).
:- use_module(rules, [rule_views/2]).
:- use_module(showing, [zoned/1]).
:- use_module(vocabulary, [thing_names/1]).

/** <module> Changes to the policy, as the page shows them

The workspace works out who gains and loses. This adds the rules before and after, and what the
owner should be warned of: hours at night, and the place where they sleep.
*/

%!  suggestion_view(+Suggestion:dict, -View:dict) is det.

suggestion_view(Suggestion, View) :-
    _{id: Id, kind: Kind, changes: Changes, evidence: Evidence} :< Suggestion,
    change_view(Changes, Suggestion, Change),
    kind_title(Kind, Title),
    atom_string(Id, Text),
    (   get_dict(basis, Evidence, Basis), basis_sentence(Basis, Sentence) -> true ; Sentence = null ),
    put_dict(_{id: Text, title: Title, evidence: Evidence, basis: Sentence}, Change, View).

%!  preview(+Changes:list, -View:dict) is det.
%
%   All that the owner is shown before Changes of any kind are made. Call it within showing/1.

preview(Changes, View) :-
    home_options(Options),
    consequences(Changes, Options, _, Told),
    exclude(is_rewritten(Changes), Changes, Shown),
    zoned(change_view(Shown, Told, View)).

% A rule that only moves among the others.
is_rewritten(Changes, Change) :-
    memberchk(Change-Opposite, [add(Rule)-delete(Same), delete(Rule)-add(Same)]),
    rule_effect(Rule, _),
    member(Opposite, Changes),
    Same =@= Rule,
    !.

change_view(Changes, Told, View) :-
    View = _{ version: Version, before: Before, after: After, remarks: Remarks, gains: Gainers,
              losses: Losers, strangers: Strangers, caveats: Caveats, weakens: Weakens, paused: Paused,
              findings: Findings, night_hours: Nights, home_gains: AtHome, fixes: Fixed, leaks: Leaks,
              refusals: Refusals
            },
    _{ gains: Gains, gained: Gained, lost: Lost, weakens: Weakens, paused: Paused, caveats: Doubts,
       fixes: Fixes, breaks: Breaks
     } :< Told,
    findall(Caveat, ( member(Caveat, Doubts) ; shares_caveat(Caveat) ), Caveats),
    (   get_dict(unlocks, Told, Unlocks) -> true ; Unlocks = [] ),
    policy_version(Version),
    concerned(Changes, Unlocks, Before),
    supposing(Changes, ( concerned(Changes, Unlocks, After), night_hours(Gains, Nights) )),
    findall(Remark, ( member(Change, Changes), change_remark(Change, Remark) ), Remarks),
    maplist(people_lines, [Gained, Lost], [Gainers, Losers]),
    (   Gainers-Losers == []-[], After \== [] -> written_findings(Changes, Findings) ; Findings = [] ),
    (   member(Gain, Gains), get_dict(subjects, Gain, Gaining), memberchk('$anyone', Gaining)
    ->  Strangers = true
    ;   Strangers = false
    ),
    (   get_dict(home_gains, Told, Subjects) -> maplist(shown_name, Subjects, AtHome) ; AtHome = [] ),
    maplist(sample, [Fixes-_, Breaks-deny, Breaks-allow], [Fixed, Leaks, Refusals]).

% A household's shares are no rules, so the analysis knows nothing of them.
shares_caveat(Text) :-
    sql('SELECT DISTINCT viewer FROM shares WHERE until > unixepoch() ORDER BY id', [], Rows),
    append(Rows, Viewers),
    shares_sentence(Viewers, Text).

% The rules in force that the changes write, or whose cuboids or conditions they alter.
concerned(Changes, Unlocks, Views) :-
    findall(Rule, ( rule_in_force(_, Rule), once(concerns(Changes, Unlocks, Rule)) ), Rules),
    rule_views(Rules, Views).

concerns(Changes, Unlocks, Rule) :-
    (   member(Clause, Unlocks)
    ;   member(Change, Changes),
        change_clause(Change, _, Clause)
    ),
    (   Clause = cuboid(Name, _, _)
    ->  rule_cuboid(Rule, Tested),
        \+ Tested \= Name
    ;   plain_clause(Clause, Plain),
        Plain =@= Rule
    ).

%!  people_lines(+Details:list(dict), -People:list(dict)) is det.
%
%   People has an entry for each person in each of the `gained` or `lost` of consequences/4.

people_lines(Details, People) :-
    thing_names(Things),
    findall(_{name: Name, what: What, access: Access, hours: Hours, rule: Rule},
            ( member(detail{subjects: Subjects, what: What, access: Access, hours: Hours, rule: Rule}, Details),
              ord_subtract(Subjects, Things, Askers),
              member(Subject, Askers),
              shown_name(Subject, Name)
            ),
            People).

% Where neither the evidence nor the policy knows of times, the night is not worth a warning.
night_hours(Gains, Hours) :-
    (   once(( timed ; tacit_kb:cuboid(_, _, When), When \== always ))
    ->  findall(Span, ( member(Gain, Gains), get_dict(week, Gain, Week), member(Span, Week) ), Spans),
        spans_week(Spans, Gained),
        window_week(weekly([mon, tue, wed, thu, fri, sat, sun], 22:0, 6:0), Nights),
        Both is Gained /\ Nights,
        week_hours(Both, Hours)
    ;   Hours = 0
    ).

sample(Decisions-Effect, _{count: Count, first: Views}) :-
    _{allowed: Allowed, denied: Denied, examples: Examples} :< Decisions,
    (   var(Effect)
    ->  Count is Allowed + Denied
    ;   memberchk(Effect-Count, [allow-Allowed, deny-Denied])
    ),
    findall(View,
            ( member(Decision, Examples),
              Decision = decision(Effect, Request, _),
              asked_view(Request, Asked),
              decision_question(Decision, "at an unnamed place", Sentence),
              put_dict(_{effect: Effect, sentence: Sentence}, Asked, View)
            ),
            Views).

%!  asked_view(+Request, -View:dict) is det.
%
%   One request: as a question, as the parts that would ask it again, and where it is made.

asked_view(Request, _{sentence: Sentence, request: Fields, position: Position}) :-
    request_question(Request, "at an unnamed place", Sentence),
    request_parts(Request, Parts),
    findall(Key-Text,
            ( member(Part, Parts), Part =.. [Key, Value], shown_name(Value, Text) ),
            Pairs),
    dict_pairs(Fields, _, Pairs),
    (   request_position(Request, at(Lat, Lon))
    ->  Position = [Lat, Lon]
    ;   Position = null
    ).

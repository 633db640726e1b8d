:- module(tacit_analysis,
          [ check_policy/0,
            check_policy/1,             % -Findings
            diff_policies/2,            % +Old, +New
            diff_policies/3             % +Old, +New, -Difference
          ]).
:- autoload(library(apply), [maplist/2, maplist/4]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [flatten/2, list_to_set/2, member/2]).
:- use_module('../analysis/check', [policy_findings/3]).
:- use_module('../analysis/diff', [sources_difference/5]).
:- use_module('../analysis/json', [difference_json/2, findings_json/2]).
:- use_module('../english/reports', [print_difference/1, print_findings/1]).
:- use_module('../knowledge/store', [trusted/0]).
:- use_module('../language/attribute_tables', [knowledge_source/3]).
:- use_module('../language/json', [json_text/2]).
:- use_module('../workspace/decisions', [recorded_decisions/1]).

/** <module> Checking and comparing policies

    ?- load_knowledge('knowledge.pl'), diff_policies('old.pl', 'new.pl', Difference).
*/

:- public check_report/4, diff_report/6.

%!  check_policy is det.
%!  check_policy(-Findings:list(dict)) is det.
%
%   Findings, which check_policy/0 prints, are what `tacit check` has to say of the policy in force
%   and the recorded decisions.

check_policy :-
    check_policy(Findings),
    print_findings(Findings).

check_policy(Findings) :-
    findings([], Findings).

findings(Closed, Findings) :-
    recorded_decisions(Decisions),
    once(policy_findings(Decisions, Closed, Found)),
    Findings = Found.

% For the command. Outcome is `failed` if any finding is more than a note.
check_report(Closed, Form, Text, Outcome) :-
    findings(Closed, Findings),
    report(Form, print_findings, findings_json, Findings, Text),
    (   member(Finding, Findings),
        \+ get_dict(severity, Finding, note)
    ->  Outcome = failed
    ;   Outcome = passed
    ).

%!  diff_policies(+Old, +New) is det.
%!  diff_policies(+Old, +New, -Difference:dict) is det.
%
%   Difference, which diff_policies/2 prints, is between the knowledge in force with Old added and
%   the same with New added. Each is a file or a list of files. The knowledge does not change.

diff_policies(Old, New) :-
    diff_policies(Old, New, Difference),
    print_difference(Difference).

diff_policies(Old, New, Difference) :-
    (   trusted
    ->  Trust = true
    ;   Trust = false
    ),
    files_difference(Old, New, Trust, Found, Warnings),
    maplist(print_message(warning), Warnings),
    Difference = Found.

files_difference(Old, New, Trust, Difference, Warnings) :-
    maplist(sources, [Old, New], [OldSources, NewSources], Notes),
    sources_difference(OldSources, NewSources, Trust, Difference, Others),
    flatten([Notes, Others], All),
    list_to_set(All, Warnings).

sources(Files, Sources, Warnings) :-
    flatten([Files], Listed),
    list_to_set(Listed, Distinct),
    maplist(source, Distinct, Sources, Warnings).

source(File, Source, Warnings) :-
    must_be(atomic, File),
    atom_string(Name, File),
    knowledge_source(Name, Source, Warnings).

% For the command. Each of Changes is `wider` or `narrower`, if the new policy is or may be so.
diff_report(Old, New, Trust, Form, Text, outcome(Changes, Warnings)) :-
    files_difference(Old, New, Trust, Difference, Warnings),
    report(Form, print_difference, difference_json, Difference, Text),
    findall(Change,
            ( member(Change-Key, [wider-gains, narrower-losses]),
              once(( member(Evidence, [Key, unproven]), get_dict(Evidence, Difference, [_|_]) ))
            ),
            Changes).

:- meta_predicate report(+, 1, 2, +, -).

report(text, Print, _, Result, Text) :-
    with_output_to(string(Text), call(Print, Result)).
report(json, _, Convert, Result, Text) :-
    call(Convert, Result, Json),
    json_text(Json, Text).

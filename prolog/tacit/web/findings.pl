:- module(tacit_review_findings,
          [ findings_view/1,            % -Views
            written_findings/2          % +Changes, -Sentences
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../analysis/check', [policy_findings/3]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../workspace/pause', [resuming/1]).
:- use_module(rules, [location_text/2]).

/** <module> What `check` has to say, as the page shows it

A pause would shadow every rule, so they are judged without it.
*/

%!  findings_view(-Views:list(dict)) is det.

findings_view(Views) :-
    findings([], Findings),
    findall(_{location: Text, kind: Kind, severity: Severity, message: Message},
            ( member(Finding, Findings),
              finding{location: Location, kind: Kind, severity: Severity, message: Message} :< Finding,
              location_text(Location, Text)
            ),
            Views).

%!  written_findings(+Changes:list, -Sentences:list(string)) is det.
%
%   What would be wrong with the rules that Changes write.

written_findings(Changes, Sentences) :-
    findings(Changes, Findings),
    findall(Message,
            ( member(Finding, Findings),
              finding{location: suggestion:_, kind: Kind, message: Message} :< Finding,
              memberchk(Kind, [dead, shadowed, redundant, idle, fault, unknown_class])
            ),
            Sentences).

findings(Changes, Findings) :-
    supposing(Changes, ( resuming(Resuming), supposing(Resuming, policy_findings([], [], Findings)) )).

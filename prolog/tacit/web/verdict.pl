:- module(tacit_review_verdict,
          [ verdict_view/2              % +Request, -View
          ]).
:- autoload(library(apply), [maplist/3]).
:- use_module('../decide/decide', [request_verdict/2, verdict_effect/2]).
:- use_module('../decide/reasons', [about_subject/2, nearest_rule/3, rule_obstacles/4]).
:- use_module('../english/captions', [verdict_lead/3]).
:- use_module('../english/english', [rule_sentence/2]).
:- use_module('../english/explain', [explanation/2, obstacle_text/2]).
:- use_module('../english/requests', [request_question/3]).
:- use_module('../knowledge/store', [policy_rule/4]).
:- use_module('../language/requests', [request_field/3]).
:- use_module(vocabulary, [name_caution/3]).

/** <module> A request that the owner tries, and why it is decided as it is
*/

%!  verdict_view(+Request, -View:dict) is det.

verdict_view(Request, _{ effect: Effect, ask: Ask, question: Question, lead: Lead, rule: Sentence,
                         reasons: Reasons, cautions: Cautions, explanation: Proof
                       }) :-
    request_verdict(Request, Verdict),
    verdict_effect(Verdict, Effect),
    (   Verdict = ask(_) -> Ask = true ; Ask = false ),
    request_question(Request, "at the place on the map", Question),
    grounds(Verdict, Request, Kind, Rules, Reasons),
    verdict_lead(Kind, Request, Lead),
    (   Rules = [Id]
    ->  policy_rule(Id, Rule, _, _),
        rule_sentence(Rule, Sentence)
    ;   Sentence = null
    ),
    findall(Text, ( request_field(Request, Field, Name), name_caution(Field, Name, Text) ), Cautions),
    explanation(Request, Proof).

grounds(default, Request, Kind, Rules, Reasons) :-
    !,
    (   nearest_rule(Request, Id, Obstacles),
        about_subject(Request, Id)
    ->  Kind-Rules = nearest-[Id],
        maplist(obstacle_text, Obstacles, Reasons)
    ;   Kind-Rules-Reasons = stranger-[]-[]
    ).
grounds(doubt(Id), Request, doubt, [Id], Reasons) :-
    !,
    rule_obstacles(Request, Id, _, Obstacles),
    maplist(obstacle_text, Obstacles, Reasons).
grounds(Verdict, _, Kind, [Id], Reasons) :-
    Verdict =.. [Kind, Id|Reasons].

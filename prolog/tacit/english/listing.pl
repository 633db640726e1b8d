:- module(tacit_listing,
          [ print_policy/1              % +Form
          ]).
:- use_module('../knowledge/store', [policy_rule/4]).
:- use_module('../language/layout', [clause_text/2, clause_text/3]).
:- use_module(english, [cuboid_sentence/2, rule_sentence/2]).

/** <module> The policy in force, for reading
*/

%!  print_policy(+Form:oneof([prolog, english])) is det.

print_policy(prolog) :-
    forall(setting(Fact), ( clause_text(Fact, Text), writeln(Text) )),
    forall(policy_rule(_, Clause, Names, _), ( clause_text(Clause, Names, Text), writeln(Text) )).
print_policy(english) :-
    forall(policy_rule(_, Clause, _, _), ( rule_sentence(Clause, Text), writeln(Text) )),
    forall(tacit_kb:cuboid(Name, Where, When),
           ( cuboid_sentence(cuboid(Name, Where, When), Text), writeln(Text) )).

setting(policy_owner(Name)) :-
    tacit_kb:policy_owner(Name).
setting(time_zone(Zone)) :-
    tacit_kb:time_zone(Zone).
setting(cuboid(Name, Where, When)) :-
    tacit_kb:cuboid(Name, Where, When).

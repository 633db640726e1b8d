% The scenario of "Learning Privacy Policies" by Bandara, Russo and Lupu.

about("Charles overrides his policy for two taxi firms, and tacit suggests a rule.").

init(['knowledge.pl']).
say("His father has set up his phone with one rule:").
list_policy.
expect(allow, request(alice, read, charles, location, 'have peace of mind')).

say("1. Charles needs a lift, and asks zCars to pick him up where he is.").
say("2. That would break his policy.").
expect(deny, request(zCars, read, charles, location, pickup)).
why(request(zCars, read, charles, location, pickup)).

say("3. He overrides it.").
record(allow, request(zCars, read, charles, location, pickup)).

say("4. The taxi takes him home. One override says nothing of other firms, so all that tacit \c
     could suggest is this:").
suggest.
expect_suggested([add(policy(allow, zCars, read, charles, location, pickup))]).

say("5. Next time he calls qCabs, and has to override his policy again.").
expect(deny, request(qCabs, read, charles, location, pickup)).
record(allow, request(qCabs, read, charles, location, pickup)).

say("6. Both are registered firms. tacit suggests a rule, and Charles accepts it.").
suggest.
expect_suggested([add((policy(allow, X, read, charles, location, pickup) :- is_a(X, regFirm)))]).
expect(deny, request(aceTaxis, read, charles, location, pickup)).
accept.

say("A registered firm that he has never called may now pick him up. An unregistered one may \c
     not, and no firm may have his location for another purpose.").
expect(allow, request(aceTaxis, read, charles, location, pickup)).
expect(deny, request(shadyRides, read, charles, location, pickup)).
expect(deny, request(zCars, read, charles, location, advertising)).

say("His policy is now:").
list_policy.

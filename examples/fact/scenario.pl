% Theory completion: the rules are right, and the knowledge lacks something.

about("An override reveals a missing fact, and others reveal what \"trusted\" means.").

init(['knowledge.pl']).
list_policy(english).

say("Charles calls newCab, which his phone knows only as a taxi firm. He overrides the denial.").
expect(deny, request(newCab, read, charles, location, pickup)).
record(allow, request(newCab, read, charles, location, pickup)).

say("One fact explains that better than a new rule does. tacit asks, and shows what else would \c
     follow: newCab could also see his phone number.").
suggest.
expect_suggested([add(is_a(newCab, regFirm))]).
accept.
expect(allow, request(newCab, read, charles, location, pickup)).
expect(allow, request(newCab, read, charles, phone, booking)).

say("He shares his photos with two friends, and not with a classmate. No decision mentions \c
     trusted/1, but only a definition of it would make the last rule fit.").
record(allow, request(dee, read, charles, photos, fun)).
record(allow, request(eve, read, charles, photos, fun)).
record(deny, request(gil, read, charles, photos, fun)).
suggest.
expect_suggested([add((trusted(X) :- is_a(X, friend)))]).
accept.
expect(allow, request(finn, read, charles, photos, fun)).
expect(deny, request(hal, read, charles, photos, fun)).

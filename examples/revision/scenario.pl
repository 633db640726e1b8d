% The owner changes her mind, turns a suggestion down, and edits by hand. The decisions are invented.

about("Noor's hours change; she accepts one edit, rejects another, and makes a third by hand.").

init(['knowledge.pl']).
say("In January, Noor's decisions agree with the rule that she wrote.").
record('january.csv').
suggest.
expect_suggested([]).

say("In February she starts to leave at four, and keeps overriding it. January's decisions say \c
     otherwise, but they are older.").
record('february.csv').
suggest.
expect_suggested([replace(cuboid(work_hours, _, _), cuboid(work_hours, anywhere, weekly(_, 9:00, 16:00)))]).
accept.
expect(deny, [subject(ada), action(read), target(noor), resource(location), purpose(meeting),
              time('2025-02-11T17:00')]).

say("She lets her mother see her once. She does not want that to be a rule, and is not asked again.").
record(allow, request(mum, read, noor, location, safety)).
suggest.
expect_suggested([add(policy(allow, mum, read, noor, location, safety))]).
reject.
suggest.
expect_suggested([]).

say("She stops working on Fridays, and says so in a text editor.").
edit("[mon,tue,wed,thu,fri]", "[mon,tue,wed,thu]").
expect(deny, [subject(ada), action(read), target(noor), resource(location), purpose(meeting),
              time('2025-02-14T10:00')]).

say("An edit by hand is a version like any other, and can be undone.").
undo.
expect(allow, [subject(ada), action(read), target(noor), resource(location), purpose(meeting),
               time('2025-02-14T10:00')]).
history.

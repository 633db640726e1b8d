% A generated month of one person's movements, with decisions labelled by invented rules.
% tests/bench/generate_campus.py writes the four tables.

about("Maya answers requests for her location for a month, and her policy grows week by week.").

init(['knowledge.pl']).

say("Week 1. Three colleagues ask where Maya is, and she answers each request by hand. tacit \c
     pools their decisions, reuses the place that she has named, and finds the hours.").
record('week1.csv').
suggest.
accept.

say("Dev is a colleague who has never asked. He may see her in the lab on a Tuesday morning, \c
     but not that night, nor at home. An acquaintance may not see her at all.").
expect(allow, [subject(dev), action(read), target(maya), resource(location), purpose(company),
               time('2025-05-06T11:00'), lat(40.4435), lon(-79.9444)]).
expect(deny, [subject(dev), action(read), target(maya), resource(location), purpose(company),
              time('2025-05-06T22:00'), lat(40.4435), lon(-79.9444)]).
expect(deny, [subject(dev), action(read), target(maya), resource(location), purpose(company),
              time('2025-05-06T11:00'), lat(40.4533), lon(-79.9324)]).
expect(deny, [subject(kit), action(read), target(maya), resource(location), purpose(company),
              time('2025-05-06T11:00'), lat(40.4435), lon(-79.9444)]).

say("Week 2. Her parents ask too. She lets them see that she is safe at night, so this window \c
     runs past midnight.").
record('week2.csv').
suggest.
accept.
expect(allow, [subject(mum), action(read), target(maya), resource(location), purpose(company),
               time('2025-05-05T02:00'), lat(40.4533), lon(-79.9324)]).
expect(deny, [subject(mum), action(read), target(maya), resource(location), purpose(company),
              time('2025-05-05T12:00'), lat(40.4533), lon(-79.9324)]).

say("Week 3. Her parents have now seen her at night in three places, which speaks for others too.").
record('week3.csv').
suggest.
accept.
expect(allow, [subject(mum), action(read), target(maya), resource(location), purpose(company),
               time('2025-05-05T02:00'), lat(40.4349), lon(-79.9507)]).

say("Her swimming team may know when she is at the pool, a place with no name yet.").
suggest.
accept.
expect(allow, [subject(hana), action(read), target(maya), resource(location), purpose(company),
               time('2025-05-10T15:00'), lat(40.4349), lon(-79.9507)]).
expect(deny, [subject(hana), action(read), target(maya), resource(location), purpose(company),
              time('2025-05-10T15:00'), lat(40.4435), lon(-79.9444)]).

say("Week 4. Her flatmates may see her all over town, except at a clinic: a rule with a hole. \c
     It says nothing of cities where she has never been.").
record('week4.csv').
suggest.
accept.
expect(allow, [subject(jo), action(read), target(maya), resource(location), purpose(company),
               time('2025-05-07T13:00'), lat(40.4349), lon(-79.9507)]).
expect(deny, [subject(jo), action(read), target(maya), resource(location), purpose(company),
              time('2025-05-07T13:00'), lat(40.4477), lon(-79.9385)]).
expect(deny, [subject(jo), action(read), target(maya), resource(location), purpose(company),
              time('2025-05-07T13:00'), lat(40.7128), lon(-74.0060)]).

say("A month of decisions has become this policy:").
list_policy.

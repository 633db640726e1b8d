% The preview of each kind of change on the page, against what decide/2 says before and after it is made.

:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module(library(tacit)).
:- use_module(library(tacit/decide/decide), [requests_verdicts/2, verdict_effect/2]).
:- use_module(library(tacit/knowledge/changes), [supposing/2]).
:- use_module(library(tacit/language/native), [policy_text/1, sql/3]).
:- use_module(library(tacit/language/requests), [parts_request/2]).
:- use_module(library(tacit/web/actions), [act/3]).
:- use_module(library(tacit/web/views), [view/3]).
:- use_module(library(tacit/workspace/folder), [in_workspace/1]).
:- use_module(library(tacit/workspace/pause), [is_paused/0, resuming/1]).
:- use_module(support).

:- begin_tests(previews).

people([ana, ben, cy, dad]).
circles([kin, crew, rival]).

spot(home, 10.5, 10.5).
spot(gym, 20.5, 20.5).
spot(elsewhere, 40.5, 40.5).

random_rule((policy(Effect, Subject, see, noor, Resource, _, C) :- Body)) :-
    random_member(Effect, [allow, allow, deny]),
    random_member(Resource, [location, photos]),
    circles(Circles),
    people(People),
    maplist(random_member, [Circle, Person, Place], [Circles, People, [home, gym]]),
    random_member(Subject-Body,
                  [ X-is_a(X, Circle), X-(is_a(X, Circle), inside(C, Place)), Person-inside(C, Place),
                    X-(is_a(X, Circle), \+ inside(C, Place)), X-(is_a(X, Circle), X \= Person)
                  ]).

random_workspace(Seed, Paused, Folder) :-
    set_random(seed(Seed)),
    workspace("is_a(kin, contact). is_a(crew, contact). is_a(rival, contact).\n", Folder),
    findall(add(Rule), ( between(1, 4, _), random_rule(Rule) ), Rules),
    edit_policy([ add(policy_owner(noor)), add(time_zone('UTC')),
                  add(cuboid(home, box(10.0, 10.0, 11.0, 11.0), always)),
                  add(cuboid(gym, box(20.0, 20.0, 21.0, 21.0), always)),
                  add(is_a(ana, kin)), add(is_a(dad, kin)), add(is_a(ben, crew)), add(is_a(ana, crew)),
                  add(is_a(cy, rival)), add(is_a(ben, rival)), add(policy(ask, _, see, noor, _, _))
                ]),
    forall(member(Change, Rules), catch(edit_policy([Change]), error(tacit_input(_, _), _), true)),
    record_decision(deny, [subject(cy), action(see), target(noor), resource(photos), lat(10.5), lon(10.5)]),
    (   Paused == true -> edit_policy([add(policy(deny, _, _, _, _, _))]) ; true ).

% Subject-Resource-Spot for each request that is allowed now, and for each that will be once sharing resumes.
granted(Now, Resumed) :-
    in_workspace(( allowed(Now), resuming(Changes), supposing(Changes, allowed(Resumed)) )).

allowed(Granted) :-
    people(People),
    findall((Subject-Resource-Spot)-Request,
            ( member(Subject, People), member(Resource, [location, photos]), spot(Spot, Lat, Lon),
              parts_request([subject(Subject), action(see), target(noor), resource(Resource), lat(Lat), lon(Lon)],
                            Request)
            ),
            Pairs),
    pairs_keys_values(Pairs, Keys, Requests),
    requests_verdicts(Requests, Verdicts),
    pairs_keys_values(Decided, Keys, Verdicts),
    findall(Key, ( member(Key-Verdict, Decided), verdict_effect(Verdict, allow) ), Found),
    sort(Found, Granted).

% The same, as the owner would read it from the preview's sentences.
told(Lines, Told) :-
    people(People),
    findall(Subject-Resource-Spot,
            ( member(Line, Lines),
              _{name: Name, what: What, access: Access} :< Line,
              member(Subject, People),
              atom_string(Subject, Name),
              member(Resource, [location, photos]),
              says(What, Resource),
              spot(Spot, _, _),
              covers(Access, Spot)
            ),
            Found),
    sort(Found, Told).

covers(Access, Spot) :-
    (   says(Access, "anywhere") -> \+ says(Access, Spot) ; says(Access, Spot) ).

stored(Text-Decisions) :-
    in_workspace(( policy_text(Text), sql('SELECT * FROM decisions', [], Decisions) )).

random_text(Names, Text) :-
    call(Names, List),
    random_member(Name, List),
    atom_string(Name, Text).

some_rule(Id) :-
    view(policy, _{}, Policy),
    findall(Own, ( member(Rule, Policy.rules), Rule.effect \== ask, get_dict(id, Rule, Own) ), Ids),
    random_member(Id, Ids).

membership(Membership) :-
    random_member(Membership, [["ana", "kin"], ["dad", "kin"], ["ben", "crew"], ["ben", "rival"], ["cy", "rival"]]).

draft(new_rule, _{fields: _{effect: Effect, subject: [Circle], action: ["see"], target: ["noor"],
                            resource: ["location"]}}) :-
    random_member(Effect, ["allow", "deny"]),
    random_text(circles, Circle).
draft(subject, _{rule: Id, fields: _{subject: [Circle]}}) :-
    some_rule(Id),
    random_text(circles, Circle).
draft(resource, _{rule: Id, fields: _{resource: [Resource]}}) :-
    some_rule(Id),
    random_member(Resource, ["location", "photos"]).
draft(place, _{rule: Id, where: [_{name: Place, side: Side}]}) :-
    some_rule(Id),
    maplist(random_member, [Place, Side], [["home", "gym"], ["inside", "outside"]]).
draft(delete_rule, _{remove: _{rule: Id}}) :-
    some_rule(Id).
draft(join, _{people: _{join: [[Name, Circle]]}}) :-
    maplist(random_text, [people, circles], [Name, Circle]).
draft(leave, _{people: _{leave: [Membership]}}) :-
    membership(Membership).
draft(move, _{people: _{leave: [[Name, Old]], join: [[Name, New]]}}) :-
    membership([Name, Old]),
    random_text(circles, New).
draft(end, _{people: _{leave: [Membership], end: true}}) :-
    membership(Membership).

% Shown is the preview, and Make makes the change. A draft that is refused or idle is no change.
change(Kind, Shown, act(edit, Draft, _)) :-
    draft(Kind, Typed),
    catch(act(preview, Typed, Shown), error(tacit_input(_, _), _), fail),
    get_dict(idle, Shown, false),
    put_dict(version, Typed, Shown.version, Draft).
change(always, Shown, act(respond, _{id: Id, answer: "always", version: Version}, _)) :-
    random_text(people, Name),
    in_workspace(sql('INSERT INTO asks (subject, action, target, resource, attributes, lat, lon) \c
                      VALUES (?, \'see\', \'noor\', \'photos\', \'{}\', 20.5, 20.5) RETURNING id', [Name], [[Id]])),
    catch(act(preview, _{always: Id}, Shown), error(tacit_input(_, _), _), fail),
    get_dict(idle, Shown, false),
    get_dict(version, Shown, Version).
change(restore, Shown, act(restore, _{latest: Latest, number: Number}, _)) :-
    view(history, _{}, History),
    get_dict(latest, History, Latest),
    random_between(2, 4, Number),
    view(comparison, _{from: Latest, to: Number}, Comparison),
    get_dict(change, Comparison, Shown).

told_truly(Kind) :-
    stored(Stored),
    granted(Was, WouldHaveBeen),
    once(change(Kind, Shown, Make)),
    assertion(Make),
    granted(Is, WillBe),
    (   is_paused -> Before-After = WouldHaveBeen-WillBe ; Before-After = Was-Is ),
    maplist(ord_subtract, [After, Before], [Before, After], [Gained, Lost]),
    maplist(told, [Shown.gains, Shown.losses], [Gains, Losses]),
    assertion(Kind-Gains-Losses == Kind-Gained-Lost),
    undo,
    assertion(stored(Stored)).

kinds(true, [delete_rule, end, join, leave, move, new_rule, place, resource, restore, subject]).
kinds(false, [always|Kinds]) :-             % No request waits during a pause.
    kinds(true, Kinds).

test(every_kind_of_change_does_what_its_preview_says_and_is_undone_exactly,
     [forall(kinds(Paused, Kinds)), true(Checked == Kinds)]) :-
    findall(Kind,
            ( between(1, 5, Seed),
              setup_call_cleanup(random_workspace(Seed, Paused, Folder),
                                 include(told_truly, Kinds, Made),
                                 discard(Folder)),
              member(Kind, Made)
            ),
            All),
    sort(All, Checked).

test(a_preview_names_the_shares_that_it_leaves_out,
     [setup(random_workspace(1, false, Folder)), cleanup(discard(Folder))]) :-
    in_workspace(sql("INSERT INTO shares (viewer, link, resource, until) VALUES \c
                      ('dad', NULL, 'town', unixepoch() + 600), (NULL, 'x', 'town', unixepoch() + 600), \c
                      ('cy', NULL, 'town', 1)", [], _)),
    act(preview, _{people: _{leave: [["dad", "kin"]]}}, Shown),
    get_dict(caveats, Shown, [Caveat]),
    assertion(says(Caveat, "sharing with dad and a guest for a while")).

:- end_tests(previews).

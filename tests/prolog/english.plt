% What a person reads of rules, changes and requests.

:- use_module(library(plunit)).
:- use_module(library(tacit)).
:- use_module(library(tacit/english/edits), [edits_summary/2]).
:- use_module(library(tacit/english/english), [rule_sentence/2]).
:- use_module(library(tacit/english/requests), [request_question/2]).
:- use_module(library(tacit/language/requests), [parts_request/2]).
:- use_module(support).

:- begin_tests(english).

noor("policy_owner(noor). time_zone('Europe/Amsterdam').
      is_a(mum, family). is_a(ana, colleague). is_a(bo, close_friend). is_a(photo, media).
      cuboid(home, box(52.372, 4.860, 52.374, 4.864), always).
      cuboid(work, box(52.339, 4.872, 52.341, 4.875), always).
      cuboid(town, box(52.30, 4.80, 52.40, 4.95), always).
      cuboid(place_1, box(52.339, 4.872, 52.341, 4.875), weekly([mon, tue, wed, thu, fri], 9:00, 17:30)).
      cuboid(place_2, box(52.330, 4.850, 52.380, 4.874), always).
      cuboid(place_3, box(52.310, 4.900, 52.311, 4.901), always).
      cuboid(place_4, box(52.500, 4.861, 52.501, 4.863), always).
      cuboid(hours_1, anywhere, weekly([fri, sat], 22:00, 2:00)).
      cuboid(hours_2, anywhere, weekly([mon, sat], 0:00, 24:00)).\n").

owned((policy(allow, X, see, noor, location, _, C) :- is_a(X, family), inside(C, place_1)),
      "Family can see your location at work, on weekdays from 9:00 to 17:30.").
owned((policy(allow, X, _, _, _, _) :- is_a(X, family)),
      "Family can do anything.").
owned(policy(allow, _, see, _, location, _), "Anyone can see anyone's location.").
owned((policy(deny, X, _, noor, R, ads) :- is_a(X, close_friend), is_a(R, media)),
      "No close friend can do anything with any media of yours for ads.").
owned((policy(deny, _, see, noor, location, _, C) :- inside(C, home), inside(C, hours_1)),
      "Nobody can see your location at home, on Fridays and Saturdays from 22:00 to 2:00 the next day.").
owned((policy(ask, X, see, noor, phone_number, _) :- is_a(X, colleague)),
      "You are asked before any colleague can see your phone number.").
owned((policy(allow, mum, see, noor, location, _, C) :-
           inside(C, town), \+ inside(C, home), \+ inside(C, hours_2)),
      "mum can see your location in town (10.2 km by 11.1 km), except at home or on Mondays and Saturdays.").
owned((policy(allow, mum, see, noor, location, _, C) :- inside(C, place_2)),
      "mum can see your location in an area of 1.6 km by 5.6 km that takes in home and part of work.").
owned((policy(allow, mum, see, noor, location, _, C) :- inside(C, place_3)),
      "mum can see your location in a part of town (68 m by 111 m).").
owned((policy(allow, mum, see, noor, location, _, C) :- inside(C, place_4)),
      "mum can see your location in an area of 135 m by 111 m that lies 14.2 km north of home.").
owned((policy(allow, mum, see, noor, location, _, C) :- inside(C, place_1), inside(C, hours_2)),
      "mum can see your location at work, on Mondays from 9:00 to 17:30.").
owned((policy(allow, mum, see, noor, location, _, C) :- inside(C, town), inside(C, home)),
      "mum can see your location at home.").
owned((policy(allow, mum, see, noor, location, _, C) :- inside(C, work), inside(C, home)),
      "mum can see your location when both at work and at home.").
owned(policy(deny, family, see, noor, location, _),
      "family (that very name, and not its members) cannot see your location.").
owned((policy(allow, X, see, noor, location, _) :- member(X, ['Mary Ann', anyone, 'bo, but not ana'])),
      "Mary Ann, \"anyone\" and \"bo, but not ana\" can see your location.").

test(an_owners_rules, [forall(owned(Rule, Expected)), Sentence == Expected]) :-
    noor(Text),
    given(Text),
    rule_sentence(Rule, Sentence).

general(policy(allow, X, read, X, diary, _), "Anyone can read their own diary.").
general(policy(allow, ann, _, _, _, _), "ann can do anything.").
general((policy(deny, _, A, bob, R, ads) :- member(A, [read, copy]), is_a(R, photo)),
        "Nobody can read or copy any photo of bob's for ads.").
general((policy(allow, X, read, _, R, _) :-
             is_a(R, chart), ward(X, W), ward(R, W), forall(topic(R, T), skill(X, T))),
        "Anyone can read any chart, if their ward matches the chart's ward and all of the chart's topic \c
         are among their skill.").
general((policy(allow, _, read, _, R, _) :- is_a(R, folder), forall(file(R, F), published(F))),
        "Anyone can read any folder, if each of the folder's file counts as published.").
general((policy(allow, X, read, bob, diary, care) :- parent_of(bob, X), \+ away(X), level(X, L), L >= 3),
        "Anyone can read bob's diary for care, if bob is linked to them by \"parent of\", they do not \c
         count as away and their level is at least 3.").
general((policy(allow, X, read, _, doc, _) :- sub_atom(X, 0, _, _, adm)),
        "Anyone can read doc, if sub_atom(Subject, 0, _, _, adm) holds.").
general((policy(allow, ann, A, bob, R, _) :- member(A-R, [read-diary, write-notes])),
        "ann can read bob's diary and write bob's notes.").
general((policy(allow, X, A, T, R, _) :-
             is_a(X, clerk), member(A-T-R, [read-bob-diary, copy-bob-diary, read-cy-notes]), ready(X)),
        "Any clerk can copy or read bob's diary; and read cy's notes, in each case, if they count as ready.").
general((policy(deny, S, A, _, doc, _) :- member(S-A, [ann-read, bo-read, cy-copy])),
        "ann and bo cannot read doc; and cy cannot copy doc.").
general((policy(allow, ann, read, _, doc, _, C) :- attribute(C, name, plan)),
        "ann can read doc, if the name is plan.").
general(policy(allow, ann, read, bob, secrets, _), "ann can read bob's secrets.").
general((policy(allow, X, A, _, R, _) :-
             is_a(X, clerk), member(A, [read, copy]), ready(R), \+ (A = copy, ward(R, w1)), \+ (team(X, T), owner(R, T))),
        "Any clerk can read or copy anything, if the resource counts as ready, unless the action is copy and \c
         the resource's ward is w1; or their team matches the resource's owner.").
general((policy(deny, S, A, T, R, P) :- refused(S, A, T, R, P)),
        "Nobody can do what is listed as refused.").
general((policy(allow, ada, A, shop, R, _) :- member(A-R, [get-pods, create-'cronjobs.batch'])),
        "ada can create cronjobs and get pods, in shop.").
general((policy(allow, ada, A, shop, R, _) :-
             member(A-R, [get-pods, list-pods, get-services, list-services, patch-'deployments.apps/scale'])),
        "ada can get and list pods and services; and patch deployments/scale, all in shop.").
general((policy(allow, ada, A, T, R, _) :- member(A-T-R, [get-web-pods, get-db-pods, list-db-secrets])),
        "ada can get pods, in db and web; and list secrets, in db.").
general((policy(deny, ada, A, _, R, _) :- member(A, [get, list]), member(R, [secrets, 'events.events.k8s.io'])),
        "ada cannot get or list secrets or events.events.k8s.io, in any namespace.").
general(policy(allow, ada, list, _, 'widgets.example.com', _),
        "ada can list widgets.example.com, in every namespace.").
general((policy(allow, ada, get, shop, secrets, _, C) :- attribute(C, name, 'api-key')),
        "ada can get secrets named api-key, in shop.").
general((policy(allow, ada, get, shop, secrets, _, C) :- attribute(C, name, N), member(N, [a, b])),
        "ada can get secrets named a or b, in shop.").
general((policy(allow, ada, get, shop, R, _, C) :- attribute(C, name, N), member(R-N, [pods-a, secrets-b])),
        "ada can get pods named a and get secrets named b, in shop.").
general((policy(allow, ada, get, shop, pods, _, C) :- attribute(C, name, N), matches(N, 'web-{number}')),
        "ada can get pods, in shop, if the name is of the form web-{number}.").
general((policy(allow, ada, get, shop, namespaces, _, C) :- attribute(C, name, shop)),
        "ada can get namespaces named shop.").
general(policy(allow, ada, list, _, nodes, _), "ada can list nodes.").
general((policy(allow, ada, get, T, '/healthz', _) :- absent(T)), "ada can get /healthz.").
general((policy(allow, ada, list, T, pods, _) :- absent(T)),
        "ada can list pods, if the request gives no namespace.").
general((policy(allow, X, get, T, pods, _) :- team(X, T)),
        "Anyone can get pods, in the namespace that is their team.").
general((policy(allow, ada, get, T, pods, _) :- T \= billing),
        "ada can get pods, in any namespace, if the namespace is not billing.").
general(policy(allow, 'system:kube-scheduler', _, shop, _, _), "system:kube-scheduler can do anything, in shop.").

test(other_rules, [forall(general(Rule, Expected)), Sentence == Expected]) :-
    given(""),
    rule_sentence(Rule, Sentence).

test(a_question_names_the_place, Text == "May ana see your location at work, on Tuesday 4 March 2025 at 9:05?") :-
    noor(Knowledge),
    given(Knowledge),
    parts_request([ subject(ana), action(see), target(noor), resource(location), lat(52.34), lon(4.873),
                    time('2025-03-04T08:05Z')
                  ], Request),
    request_question(Request, Text).

test(a_question_about_a_cluster, Text == "May ada get secrets named db, in shop?") :-
    given(""),
    parts_request([subject(ada), action(get), target(shop), resource(secrets), attribute(name, db)], Request),
    request_question(Request, Text).

test(a_summary_leaves_out_no_rule, Summary == "Add a rule: ann can do anything. Add a rule: bo can do anything.") :-
    given(""),
    edits_summary([add(policy(allow, ann, _, _, _, _)), add(policy(allow, bo, _, _, _, _))], Summary).

test(a_denial_is_explained_by_a_rule_about_the_subject) :-
    noor(Knowledge),
    string_concat(Knowledge, "policy(allow, X, _, _, _, _) :- is_a(X, family).
                              policy(allow, X, _, _, _, _, C) :-
                                  is_a(X, colleague), inside(C, work), inside(C, hours_2).", Text),
    given(Text),
    with_output_to(string(Why), why([subject(ana), lat(52.373), lon(4.862), time('2025-03-04T10:00Z')])),
    says(Why, "Any colleague can"),
    says(Why, "\n  it is not at work\n  it is not on Mondays and Saturdays\n").

test(a_policy_has_one_owner) :-
    refusal("policy_owner(ann). policy_owner(bo).", Message),
    says(Message, "one owner").

test(the_sentence_above_a_rule_follows_its_cuboids,
     [setup(( noor(Text), workspace(Text, Folder) )), cleanup(discard(Folder))]) :-
    Rule = (policy(allow, mum, see, noor, location, _, C) :- inside(C, hours_1)),
    edit_policy([add(Rule)]),
    edit_policy([replace(cuboid(hours_1, anywhere, weekly([fri, sat], 22:0, 2:0)),
                         cuboid(hours_1, anywhere, weekly([sun], 9:0, 10:0)))]),
    directory_file_path(Folder, 'policy.pl', File),
    read_file_to_string(File, Changed, []),
    says(Changed, ").\n\n% mum can see your location on Sundays from 9:00 to 10:00.\npolicy("),
    edit_policy([delete(Rule)]),
    read_file_to_string(File, Deleted, []),
    \+ says(Deleted, "mum can").

:- end_tests(english).

% An edit on the page changes its rule to just what was drawn, and no other rule at all.

:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module(library(tacit)).
:- use_module(library(tacit/web/actions), [act/3]).
:- use_module(library(tacit/web/views), [view/3]).
:- use_module(support).

:- begin_tests(drafts).

knowledge("time_zone('UTC'). is_a(ana, colleague). is_a(mum, family).
           cuboid(town, box(0, 0, 9, 9), always).
           cuboid(work, box(1, 1, 2, 2), always).
           cuboid(home, box(5, 5, 6, 6), always).
           cuboid(shift, box(1, 1, 2, 2), weekly([mon], 9:00, 17:00)).
           cuboid(days, anywhere, weekly([mon], 9:00, 17:00)).\n").

%   rules(Text, Place, Week, Home): the colleagues' rules, and where and when they hold. Home is left
%   out by the rule itself, carved out by another, or open.

rules("allow(inside(C, shift)).", "work", [[540, 1020]], open).
rules("allow(inside(C, work), inside(C, days)).", "work", [[540, 1020]], open).
rules("allow(inside(C, town)). deny(inside(C, town), inside(C, home)).", "town", [[0, 10080]], carved).
rules("allow(inside(C, town), inside(C, days)). deny(inside(C, town), inside(C, days), inside(C, home)).",
      "town", [[540, 1020]], carved).
rules("allow(inside(C, days)). deny(inside(C, home)).", anywhere, [[540, 1020]], carved).
rules("allow(inside(C, days), \\+ inside(C, home)).", anywhere, [[540, 1020]], left_out).
rules("allow(true).", anywhere, [[0, 10080]], open).

policy_text(Rules, Family, Text) :-
    knowledge(Knowledge),
    foldl(spelt_out, [allow, deny], Rules, Written),
    format(string(Text), "~w~w~npolicy(allow, X, _, _, _, _, C) :- is_a(X, family), ~w.~n",
           [Knowledge, Written, Family]).

spelt_out(Effect, Short, Long) :-
    atom_concat(Effect, '(', Opening),
    atomic_list_concat(Parts, Opening, Short),
    format(atom(Head), "policy(~w, X, _, _, _, _, C) :- is_a(X, colleague), (", [Effect]),
    atomic_list_concat(Parts, Head, Long).

spot(work, 1.5, ["work", "town", anywhere]).
spot(home, 5.5, ["town", anywhere]).
spot(abroad, 20, [anywhere]).

moment(600, '2025-03-03T10:00Z').
moment(1200, '2025-03-03T20:00Z').
moment(2040, '2025-03-04T10:00Z').

granted(Subject, Granted) :-
    findall(Spot-Minute,
            ( spot(Spot, Degrees, _),
              moment(Minute, Time),
              decide([subject(Subject), lat(Degrees), lon(Degrees), time(Time)], allow)
            ),
            Granted).

drawn(Place, Week, Home, Granted) :-
    findall(Spot-Minute,
            ( spot(Spot, _, Within),
              memberchk(Place, Within),
              once(( Spot \== home ; Home == open )),
              moment(Minute, _),
              once(( member([From, To], Week), From =< Minute, Minute < To ))
            ),
            Granted).

random_draft(Place0-Week0, Home, Place-Week, _{where: Where, when: When}) :-
    random_member(Week, [Week0, [[540, 1260]], [[0, 10080]], [[1140, 1260], [1980, 2100]]]),
    (   Week == Week0 -> When = null ; When = _{week: Week} ),
    random_member(Place, [Place0, "work", "town", anywhere]),
    findall(Draft,
            (   Place \== anywhere, Draft = _{name: Place}
            ;   Home == left_out, Draft = _{name: "home", side: "outside"}
            ),
            Places),
    (   Place == Place0 -> Where = null ; Where = Places ).

edited(Seed) :-
    set_random(seed(Seed)),
    findall(rules(Text, Place, Week, Home), rules(Text, Place, Week, Home), All),
    random_member(rules(Rules, Place0, Week0, Home), All),
    random_member(Family, ["inside(C, shift)", "inside(C, days)", "\\+ inside(C, days)", "inside(C, work)"]),
    policy_text(Rules, Family, Policy),
    random_draft(Place0-Week0, Home, Place-Week, Draft),
    setup_call_cleanup(quietly(workspace(Policy, Folder)),
                       ( granted(mum, Before),
                         view(policy, _{}, View),
                         _{version: Version, rules: [Rule|_]} :< View,
                         get_dict(id, Rule, Id),
                         put_dict(_{version: Version, rule: Id}, Draft, Body),
                         once(act(edit, Body, _)),
                         maplist(granted, [ana, mum], [Now, After])
                       ),
                       discard(Folder)),
    drawn(Place, Week, Home, Wanted),
    assertion(Now-After == Wanted-Before).

test(a_rule_holds_just_where_and_when_it_is_drawn, forall(between(1, 80, Seed))) :-
    edited(Seed).

:- end_tests(drafts).

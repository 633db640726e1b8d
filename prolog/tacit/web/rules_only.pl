:- module(tacit_review_rules_only,
          [ rules_only_view/1           % -View
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [list_to_set/2, member/2, nth1/3]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(terms), [mapsubterms/3]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/cuboids', [generated_name/1, named_place/2]).
:- use_module('../knowledge/hierarchy', [is_class/1]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/regions', [same_box/2]).
:- use_module('../language/rules', [rule_parts/5]).
:- use_module(policy, [policy_view/1]).
:- use_module(vocabulary, [field_vocabulary/2]).

/** <module> A policy that can be shown to others

A sentence names the people whom a rule singles out, and tells an unnamed area by where it lies. So the
sentences are made from a policy in which each such person and area has only a number.
*/

%!  rules_only_view(-View:dict) is det.
%
%   View has the sentences and hours of the rules, and nothing else: no contact, no position and no history.

rules_only_view(View) :-
    findall(Name, contact(Name), Found),
    list_to_set(Found, Contacts),
    findall(Name, unnamed_area(Name), Areas),
    maplist(aliases, [name-Contacts, 'unnamed place'-Areas], [People, Places]),
    findall(Change, disguise(People, Places, Change), Changes),
    supposing(Changes, policy_view(Whole)),
    stripped(Whole, View).

aliases(Stem-Names, Aliases) :-
    findall(Name-Alias, ( nth1(Number, Names, Name), atomic_list_concat([Stem, Number], ' ', Alias) ), Aliases).

% Whoever is known as a subject, and any name that a test of the subject has.
contact(Name) :-
    field_vocabulary(subject, Known),
    rule_in_force(_, Rule),
    rule_parts(Rule, _, [Subject|_], _, Goals),
    (   sub_term(Name, Rule), atomic(Name), memberchk(Name, Known)
    ;   sub_term(Test, Goals), compound(Test), \+ is_list(Test), once(( arg(_, Test, Own), Own == Subject )),
        sub_term(Name, Test), atomic(Name)
    ),
    \+ ( Name == [] ; is_class(Name) ; tacit_kb:policy_owner(Name) ).

unnamed_area(Name) :-
    tacit_kb:cuboid(Name, Box, _),
    Box \== anywhere,
    generated_name(Name),
    \+ ( named_place(_, Named), same_box(Named, Box) ).

disguise(_, Places, replace(cuboid(Name, Box, When), cuboid(Alias, Box, When))) :-
    member(Name-Alias, Places),
    tacit_kb:cuboid(Name, Box, When).
disguise(People, Places, replace(Rule, Disguised)) :-
    rule_in_force(_, Rule),
    mapsubterms(alias(People, Places), Rule, Disguised),
    Disguised \== Rule.

alias(People, Places, Term, Alias) :-
    (   subsumes_term(inside(_, _), Term)
    ->  Term = inside(Context, Name),
        (   atomic(Name), memberchk(Name-Place, Places) -> Alias = inside(Context, Place) ; Alias = Term )
    ;   atomic(Term),
        memberchk(Term-Alias, People)
    ).

stripped(View, _{ version: "", zone: Zone, owner: null, stamp: "", rules: Rules, shared: Shared,
                  places: [], hierarchy: [], circles: [], loners: [], names: Names, history: [],
                  latest: 0, standing: 0, undoable: false, redoable: false, zone_source: none,
                  recorded: _{decisions: 0, fixes: 0}, attributes: [], paused: Paused
                }) :-
    _{zone: Zone, shared: Shared, rules: Whole, paused: Paused} :< View,
    Names = _{subject: [], action: [], target: [], resource: [], purpose: []},
    findall(_{ id: "", effect: Effect, sentence: Sentence, brief: Brief, clause: null, location: null,
               editable: false, audience: "", fields: Names, ranges: [], reach: [], kinds: [],
               inside: [], outside: [], exceptions: [], area: null, hours: Hours, week: Week,
               dates: Dates, ended: Ended, tests: [], undrawn: Undrawn, plain: false
             },
            ( member(Rule, Whole),
              _{ effect: Effect, sentence: Sentence, brief: Brief, hours: Hours, week: Week,
                 dates: Dates, ended: Ended, undrawn: Undrawn
               } :< Rule
            ),
            Rules).

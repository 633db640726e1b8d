:- module(tacit_spellings,
          [ alike/2,                    % +Name, +Other
            twin/2,                     % +Name, -Twin
            is_wayward/1,               % +Name
            loose_names/2,              % +Terms, -Names
            loosely_is_a/2,             % ?Member, ?Class
            marked/3,                   % +Field, +Name, -Marked
            unmarked/2,                 % +Term, -Plain
            watch/3,                    % +Mode, +Term, -Watch
            rule_watch/2,               % +Id, -Watch
            policy_watch/1,             % -Watch
            granting_watch/1,           % -Watch
            misread/2,                  % +Watch, +Values
            watched_name/2,             % ?Likeness, ?Name
            watch_again/1,              % +Change
            watch_restored/0
          ]).
:- autoload(library(apply), [convlist/3, foldl/4, include/3, maplist/2]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [list_to_set/2, member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(ordsets), [ord_intersect/2, ord_memberchk/2]).
:- autoload(library(pairs), [map_list_to_pairs/3, pairs_keys/2]).
:- autoload(library(terms), [mapsubterms/3]).
:- use_module('../language/native', [name_likeness/2]).
:- use_module('../language/rules', [rule_effect/2, rule_parts/5, sub_compound/2]).
:- use_module(anchors, [is_anchored/2]).
:- use_module(hierarchy, [edge/2, has_member/2, is_a/2, is_class/1, reachable/3]).
:- use_module(store, [called_names/2, knowledge_predicate/2, policy_rule/4]).

/** <module> Names that may not be what they seem

`doubt.pl` cannot tell whether

  - `Contractor` is `contractor`, or `/%61dmin` is `/admin`. Such names are *alike*.
  - a *wayward* path in a request, such as `/a/../b`, is any other name.
  - a subject who is called `staff` is in the class `staff`, or in any other.

It is given the last two *marked*, as `'$name'(path, Name)` and `'$name'(class, Name)`.

Compiled rules know none of this. A *watch*, `watch(Names, Classes)`, says when they may *misread* a
request. Classes is true if they may call is_a/2. Names is `never` for a goal that only grants, since it
gains nothing by doubt. For one that may withhold it is `sometimes`, or `always` if the names that it
meets cannot be foreseen. The names that such goals consult are *watched*. If two of those are alike,
such a goal may misread any request, unless Names is `nearby`: then it is *anchored*, as `anchors.pl` says,
and misreads only a request with a name that is next to one of the two.
*/

:- dynamic watched_at/1, watched/2, watched_predicate/1, has_twins/0, known_watch/2,
    near_twin/1, knows_near_twins/0.

%!  alike(+Name, +Other) is semidet.
%!  twin(+Name, -Twin) is nondet.
%!  is_wayward(+Name) is semidet.
%
%   Alike names are not the same. A twin is a watched name that is alike.

alike(Name, Other) :-
    Name \== Other,
    likeness(Name, Likeness),
    likeness(Other, Likeness).

twin(Name, Twin) :-
    \+ \+ watched(_, _),
    likeness(Name, Likeness),
    watched(Likeness, Twin),
    Twin \== Name.

is_wayward(Name) :-
    is_name(Name),
    name_likeness(Name, "").

likeness(Name, Likeness) :-
    is_name(Name),
    name_likeness(Name, Likeness),
    Likeness \== "".

is_name(Term) :-
    ( atom(Term) ; number(Term) ),
    !.

%!  loose_names(+Terms:list, -Names:list) is det.
%
%   The names among Terms that are wayward, have a twin, or are like another of them.

loose_names(Terms, Names) :-
    include(is_name, Terms, Given),
    map_list_to_pairs(name_likeness, Given, Pairs),
    convlist(loose_name(Pairs), Pairs, Names).

loose_name(Pairs, Likeness-Name, Name) :-
    (   Likeness == ""
    ;   ( watched(Likeness, Other) ; member(Likeness-Other, Pairs) ),
        Other \== Name
    ),
    !.

%!  watched_name(?Likeness:string, ?Name) is nondet.

watched_name(Likeness, Name) :-
    watched(Likeness, Name).

%!  loosely_is_a(?Member, ?Class) is nondet.
%
%   is_a/2 does not hold, but would if names that are alike were one.

loosely_is_a(Member, Class) :-
    (   nonvar(Member)
    ->  loosely_reached(up, Member, Class)
    ;   nonvar(Class)
    ->  loosely_reached(down, Class, Member)
    ;   has_twins,
        is_a(Member, Member),
        loosely_reached(up, Member, Class)
    ),
    \+ is_a(Member, Class).

loosely_reached(Direction, Start, End) :-
    (   ( has_twins ; twin(Start, _) )
    ->  reachable(loose_step(Direction), [Start], Names)
    ;   nonvar(End),
        findall(Name, step_from(Direction, Start, Name), Names)
    ),
    (   var(End)
    ->  member(End, Names)
    ;   once(( member(Name, Names), ( Name == End ; alike(Name, End) ) ))
    ).

step_from(up, Member, Class) :- is_a(Member, Class).
step_from(down, Class, Member) :- is_a(Member, Class).

loose_step(up, Member, Class) :- edge(Member, Class).
loose_step(down, Class, Member) :- has_member(Class, Member).
loose_step(_, Name, Twin) :- twin(Name, Twin).

%!  marked(+Field, +Name, -Marked) is det.
%!  unmarked(+Term, -Plain) is det.

marked(Field, Name, Marked) :-
    (   is_wayward(Name) -> Path = '$name'(path, Name) ; Path = Name ),
    (   is_class_subject(Field, Name) -> Marked = '$name'(class, Path) ; Marked = Path ).

is_class_subject(subject, Name) :-
    atomic(Name),
    is_class(Name).

unmarked(Term, Plain) :-
    (   sub_compound('$name'(_, _), Term)
    ->  mapsubterms(without_mark, Term, Plain)
    ;   Plain = Term
    ).

without_mark(Term, Name) :-
    subsumes_term('$name'(_, _), Term),
    arg(2, Term, Inner),
    unmarked(Inner, Name).

%!  misread(+Watch, +Values:list(pair)) is semidet.
%
%   Compiled goals with this Watch might be wrong about these `Field-Name`.

misread(watch(Names, Classes), Values) :-
    (   Classes == true, memberchk(subject-Subject, Values), is_class_subject(subject, Subject)
    ->  true
    ;   Names == never
    ->  fail
    ;   ( Names == always ; has_twins, meets_twin(Names, Values) )
    ->  true
    ;   \+ are_plain(Values, [])
    ).

meets_twin(sometimes, _).
meets_twin(nearby, Values) :-
    (   knows_near_twins -> true ; with_mutex(tacit_spellings, find_near_twins) ),
    member(_-Name, Values),
    near_twin(Name).

% A name is next to a twin if it is one, is in one as a class, or shares a fact with one.
find_near_twins :-
    findall(Name, ( watched(Likeness, Name), once(( watched(Likeness, Twin), Twin \== Name )) ), Twins),
    reachable(has_member, Twins, Members),
    pairs_keys(Pairs, Twins),
    list_to_assoc(Pairs, Twinned),
    findall(Name,
            ( watched_predicate(Predicate), \+ memberchk(Predicate, [is_a, policy]),
              consulted(Predicate, Fact),
              once(( sub_term(Twin, Fact), get_assoc(Twin, Twinned, _) )),
              arg(_, Fact, Name)
            ),
            All, Members),
    sort(All, Names),
    retractall(near_twin(_)),
    forall(member(Name, Names), assertz(near_twin(Name))),
    assertz(knows_near_twins).

% As loose_names/2 finding none, for each request. None of Values is a watched name with a twin.
are_plain([], _).
are_plain([_-Name|Values], Strangers) :-
    (   ( compound(Name) ; watched(_, Name) )
    ->  are_plain(Values, Strangers)
    ;   name_likeness(Name, Likeness),
        Likeness \== "",
        \+ watched(Likeness, _),
        (   memberchk(Likeness-Other, Strangers) -> Other == Name ; true ),
        are_plain(Values, [Likeness-Name|Strangers])
    ).

%!  watch(+Mode:oneof([sure, maybe]), +Term, -Watch) is det.
%!  rule_watch(+Id, -Watch) is det.
%!  policy_watch(-Watch) is det.
%!  granting_watch(-Watch) is det.
%
%   The watch on the goals in Term, where it matters whether they are `sure` to hold or `maybe` do; on a
%   rule in force; on all of those together; and on all but the deny rules. From now on what they consult
%   is watched.

watch(Mode, Term, watch(Names, Classes)) :-
    called_names(Term, Called),
    (   ord_intersect(Called, [is_a, policy]) -> Classes = true ; Classes = false ),
    (   Mode == sure,
        \+ ( member(Name, Called), is_nonmonotonic(Name) )
    ->  Names = never
    ;   with_mutex(tacit_spellings, watch_consulted(Term, Called)),
        (   is_unforeseeable(Term, Called) -> Names = always ; Names = sometimes )
    ).

rule_watch(Id, Watch) :-
    kept_watch(Id, Watch, written_watch(Id)).

written_watch(Id, Watch) :-
    policy_rule(Id, Rule, _, _),
    rule_parts(Rule, Effect, Fields, _, Goals),
    (   Effect == deny -> Mode = maybe ; Mode = sure ),
    watch(Mode, Fields-Goals, Wide),
    (   Wide = watch(sometimes, Classes), is_anchored(Fields, Goals)
    ->  Watch = watch(nearby, Classes)
    ;   Watch = Wide
    ).

policy_watch(Watch) :-
    kept_watch(policy(all), Watch, joint_watch([allow, ask, deny])).

granting_watch(Watch) :-
    kept_watch(policy(granting), Watch, joint_watch([allow, ask])).

joint_watch(Effects, Watch) :-
    findall(Own,
            ( policy_rule(Id, Rule, _, _), rule_effect(Rule, Effect), memberchk(Effect, Effects), rule_watch(Id, Own) ),
            Watches),
    foldl(wider, Watches, watch(never, false), Watch).

wider(watch(Names1, Classes1), watch(Names2, Classes2), watch(Names, Classes)) :-
    once(( member(Names, [always, sometimes, nearby, never]), memberchk(Names, [Names1, Names2]) )),
    once(( member(Classes, [true, false]), memberchk(Classes, [Classes1, Classes2]) )).

:- meta_predicate kept_watch(+, -, 1).

kept_watch(Key, Watch, Find) :-
    (   is_current, known_watch(Key, Known)
    ->  true
    ;   with_mutex(tacit_spellings, ( refresh, once(call(Find, Known)), assertz(known_watch(Key, Known)) ))
    ),
    Watch = Known.

% A goal with one of these may fail because another holds.
is_nonmonotonic(Name) :-
    memberchk(Name, [ \+, not, \=, \==, dif, ->, *->, !, once, ignore, forall, contained, findall, bagof,
                      setof, aggregate_all, maplist, foldl, include, exclude, subtract, delete, subset,
                      intersection, policy, '$name'
                    ]).

is_unforeseeable(Term, Called) :-
    (   ord_intersect(Called, ['$name', policy])
    ->  true
    ;   ord_memberchk(matches, Called),
        ( Part = Term ; member(Name, Called), consulted(Name, Part) ),
        sub_compound(matches(_, _, _), Part)
    ->  true
    ).

watch_consulted(Term, Called) :-
    refresh,
    watch_names(Term),
    forall(( member(Name, Called), \+ watched_predicate(Name) ),
           (   assertz(watched_predicate(Name)),
               retractall(knows_near_twins),
               (   Name == policy
               ->  forall(consulted(policy, Rule), watch(maybe, Rule, _))
               ;   findall(Atom, ( consulted(Name, Clause), name_in(Clause, Atom) ), Found),
                   list_to_set(Found, Names),
                   maplist(watch_name, Names)
               )
           )).

consulted(is_a, Member-Class) :-
    edge(Member, Class).
consulted(policy, Rule) :-
    policy_rule(_, Rule, _, _).
consulted(Name, Clause) :-
    knowledge_predicate(Name, Arity),
    functor(Head, Name, Arity),
    clause(tacit_kb:Head, Body),
    (   Body == true -> Clause = Head ; Clause = (Head :- Body) ).

watch_names(Term) :-
    forall(name_in(Term, Name), watch_name(Name)).

name_in(Term, Name) :-
    (   compound(Term)
    ->  arg(_, Term, Argument),
        name_in(Argument, Name)
    ;   atomic(Term),
        Name = Term
    ).

watch_name(Name) :-
    (   \+ watched(_, Name), likeness(Name, Likeness)
    ->  (   watched(Likeness, _)
        ->  retractall(knows_near_twins),
            (   has_twins -> true ; assertz(has_twins) )
        ;   true
        ),
        assertz(watched(Likeness, Name))
    ;   true
    ).

%!  watch_again(+Change) is det.
%
%   Change is being supposed.

watch_again(Change) :-
    retractall(knows_near_twins),
    retractall(known_watch(policy(_), _)),
    (   Change = add(Clause), \+ rule_parts(Clause, _, _, _, _)
    ->  retractall(known_watch(_, _)),
        (   watched(_, _) -> watch_names(Clause) ; true )
    ;   true
    ).

%!  watch_restored is det.
%
%   The knowledge has changed, and what is watched has come with it.

watch_restored :-
    flag(tacit_knowledge_changes, Before, Before + 1),
    Count is Before + 1,
    retractall(watched_at(_)),
    assertz(watched_at(Count)).

is_current :-
    flag(tacit_knowledge_changes, Count, Count),
    watched_at(Count).

refresh :-
    (   is_current
    ->  true
    ;   forall(member(Fact, [ watched_at(_), watched(_, _), watched_predicate(_), has_twins, known_watch(_, _),
                              knows_near_twins
                            ]),
               retractall(Fact)),
        flag(tacit_knowledge_changes, Count, Count),
        assertz(watched_at(Count))
    ).

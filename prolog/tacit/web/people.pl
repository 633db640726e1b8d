:- module(tacit_review_people,
          [ people_view/2,              % -Circles, -Loners
            people_changes/2,           % +Draft, -Changes
            namesakes/2,                % +Draft, -Pairs
            kept_access/2               % +Draft, -Details
          ]).
:- autoload(library(apply), [convlist/3, foldl/5, include/3, maplist/3, partition/4]).
:- autoload(library(error), [is_of_type/2]).
:- autoload(library(lists), [append/2, append/3, list_to_set/2, member/2, subtract/3]).
:- autoload(library(ordsets), [ord_intersection/3, ord_subtract/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3, pairs_keys/2, pairs_values/2]).
:- use_module('../english/captions', [circle_title/2, shown_name/2]).
:- use_module('../english/ranges', [field_ranges/4]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/hierarchy', [edge/2, empty_class/1, is_a/2, is_class/1]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/json', [name_string/2]).
:- use_module('../language/native', [name_likeness/2, policy_text/1]).
:- use_module('../language/rules', [mentions/2]).
:- use_module('../workspace/consequences', [consequences/4]).
:- use_module('../workspace/folder', [current_workspace/1, editable_rule/2, locked/1]).
:- use_module('../workspace/source', [text_clauses/2]).
:- use_module(field_drafts, [range_names/2, with_fields/3]).
:- use_module(members, [given/3, refuse/2, typed_name/2]).
:- use_module(merging, [then_changed/3]).
:- use_module(vocabulary, [field_vocabulary/2]).

/** <module> The owner's contacts, in their circles

A circle is a class of subjects. Those whom the owner lists on the page are `is_a/2` facts of
policy.pl, so that they have versions, and knowledge.pl stays the owner's alone. New circles go under
the class `contact`.
*/

%!  people_view(-Circles:list(dict), -Loners:list(string)) is det.
%
%   Loners have asked, or are named by a rule, and are in no circle.

people_view(Circles, Loners) :-
    field_vocabulary(subject, Names),
    partition(is_class, Names, Classes, People),
    written_edges(Written),
    maplist(circle_view(Written), Classes, Circles),
    findall(Text, ( member(Name, People), \+ edge(Name, _), shown_name(Name, Text) ), Loners).

circle_view(Written, Class, _{name: Text, title: Title, empty: Empty, members: Members}) :-
    (   empty_class(Class), \+ edge(_, Class) -> Empty = true ; Empty = false ),
    shown_name(Class, Text),
    circle_title(Class, Title),
    findall(_{name: Name, removable: Removable},
            ( edge(Member, Class),
              \+ is_class(Member),
              shown_name(Member, Name),
              (   memberchk(is_a(Member, Class), Written) -> Removable = true ; Removable = false )
            ),
            Members).

written_edges(Edges) :-
    written_facts(Facts),
    include(subsumes_term(is_a(_, _)), Facts, Edges).

written_facts(Facts) :-
    (   current_workspace(_)
    ->  locked(policy_text(Text)),
        text_clauses(Text, Pairs),
        pairs_keys(Pairs, Facts)
    ;   Facts = []
    ).

%!  people_changes(+Draft:dict, -Changes:list) is det.
%
%   Draft lists those who `join` and `leave` circles, each as a name and a circle, and may `end` the access
%   that the leavers would keep. Or it names an empty circle to `delete`.

people_changes(Draft, Changes) :-
    given(delete, Draft, Text),
    !,
    typed_name(Text, Circle),
    written_facts(Written),
    (   ( \+ memberchk(empty_class(Circle), Written) ; edge(_, Circle) )
    ->  refuse("only an empty circle can be deleted", [])
    ;   rule_in_force(_, Rule), mentions(Rule, Circle)
    ->  refuse("a rule is about ~w; change or delete that rule first", [Circle])
    ;   findall(delete(Fact), ( member(Fact, Written), memberchk(Fact, [empty_class(Circle), is_a(Circle, _)]) ),
                Changes)
    ).
people_changes(Draft, Changes) :-
    moves(Draft, Joining, Leaving),
    written_facts(Written),
    maplist(leaving(Written), Leaving, Left),
    convlist(joining(Written, Joining), Joining, Joined),
    append(Left, Joined, Edited),
    append(Joining, Leaving, Moves),
    pairs_values(Moves, Used),
    list_to_set(Used, Circles),
    findall(add(is_a(Circle, contact)),
            ( member(Circle, Circles), Circle \== contact, \+ is_class(Circle), \+ edge(Circle, _) ),
            New),
    supposing(Edited, convlist(upkeep(Written), Circles, Marks)),
    append([Edited, New, Marks], Moved),
    (   given(end, Draft, true) -> then_changed(ending(Draft), Moved, Changes) ; Changes = Moved ).

% Someone who is moved to the circle that they are in stays there.
moves(Draft, Joining, Leaving) :-
    maplist(memberships(Draft), [join, leave], [Typed, Going]),
    findall(Class, ( edge(_, Class) ; empty_class(Class) ), Found),
    sort(Found, Known),
    foldl(with_known_circle, Typed, All, Known, _),
    list_to_set(All, Joining),
    subtract(Going, Joining, Leaving).

memberships(Draft, Key, Pairs) :-
    (   given(Key, Draft, Rows) -> true ; Rows = [] ),
    (   is_of_type(list, Rows),
        maplist(membership, Rows, Found)
    ->  list_to_set(Found, Pairs)
    ;   refuse("each person needs a name and a circle", [])
    ).

membership([Who, Where], Name-Circle) :-
    maplist(typed_name, [Who, Where], [Name, Circle]).

% "Family" is the circle `family`, if there is one, or if that was typed first.
with_known_circle(Name-Typed, Name-Circle, Known0, Known) :-
    (   ( memberchk(Typed, Known0), Circle = Typed ; member(Circle, Known0), is_alike(Typed, Circle) )
    ->  Known = Known0
    ;   Circle-Known = Typed-[Typed|Known0]
    ).

is_alike(Name, Other) :-
    maplist(name_likeness, [Name, Other], [Likeness, Likeness]),
    Likeness \== "".

leaving(Written, Name-Circle, delete(is_a(Name, Circle))) :-
    (   memberchk(is_a(Name, Circle), Written)
    ->  true
    ;   refuse("policy.pl does not put ~w in ~w; if knowledge.pl does, change it in a text editor",
               [Name, Circle])
    ).

% An empty class of knowledge.pl looks just like a person, but one of policy.pl says what it is.
joining(Written, Joining, Name-Circle, add(is_a(Name, Circle))) :-
    \+ edge(Name, Circle),
    (   \+ is_class(Circle), edge(Circle, _), memberchk(is_a(Circle, _), Written)
    ->  refuse("~w is one of your contacts, not a circle", [Circle])
    ;   ( is_a(Circle, Name) ; memberchk(Circle-Name, Joining) )
    ->  refuse("~w cannot be in ~w, which is itself in ~w", [Name, Circle, Name])
    ;   true
    ).

upkeep(Written, Circle, Change) :-
    (   edge(_, Circle)
    ->  memberchk(empty_class(Circle), Written),
        Change = delete(empty_class(Circle))
    ;   \+ empty_class(Circle),
        Change = add(empty_class(Circle))
    ).

%!  namesakes(+Draft:dict, -Pairs:list(list(string))) is det.
%
%   Each new name that differs only in its spelling from a known one, or from one typed before it, and that one.

namesakes(Draft, Pairs) :-
    memberships(Draft, join, Joining),
    pairs_keys(Joining, Typed),
    field_vocabulary(subject, Known),
    append(Known, Typed, All),
    list_to_set(All, Names),
    map_list_to_pairs(name_likeness, Names, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Pair,
            ( member(Likeness-[First|Others], Groups),
              Likeness \== "",
              member(Name, Others),
              \+ memberchk(Name, Known),
              maplist(shown_name, [Name, First], Pair)
            ),
            Pairs).

%!  kept_access(+Draft:dict, -Details:list(dict)) is det.
%
%   What those who leave a circle still have, once they have left, and would lose by `end`.

kept_access(Draft, Details) :-
    ending(Draft, Changes),
    (   Changes == [] -> Details = [] ; lost_by(Changes, Details) ).

lost_by(Changes, Details) :-
    consequences(Changes, [], _, Told),
    get_dict(lost, Told, Details).

% Their names go from the rules that allow them. Whoever joins no other circle, and would still be let in,
% is then denied outright.
ending(Draft, Changes) :-
    moves(Draft, Joining, Leaving),
    maplist(people_of, [Leaving, Joining], [Leavers, Joiners]),
    findall(Change, ( editable_rule(Effect, Rule), Effect \== deny, unnamed(Leavers, Rule, Change) ), Unnamed),
    ord_subtract(Leavers, Joiners, Gone),
    then_changed(denial(Gone), Unnamed, Changes).

people_of(Memberships, Names) :-
    pairs_keys(Memberships, Keys),
    sort(Keys, Names).

unnamed(Leavers, Rule, Change) :-
    field_ranges(Rule, _, [Range|_], _),
    range_names(Range, Names),
    subtract(Names, Leavers, Others),
    Others \== Names,
    (   Others == [] -> Change = delete(Rule) ; for_names(Others, Rule, Narrower), Change = replace(Rule, Narrower) ).

denial([], []) :- !.
denial(Names, Changes) :-
    for_names(Names, policy(deny, _, _, _, _, _), All),
    lost_by([add(All)], Details),
    findall(Name, ( member(Detail, Details), get_dict(subjects, Detail, Subjects), member(Name, Subjects) ), Found),
    sort(Found, Losers),
    ord_intersection(Names, Losers, Keeping),
    findall(add(Rule), ( Keeping \== [], for_names(Keeping, policy(deny, _, _, _, _, _), Rule) ), Changes).

for_names(Names, Rule, Changed) :-
    maplist(name_string, Names, Texts),
    with_fields(_{subject: Texts}, Rule, Changed).

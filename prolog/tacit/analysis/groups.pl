:- module(tacit_groups,
          [ grouping/2,                 % +Space, -Grouping
            subject_values/5,           % +Grouping, +Cause, +Domain, +Set, -Values
            set_values/4                % +Grouping, +Domain, +Set, -Values
          ]).
:- autoload(library(apply), [foldl/4]).
:- autoload(library(assoc), [gen_assoc/3, get_assoc/3, ord_list_to_assoc/2]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/bitsets', [union_of/2]).
:- use_module('../language/rules', [list_test/3, rule_effect/2, rule_parts/5, sub_compound/2]).
:- use_module(atoms, [class_sets/2]).
:- use_module(kinds, [kind_items/5, space_kinds/2]).
:- use_module(space, [space_universe/2]).
:- use_module(universe, [named_set/3, names_set/3, set_names/3]).

/** <module> Saying a set of names briefly, by its classes and shapes
*/

%!  grouping(+Space, -Grouping) is det.
%
%   Grouping has the classes in force.

grouping(Space, grouping(Universe, Classes, ClassSet)-Kinds-Tested) :-
    space_kinds(Space, Kinds),
    space_universe(Space, Universe),
    class_sets(Space, Pairs),
    pairs_keys(Pairs, Names),
    ord_list_to_assoc(Pairs, Classes),
    names_set(Universe, Names, ClassSet),
    findall(Rule, rule_in_force(_, Rule), Rules),
    tested_classes(Rules, Tested).

tested_classes(Rules, Classes) :-
    findall(Class,
            ( member(Rule, Rules),
              rule_parts(Rule, _, [Subject|_], _, Goals),
              sub_compound(is_a(Member, Class), Goals),
              Member == Subject,
              atomic(Class)
            ),
            Classes).

%!  subject_values(+Grouping, +Rule, +Domain, +Set, -Values:dict) is det.
%
%   As set_values/4, for the subjects who gain or lose by Rule. A subject with the name of a class is not
%   in it, so such a name tells nothing about the class. The classes that the rules test are told instead,
%   by way of their members. The name is told only if Rule has it, or nobody else is concerned.

subject_values(Grouping, Rule, Domain, Set, Values) :-
    Grouping = grouping(Universe, Classes, ClassSet)-_-AllTested,
    named_set(Universe, strangers, Strangers),
    Individuals is Set /\ \ClassSet,
    (   Set /\ Strangers =:= 0, \+ rule_effect(Rule, deny)
    ->  tested_classes([Rule], Tested)
    ;   Tested = AllTested
    ),
    findall(Members, ( member(Class, Tested), get_assoc(Class, Classes, Members) ), Sets),
    union_of(Sets, Below),
    findall(Class, ( gen_assoc(Class, Classes, Members), Members /\ Individuals =\= 0 ), Peopled),
    names_set(Universe, Peopled, Present),
    (   Set /\ Strangers =\= 0
    ->  Told is Individuals \/ (ClassSet /\ (Present \/ \Below)),
        set_values(Grouping, Domain, Told, Values)
    ;   Told is Individuals \/ (Below /\ Present),
        set_values(Grouping, Domain, Told, Plain),
        Untold is Set /\ ClassSet /\ \Told,
        set_names(Universe, Untold, Names),
        findall(name(Name),
                ( member(Name, Names), once(( Individuals >> 1 =:= 0 ; names_subject(Rule, Name) )) ),
                Named),
        append(Plain.only, Named, Only),
        Values = Plain.put(only, Only)
    ).

names_subject(Rule, Name) :-
    rule_parts(Rule, _, [Subject|_], _, Goals),
    (   Subject == Name
    ;   member(Goal, Goals), list_test(Subject, Goal, Names), memberchk(Name, Names)
    ).

%!  set_values(+Grouping, +Domain, +Set, -Values:dict) is det.
%
%   Values is `values{only: Only, except: Items, missing: Boolean}`, where Only is `any` or a list
%   of items, and an item is `class(Name)`, `name(Name)` or one of kind_items/5. Set treats all plain
%   strangers alike, and Domain has all the values that its axis can take.

set_values(Grouping-Kinds-_, Domain, Set, values{only: Only, except: Except, missing: Missing}) :-
    Grouping = grouping(Universe, _, _),
    named_set(Universe, strangers, Strangers),
    (   getbit(Set, 0) =:= 1
    ->  Missing = true
    ;   Missing = false
    ),
    (   Set /\ Strangers =\= 0
    ->  Only = any,
        Lacking is Domain /\ \ (Set \/ Strangers \/ 1),
        kind_items(Kinds, Domain, Lacking, Shaped, Others),
        items(Grouping, Others, Listed),
        append(Listed, Shaped, Except)
    ;   Names is Set /\ \1,
        kind_items(Kinds, Domain, Names, Shaped, Others),
        shortest(Grouping, Others, Listed, Except),
        append(Listed, Shaped, Only)
    ).

% Either lists what is there, or takes each class whole and lists what is not.
shortest(Grouping, Set, Only, Except) :-
    items(Grouping, Set, Plain),
    classes_in(Grouping, Set, Classes),
    foldl(with_members, Classes, Set, Whole),
    Lacking is Whole xor Set,
    (   Lacking =\= 0,
        items(Grouping, Whole, Wide),
        items(Grouping, Lacking, Excluded),
        append(Wide, Excluded, Both),
        length(Both, Length),
        length(Plain, PlainLength),
        Length < PlainLength
    ->  Only-Except = Wide-Excluded
    ;   Only-Except = Plain-[]
    ).

with_members(_-Members, Set0, Set) :-
    Set is Set0 \/ Members.

% The classes whose own names are in Set, from the largest.
classes_in(grouping(Universe, Classes, ClassSet), Set, Found) :-
    Present is Set /\ ClassSet,
    set_names(Universe, Present, Names),
    foldl(sized(Classes), Names, Sized, []),
    sort(1, @>=, Sized, Sorted),
    pairs_values(Sorted, Found).

sized(Classes, Name, [Size-(Name-Members)|Tail], Tail) :-
    get_assoc(Name, Classes, Members),
    Size is popcount(Members).

items(Grouping, Set, Items) :-
    classes_in(Grouping, Set, Classes),
    foldl(taken(Set), Classes, Set-Items, Rest-Tail),
    Grouping = grouping(Universe, _, _),
    set_names(Universe, Rest, Names),
    findall(name(Name), member(Name, Names), Tail).

taken(Set, Class-Members, Rest0-Items, Rest-Tail) :-
    (   Members /\ Rest0 =\= 0,
        Members /\ Set =:= Members
    ->  Rest is Rest0 /\ \Members,
        Items = [class(Class)|Tail]
    ;   Rest-Tail = Rest0-Items
    ).

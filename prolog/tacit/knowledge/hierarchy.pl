:- module(tacit_hierarchy,
          [ is_a/2,                     % ?Member, ?Class
            edge/2,                     % ?Member, ?Class
            class_path/3,               % +Member, +Class, -Path
            add_edges/1,                % +Edges
            remove_edge/2,              % +Member, +Class
            hierarchy_cycle/1,          % -Cycle
            clear_hierarchy/0,
            reachable/3,                % :Step, +Start, -Names
            is_class/1,                 % +Name
            empty_class/1               % ?Name
          ]).
:- autoload(library(lists), [append/3, member/2, reverse/2]).

/** <module> Classes and their members

The `is_a/2` facts of the knowledge are the edges of an acyclic graph. What lies above or below a
name is found on first use, visiting each name once, and kept.
*/

%!  edge(?Member, ?Class) is nondet.
%
%   An `is_a/2` fact as it is written.

:- dynamic edge/2, above/2, below/2.

%!  is_a(?Member, ?Class) is nondet.
%
%   The reflexive, transitive closure of edge/2. Each pair is given once.

is_a(Member, Class) :-
    (   Member == Class, nonvar(Member)
    ->  true
    ;   ground(Member)
    ->  classes(Member, Classes),
        (   ground(Class)
        ->  memberchk(Class, Classes)
        ;   member(Class, Classes)
        )
    ;   ground(Class)
    ->  members(Class, Members),
        member(Member, Members)
    ;   setof(Name, Other^( edge(Name, Other) ; edge(Other, Name) ), Names),
        member(Member, Names),
        is_a(Member, Class)
    ).

classes(Member, Classes) :-
    (   above(Member, Known)
    ->  Classes = Known
    ;   \+ edge(Member, _)
    ->  Classes = [Member]
    ;   reachable(edge, Member, Classes),
        assertz(above(Member, Classes))
    ).

members(Class, Members) :-
    (   below(Class, Known)
    ->  Members = Known
    ;   reachable(member_of, Class, Members),
        assertz(below(Class, Members))
    ).

member_of(Class, Member) :-
    edge(Member, Class).

%!  reachable(:Step, +Start, -Names:list) is det.
%
%   Start, and each name to which `call(Step, Here, Next)` leads from it, once.

:- meta_predicate reachable(2, +, -).

reachable(Step, Start, Names) :-
    setup_call_cleanup(trie_new(Seen),
                       findall(Name, visit(Step, Seen, Start, Name), Names),
                       trie_destroy(Seen)).

visit(Step, Seen, Here, Name) :-
    trie_insert(Seen, Here),
    (   Name = Here
    ;   call(Step, Here, Next),
        visit(Step, Seen, Next, Name)
    ).

%!  is_class(+Name) is semidet.
%
%   Name has members, or else the knowledge says that it is a class all the same.

is_class(Name) :-
    \+ \+ ( edge(_, Name) ; empty_class(Name) ).

%!  empty_class(?Name) is nondet.

empty_class(Name) :-
    current_predicate(tacit_kb:empty_class/1),
    clause(tacit_kb:empty_class(Name), true).

%!  class_path(+Member, +Class, -Path:list) is semidet.
%
%   Path leads along edges from Member to Class, and includes both.

class_path(Member, Class, Path) :-
    setup_call_cleanup(trie_new(Seen), once(path(Seen, Member, Class, Path)), trie_destroy(Seen)).

path(_, Class, Class, [Class]).
path(Seen, Member, Class, [Member|Path]) :-
    trie_insert(Seen, Member),
    edge(Member, Next),
    path(Seen, Next, Class, Path).

%!  add_edges(+Edges:list(pair)) is det.

add_edges([]) :- !.
add_edges(Edges) :-
    forall(member(Member-Class, Edges), assertz(edge(Member, Class))),
    (   Edges = [Member-_], \+ is_class(Member)
    ->  retractall(above(Member, _))
    ;   retractall(above(_, _))
    ),
    retractall(below(_, _)).

%!  remove_edge(+Member, +Class) is det.
%
%   Takes away one statement of it, if there is one.

remove_edge(Member, Class) :-
    ignore(retract(edge(Member, Class))),
    retractall(above(_, _)),
    retractall(below(_, _)).

%!  hierarchy_cycle(-Cycle:list) is semidet.
%
%   Cycle leads along edges from a name back to that name.

hierarchy_cycle(Cycle) :-
    setup_call_cleanup(trie_new(States),
                       once(( edge(_, Class), cycle_from(Class, [], States, Cycle) )),
                       trie_destroy(States)).

cycle_from(Name, Trail, States, Cycle) :-
    (   trie_lookup(States, Name, State)
    ->  State == open,
        once(append(Loop, [Name|_], Trail)),
        reverse([Name|Loop], Onward),
        Cycle = [Name|Onward]
    ;   trie_insert(States, Name, open),
        (   edge(Name, Class),
            cycle_from(Class, [Name|Trail], States, Cycle)
        ;   trie_update(States, Name, closed),
            fail
        )
    ).

%!  clear_hierarchy is det.

clear_hierarchy :-
    retractall(edge(_, _)),
    retractall(above(_, _)),
    retractall(below(_, _)).

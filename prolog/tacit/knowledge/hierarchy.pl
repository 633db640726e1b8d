:- module(tacit_hierarchy,
          [ is_a/2,                     % ?Member, ?Class
            edge/2,                     % ?Member, ?Class
            has_member/2,               % ?Class, ?Member
            has_members/1,              % ?Class
            class_path/3,               % +Member, +Class, -Path
            add_edges/1,                % +Edges
            remove_edge/2,              % +Member, +Class
            hierarchy_cycle/1,          % -Cycle
            clear_hierarchy/0,
            reachable/3,                % :Step, +Starts, -Names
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

%!  has_members(?Class) is nondet.
%
%   Prolog would not index edge/2 by a second argument that has few values, and would scan it all.

:- dynamic has_members/1.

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
    ;   lineage(Member, Classes),
        assertz(above(Member, Classes)),
        forall(( Classes = [_|Above], Above = [Class|_], only_class(Member, Class), \+ above(Class, _) ),
               assertz(above(Class, Above)))
    ).

% A chain is climbed only as far as a name whose classes are known.
lineage(Name, Classes) :-
    (   above(Name, Known)
    ->  Classes = Known
    ;   only_class(Name, Class)
    ->  Classes = [Name|Above],
        lineage(Class, Above)
    ;   reachable(edge, [Name], Classes)
    ).

only_class(Member, Class) :-
    once(edge(Member, Class)),
    \+ ( edge(Member, Other), Other \== Class ).

members(Class, Members) :-
    (   below(Class, Known)
    ->  Members = Known
    ;   reachable(has_member, [Class], Members),
        assertz(below(Class, Members))
    ).

%!  has_member(?Class, ?Member) is nondet.

has_member(Class, Member) :-
    has_members(Class),
    edge(Member, Class).

%!  reachable(:Step, +Starts:list, -Names:list) is det.
%
%   Starts, and each name to which `call(Step, Here, Next)` leads from them, once and depth first.

:- meta_predicate reachable(2, +, -).

reachable(Step, Starts, Names) :-
    setup_call_cleanup(trie_new(Seen), visited(Starts, Step, Seen, Names), trie_destroy(Seen)).

visited([], _, _, []).
visited([Here|Later], Step, Seen, Names) :-
    (   trie_insert(Seen, Here)
    ->  Names = [Here|Rest],
        (   \+ call(Step, Here, _) -> Stack = Later ; findall(Next, call(Step, Here, Next), Stack, Later) ),
        visited(Stack, Step, Seen, Rest)
    ;   visited(Later, Step, Seen, Names)
    ).

%!  is_class(+Name) is semidet.
%
%   Name has members, or else the knowledge says that it is a class all the same.

is_class(Name) :-
    \+ \+ ( has_members(Name) ; empty_class(Name) ).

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
    forall(member(Member-Class, Edges), ( assertz(edge(Member, Class)), note_members(Class) )),
    (   Edges = [Member-_], \+ is_class(Member)
    ->  retractall(above(Member, _))
    ;   retractall(above(_, _))
    ),
    retractall(below(_, _)).

note_members(Class) :-
    (   has_members(Class) -> true ; assertz(has_members(Class)) ).

%!  remove_edge(+Member, +Class) is det.
%
%   Takes away one statement of it, if there is one.

remove_edge(Member, Class) :-
    ignore(retract(edge(Member, Class))),
    (   edge(_, Class) -> true ; retractall(has_members(Class)) ),
    retractall(above(_, _)),
    retractall(below(_, _)).

%!  hierarchy_cycle(-Cycle:list) is semidet.
%
%   Cycle leads along edges from a name back to that name.

hierarchy_cycle(Cycle) :-
    setup_call_cleanup(trie_new(States),
                       once(( has_members(Class), cycle_from(Class, [], States, Cycle) )),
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
    retractall(has_members(_)),
    retractall(above(_, _)),
    retractall(below(_, _)).

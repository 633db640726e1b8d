:- module(tacit_review_people,
          [ people_view/2,              % -Circles, -Loners
            people_changes/2            % +Draft, -Changes
          ]).
:- autoload(library(apply), [foldl/4, include/3, maplist/3, partition/4]).
:- autoload(library(error), [is_of_type/2]).
:- autoload(library(lists), [append/2, list_to_set/2, member/2]).
:- use_module('../english/captions', [circle_title/2, shown_name/2]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/hierarchy', [edge/2, is_a/2, is_class/1]).
:- use_module('../language/names', [place_clause/4]).
:- use_module('../language/reader', [file_source/2, source_terms/3]).
:- use_module('../workspace/folder', [current_workspace/1, policy_file/1]).
:- use_module(members, [given/3, refuse/2, typed_name/2]).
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

circle_view(Written, Class, _{name: Text, title: Title, members: Members}) :-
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
    (   current_workspace(_)
    ->  policy_file(File),
        file_source(File, Source),
        source_terms(Source, tacit_kb, Terms),
        findall(Edge, ( member(is_a(_, _)-Place, Terms), place_clause(Place, Edge, _, _) ), Edges)
    ;   Edges = []
    ).

%!  people_changes(+Draft:dict, -Changes:list) is det.
%
%   Draft lists those who `join` and `leave` circles, each as a name and a circle.

people_changes(Draft, Changes) :-
    maplist(memberships(Draft), [join, leave], [Joining, Leaving]),
    written_edges(Written),
    maplist(leaving(Written), Leaving, Left),
    foldl(joined, Joining, Left, Edited),
    findall(Circle, member(_-Circle, Joining), Used),
    list_to_set(Used, Circles),
    include(is_new, Circles, New),
    supposing(Edited,
              findall(Change,
                      (   member(Circle, New), \+ edge(Circle, _), Change = add(is_a(Circle, contact))
                      ;   member(Edge, Written), is_emptied(Leaving, Edge), Change = delete(Edge)
                      ),
                      Upkeep)),
    append([Edited, Upkeep], Changes).

memberships(Draft, Key, Pairs) :-
    (   given(Key, Draft, Rows) -> true ; Rows = [] ),
    (   is_of_type(list, Rows),
        maplist(membership, Rows, Found)
    ->  list_to_set(Found, Pairs)
    ;   refuse("each person needs a name and a circle", [])
    ).

% "Family" is the circle `family`, if there is one.
membership([Who, Where], Name-Circle) :-
    maplist(typed_name, [Who, Where], [Name, Typed]),
    (   \+ is_class(Typed),
        downcase_atom(Typed, Lower),
        edge(_, Known),
        atom(Known),
        downcase_atom(Known, Lower)
    ->  Circle = Known
    ;   Circle = Typed
    ).

leaving(Written, Name-Circle, delete(is_a(Name, Circle))) :-
    (   memberchk(is_a(Name, Circle), Written)
    ->  true
    ;   refuse("policy.pl does not put ~w in ~w; if knowledge.pl does, change it in a text editor",
               [Name, Circle])
    ).

joined(Name-Circle, Before, After) :-
    (   edge(Name, Circle)
    ->  After = Before
    ;   \+ is_class(Circle), edge(Circle, _), is_person(Circle)
    ->  refuse("~w is one of your contacts, not a circle", [Circle])
    ;   (   is_a(Circle, Name) ; memberchk(add(is_a(Circle, Name)), Before) )
    ->  refuse("~w cannot be in ~w, which is itself in ~w", [Name, Circle, Name])
    ;   append([Before, [add(is_a(Name, Circle))]], After)
    ).

% An empty class of knowledge.pl looks just like a person, but the page leaves no circle empty.
is_person(Name) :-
    written_edges(Written),
    memberchk(is_a(Name, _), Written).

is_new(Circle) :-
    Circle \== contact,
    \+ is_class(Circle).

is_emptied(Leaving, is_a(Circle, _)) :-
    memberchk(_-Circle, Leaving),
    \+ is_class(Circle).

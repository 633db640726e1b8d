:- module(tacit_cluster_text,
          [ is_cluster_right/1,         % +Right
            cluster_text/3,             % +Conjunction, +Rights, -Text
            has_namespaces/1            % +Right
          ]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(pairs), [pairs_keys/2]).
:- use_module('../../../kb/kubernetes',
              [ kubernetes_resource/2, kubernetes_url/1, kubernetes_verb/1, outside_namespaces/1,
                resource_parts/3, resource_scope/2
              ]).
:- use_module(nouns, [range_text/4]).
:- use_module(phrases, [abridged/3, clauses_text/3]).

/** <module> Rights in Kubernetes' own words

    ada can create cronjobs and get secrets named api-key, in shop.

Rights are those of `rights.pl`. A target may also be `phrase(Text)`.
*/

%!  is_cluster_right(+Right) is semidet.
%
%   Right has only Kubernetes' verbs, and names one of its resources or accounts.

is_cluster_right([Subject, Action, _, Resource, _, _]) :-
    \+ tacit_kb:policy_owner(_),
    (   Action = names(Verbs) -> maplist(kubernetes_verb, Verbs) ; true ),
    (   Resource = names(Names), member(Name, Names), is_cluster_resource(Name)
    ;   Subject = names(Names), member(Name, Names), atom(Name), sub_atom(Name, 0, _, _, 'system:')
    ),
    !.

% A custom resource is a plural, in a group that is a domain name.
is_cluster_resource(Name) :-
    (   resource_scope(Name, _)
    ;   kubernetes_url(Name)
    ;   resource_parts(Name, _, _),
        atomic_list_concat([Plural, _, _|_], '.', Name),
        sub_atom(Plural, _, _, 0, s),
        \+ sub_atom(Plural, _, _, _, /)
    ).

%!  has_namespaces(+Right) is semidet.
%
%   A request for Right may name a namespace.

has_namespaces([_, _, _, Resource, _, _]) :-
    \+ ( Resource = names(Names), maplist(has_no_namespace, Names) ).

has_no_namespace(Name) :-
    atom(Name),
    once(( sub_atom(Name, 0, _, _, /) ; outside_namespaces(Name) )).

%!  cluster_text(+Conjunction, +Rights:list, -Text:string) is det.
%
%   What Rights let their subject do, and where.

cluster_text(Conjunction, Rights, Text) :-
    maplist(deed(Conjunction), Rights, Pairs),
    pairs_keys(Pairs, Deeds),
    (   Pairs = [_-Place|_],
        forall(member(_-Other, Pairs), Other == Place)
    ->  clauses_text(Conjunction, Deeds, List),
        (   Place \== "", sub_string(List, _, _, _, ";")
        ->  string_concat("all ", Place, Where)
        ;   Where = Place
        ),
        placed(List-Where, Text)
    ;   maplist(placed, Pairs, Placed),
        clauses_text(Conjunction, Placed, Text)
    ).

placed(Deed-Place, Text) :-
    (   Place == "" -> Text = Deed ; atomics_to_string([Deed, ', ', Place], Text) ).

deed(Conjunction, Right, Text-Place) :-
    Right = [_, Action, _, Resource, Purpose, Name],
    findall(Words,
            (   verbs(Conjunction, Action, Resource, Name, Words)
            ;   \+ Action-Resource-Name = any-any-any, resources(Conjunction, Resource, Words)
            ;   Name \== any, range_text(or, name, Name, Names), string_concat("named ", Names, Words)
            ;   \+ memberchk(Purpose, [absent, any, some]),
                range_text(or, purpose, Purpose, Why),
                string_concat("for ", Why, Words)
            ),
            Parts),
    atomic_list_concat(Parts, ' ', Atom),
    atom_string(Atom, Text),
    once(place(Conjunction, Right, Place)).

verbs(Conjunction, Action, Resource, Name, Text) :-
    range_text(Conjunction, action, Action, Verbs),
    (   Action = names(_)
    ->  Text = Verbs
    ;   Action-Resource-Name = any-any-any
    ->  Text = "do anything"
    ;   format(string(Text), "do ~w to", [Verbs])
    ).

resources(Conjunction, Range, Text) :-
    (   Range = names(Names)
    ->  maplist(short_name, Names, Short),
        range_text(Conjunction, resource, names(Short), Text)
    ;   range_text(or, resource, Range, Text)
    ).

% A built-in resource needs no group, unless the core has one of its name.
short_name(Name, Short) :-
    (   resource_scope(Name, _),
        resource_parts(Name, _, Path),
        atomic_list_concat([Kind|_], /, Path),
        \+ kubernetes_resource(Kind, _)
    ->  Short = Path
    ;   Short = Name
    ).

place(_, [_, _, absent, _, _, _], "").
place(_, Right, "") :-
    Right = [_, _, any, _, _, _],
    \+ has_namespaces(Right).
place(and, [_, _, any, _, _, _], "in every namespace").
place(or, [_, _, any, _, _, _], "in any namespace").
place(_, [_, _, names([Namespace]), names([namespaces]), _, names([Namespace])], "").
place(_, [_, _, phrase(Text), _, _, _], Text).
place(_, [_, _, same(subject), _, _, _], "in the namespace of their own name").
place(_, [_, _, patterns(Patterns), _, _, _], Text) :-
    abridged(or, Patterns, List),
    string_concat("in any namespace of the form ", List, Text).
place(Conjunction, [_, _, Target, _, _, _], Text) :-
    range_text(Conjunction, target, Target, Namespaces),
    string_concat("in ", Namespaces, Text).

:- module(tacit_schema,
          [ schema/2,                   % +Seen, -Schema
            escalations/2,              % +Fields, -Rights
            known_entities/3             % +Seen, +FieldValues, -FieldEntities
          ]).
:- autoload(library(apply), [exclude/3, include/3, maplist/2, maplist/3, partition/4]).
:- autoload(library(lists), [append/2, append/3, member/2, nextto/3]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(ordsets),
            [ord_disjoint/2, ord_intersect/2, ord_intersection/3, ord_subtract/3, ord_union/2]).
:- autoload(library(pairs), [pairs_values/2]).
:- use_module('../prolog/tacit/knowledge/hierarchy', [edge/2, has_member/2, is_class/1, reachable/3]).
:- use_module('../prolog/tacit/language/refusals', [is_refusal_rule/1]).
:- use_module('../prolog/tacit/learn/chains', [chain_modes/3, is_closure/1, is_flag/1]).
:- use_module('../prolog/tacit/learn/prover', [goal_answers/4]).
:- use_module('../prolog/tacit/knowledge/store',
              [ has_rules/2, knowledge_predicate/2, mentioned/1, mode_declaration/2, policy_rule/4,
                rule_in_force/2
              ]).
:- use_module(kubernetes,
              [escalating_right/2, kubernetes_url/1, kubernetes_verb/1, outside_namespaces/1, resource_scope/2]).

:- op(500, fy, #).

/** <module> The default policy schema

What a learned rule may say, given what the knowledge says of the values in the decisions. Each
clause of default_mode/3 yields `modeb/2` declarations whose types are the fields of a request:

    is_a(+subject, #class)
    department(+subject, #value)
    (team(+subject, T), owner(+resource, T))
    (holds(+resource, _), forall(holds(+resource, F), public(F)))

`chains.pl` adds longer joins. Any `modeb/2` in the knowledge replaces them all. Naming a field needs no
mode, and nor do patterns, ranges and the attributes of a request.
*/

%!  default_mode(+Fields, +Attributes, -Goal) is nondet.
%
%   Fields pairs each field with its known entities. An attribute is a predicate seen from one of
%   its arguments: `attribute(Field, Goal, Value, Values, Multiplicity)`.

default_mode(Fields, _, is_a(+Field, #class)) :-
    member(Field-Entities, Fields),
    once(( member(Entity, Entities), edge(Entity, _) )).
default_mode(Fields, _, Property) :-
    member(Field-Entities, Fields),
    knowledge_predicate(Name, 1),
    once(( member(Entity, Entities), holds(Name, Entity) )),
    Property =.. [Name, +Field].
default_mode(_, Attributes, Goal) :-
    member(attribute(_, Goal, #value, _, _), Attributes).
default_mode(Fields, _, +One = +Other) :-
    member(One-These, Fields),
    member(Other-Those, Fields),
    joinable(One, Other),
    ord_intersect(These, Those).
default_mode(Fields, Attributes, Relation) :-
    member(attribute(One, Relation, +Other, Values, _), Attributes),
    append(_, [One-_|Later], Fields),
    member(Other-Entities, Later),
    ord_intersect(Values, Entities).
default_mode(_, Attributes, (Has, Shares)) :-
    comparable(Attributes, Has-_, Shares-_).
default_mode(_, Attributes, forall(Needs, Has)) :-
    comparable(Attributes, Has-_, Needs-many).
default_mode(_, Attributes, forall(Has, Admits)) :-
    comparable(Attributes, Has-many, Admits-_).
default_mode(_, Attributes, (Some, forall(Has, Property))) :-
    member(attribute(_, Has, Part, Parts, many), Attributes),
    property(Parts, Part, Property),
    copy_term(Has, Some).                   % Whatever has no parts is not let in by that.

%   Property holds of some of Parts, and not of all.

property(Parts, Part, Property) :-
    (   knowledge_predicate(Name, 1),
        Property =.. [Name, Part]
    ;   setof(Class, Each^( member(Each, Parts), edge(Each, Class) ), Classes),
        length(Classes, Count),
        Count =< 8,
        member(Class, Classes),
        Property = is_a(Part, Class)
    ),
    forall(member(Outcome, [proved, failed]),
           ( member(Part, Parts), goal_answers(Property, 1, Outcome, _) )).

joinable(subject, target).
joinable(subject, resource).

comparable(Attributes, One-OneMultiplicity, Other-OtherMultiplicity) :-
    member(attribute(subject, One, Value, These, OneMultiplicity), Attributes),
    joinable(subject, Field),
    member(attribute(Field, Other, Value, Those, OtherMultiplicity), Attributes),
    ord_intersection(These, Those, Shared),
    \+ maplist(is_flag, Shared).

%!  schema(+Seen:list(pair), -Schema) is det.
%
%   Seen pairs each field with its values in the decisions. Schema is
%   `schema(Entities, Strangers, Edges, Heads, Bodies, Origin, HasRules, Closures, System, Refusals)`.

schema(Given,
       schema(Entities, Strangers, Edges, Heads, Bodies, Origin, HasRules, Closures, System, Refusals)) :-
    findall(Field-Set, ( member(Field-Values, Given), sort(Values, Set) ), Seen),
    maplist(known_entities(Seen), Seen, Fields),
    pairs_values(Fields, Entities),
    findall(Member-Class, edge(Member, Class), Edges),
    findall(mode(Recall, Goal, Where), mode_declaration(modeh(Recall, Goal), Where), Heads),
    findall(mode(Recall, Goal, Where), mode_declaration(modeb(Recall, Goal), Where), Declared),
    (   Declared == []
    ->  Origin = default,
        findall(Attribute, attribute(Fields, Attribute), Attributes),
        chain_modes(Fields, Chains, Closures),
        findall(mode(*, Goal, none),
                ( default_mode(Fields, Attributes, Goal) ; member(Goal, Chains) ),
                Bodies)
    ;   Origin = declared,
        Bodies = Declared,
        Closures = []
    ),
    system(Seen, Fields, System),
    refusals(Refusals),
    strangers(Bodies, Entities, Strangers),
    (   policy_rule(_, _, _, _)
    ->  HasRules = true
    ;   HasRules = false
    ).

%   system(+Seen, +Fields, -System) is det.
%
%   What the requests mean to the system that they were made of, if their names tell which that is.
%   System is `system(Universal, Unscoped, Identifiers, Escalations)`: the fields in which a blank
%   stands for every value, the resources that never have those fields, the attribute that names an
%   object, and the rights that lead to others.

system(Seen, Fields, system([target], Unscoped, [name], Escalations)) :-
    is_kubernetes(Seen),
    !,
    memberchk(action-Verbs, Fields),
    memberchk(resource-Resources, Fields),
    include(is_unscoped, Resources, Unscoped),
    findall(Verb-Resource,
            ( member(Verb, Verbs), member(Resource, Resources), escalating_right(Verb, Resource) ),
            Escalations).
system(Seen, _, system([subject], [], [], [])) :-
    is_web(Seen),                           % Whoever has signed in can also ask without doing so.
    !.
system(_, _, system([], [], [], [])).

%   Most of the actions are Kubernetes' verbs, and most of the resources are spelt as its are.

is_kubernetes(Seen) :-
    memberchk(action-Verbs, Seen),
    memberchk(resource-Resources, Seen),
    mostly(kubernetes_verb, Verbs),
    once(( member(Resource, Resources), resource_scope(Resource, _) )),
    mostly(may_be_of_kubernetes, Resources).

may_be_of_kubernetes(Resource) :-
    once(( resource_scope(Resource, _) ; kubernetes_url(Resource) ; sub_atom(Resource, _, _, _, '.') )).

:- meta_predicate mostly(1, +).

mostly(Test, Names) :-
    partition(Test, Names, Passing, Others),
    length(Passing, Many),
    length(Others, Few),
    Many >= Few.

is_unscoped(Resource) :-
    once(( kubernetes_url(Resource) ; outside_namespaces(Resource) )).

is_web(Seen) :-
    memberchk(action-Methods, Seen),
    memberchk(resource-Paths, Seen),
    ord_intersect(Methods, ['DELETE', 'GET', 'HEAD', 'PATCH', 'POST', 'PUT']),
    once(( member(Path, Paths), sub_atom(Path, 0, _, _, /) )).

%!  escalations(+Fields:list(pair), -Rights:list(pair)) is det.
%
%   Rights are the `Action-Resource` among the names of Fields that lead to other rights.

escalations(Fields, Rights) :-
    system(Fields, Fields, system(_, _, _, Rights)).

refusals(Refusals) :-
    (   rule_in_force(deny, Rule), is_refusal_rule(Rule)
    ->  Refusals = enforced
    ;   knowledge_predicate(refused, 5)
    ->  Refusals = foreign
    ;   Refusals = undefined
    ).

%   Only set containment asks whether the knowledge mentions an entity.

strangers(Bodies, Entities, Strangers) :-
    (   member(mode(_, Goal, _), Bodies),
        sub_term(Part, Goal),
        subsumes_term(forall(_, _), Part)
    ->  findall(Name, mentioned(Name), Names),
        sort(Names, Mentioned),
        ord_union(Entities, All),
        ord_subtract(All, Mentioned, Strangers)
    ;   Strangers = []
    ).

%   A field's known entities are those seen, and the rest of each kind that has one of them and
%   nothing that only another field takes. Subjects and targets may well be of one kind.

known_entities(_, Field-[], Field-[]) :- !.
known_entities(Seen, Field-Values, Field-Entities) :-
    findall(Others, ( member(Other-Others, Seen), \+ alike(Field, Other) ), Sets),
    ord_union(Sets, Elsewhere),
    ord_subtract(Elsewhere, Values, Foreign),
    classmates(Values, Foreign, Classmates),
    findall(Kind, ( described(Kind), ord_intersect(Kind, Values), ord_disjoint(Kind, Foreign) ), Kinds),
    ord_union([Values, Classmates|Kinds], Entities).

alike(Field, Field).
alike(subject, target).
alike(target, subject).

%   A kind is the individuals of a class, or the first arguments of a predicate's facts.

classmates(Values, Foreign, Individuals) :-
    maplist(classes_above, [Values, Foreign], [Own, Mixed]),
    ord_subtract(Own, Mixed, Classes),
    reachable(has_member, Classes, Below),
    exclude(is_class, Below, Found),
    sort(Found, Individuals).

classes_above(Names, Classes) :-
    findall(Class, ( member(Name, Names), \+ is_class(Name), edge(Name, Class) ), Nearest),
    reachable(edge, Nearest, Found),
    sort(Found, Classes).

described(Entities) :-
    knowledge_predicate(Name, Arity),
    Arity > 0,
    \+ has_rules(Name, Arity),
    functor(Fact, Name, Arity),
    arg(1, Fact, Entity),
    findall(Entity, ( tacit_kb:Fact, atomic(Entity) ), Found),
    sort(Found, Entities).

holds(Name, Entity) :-
    Goal =.. [Name, Entity],
    goal_answers(Goal, 1, Outcome, _),
    Outcome \== failed.

%   The arguments that are neither the entity nor the value are constants.

attribute(Fields, attribute(Field, Goal, Value, Values, Multiplicity)) :-
    member(Field-Entities, Fields),
    knowledge_predicate(Name, Arity),
    between(2, 4, Arity),
    \+ is_closure(Name),
    between(1, Arity, Input),
    instances(Entities, Name/Arity, Input, Instances),
    Instances \== [],
    between(1, Arity, Output),
    Output \== Input,
    findall(Entity-Found,
            ( member(Instance, Instances), arg(Input, Instance, Entity), arg(Output, Instance, Found) ),
            Pairs),
    summary(Pairs, Values, Multiplicity),
    functor(Goal, Name, Arity),
    arg(Input, Goal, +Field),
    arg(Output, Goal, Value),
    term_variables(Value-Goal, [_|Rest]),
    maplist(=(#value), Rest).

summary(Pairs, Values, Multiplicity) :-
    sort(Pairs, Distinct),
    pairs_values(Distinct, Found),
    sort(Found, Values),
    (   nextto(Entity-_, Entity-_, Distinct)
    ->  Multiplicity = many
    ;   Multiplicity = one
    ).

%   Fails for a rule that throws, or runs away, when only that argument is bound.

instances(Entities, Name/Arity, Input, Instances) :-
    functor(Goal, Name, Arity),
    arg(Input, Goal, Entity),
    (   has_rules(Name, Arity)
    ->  maplist(answers(Entity-Goal), Entities, Answers),
        append(Answers, Instances)
    ;   findall(Goal, ( member(Entity, Entities), tacit_kb:Goal ), Instances)
    ).

answers(Template, Entity, Answers) :-
    copy_term(Template, Entity-Goal),
    goal_answers(Goal, 1000, Outcome, Answers),
    memberchk(Outcome, [proved, failed]),
    ground(Answers).

:- module(tacit_rbac,
          [ rbac_yaml/3                 % +Options, -Text, -Warnings
          ]).
:- autoload(library(apply), [exclude/3, maplist/2, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(option), [option/3]).
:- autoload(library(ordsets), [ord_intersection/2, ord_subtract/3, ord_union/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../../../kb/kubernetes', [kubernetes_verb/2, outside_namespaces/1, resource_parts/3]).
:- use_module('../english/losses', [loss_warnings/2]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/cluster_groups', [group/1, group_member/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [text_attribute/2, text_name/2]).
:- use_module('../language/progress', [progress/2]).
:- use_module(grants, [standing_grants/4]).
:- use_module(source, [quoted/3]).

/** <module> A policy as Kubernetes' roles and bindings

The subject is a user, the action a verb, the target a namespace and the attribute `name` an object's,
as an audit log is read. A permission is `permission(Scope, Subject, Resource, Object, Verb)`, where
Scope is `cluster` or `namespace(Name)`, and Object is `any` or `named(Name)`. Each subject has a role of
its own in each scope, so that a change to one subject's rights leaves the other roles as they were.
*/

%!  rbac_yaml(+Options:list, -Text:string, -Warnings:list) is det.
%
%   Warnings tell of all that the policy allows and the roles do not. Options are the `name(Name)` of the
%   export, and `deleted(Namespace)` for each that gets no roles.

rbac_yaml(Options, Text, Warnings) :-
    option(name(Export), Options, tacit),
    (   is_label(Export)
    ->  true
    ;   input_error(nowhere, "--name takes up to 63 small letters, digits and inner hyphens, not \"~w\"", [Export])
    ),
    findall(add(is_a(Newcomer, Group)), newcomer(Group, Newcomer), Changes),
    supposing(Changes, permissions(All, Losses)),
    exclude(is_in_deleted(Options), All, Permissions),
    loss_warnings(Losses, Warnings),
    progress("gathering the roles", []),
    roles(Permissions, Roles),
    progress("writing the roles", []),
    with_output_to(string(Text), ( print_preamble(Options), maplist(print_role(Export), Roles) )).

permissions(Permissions, Losses) :-
    standing_grants('Kubernetes', [subject, action, target, resource, attribute(name)], Grants, Unseen),
    findall(Found, ( member(Grant, Grants), progress("listing the permissions", []), granted(Grant, Found) ), All),
    partition(subsumes_term(permission(_, _, _, _, _)), All, Own, Lacking),
    append(Unseen, Lacking, Losses),
    by_groups(Own, Permissions).

is_in_deleted(Options, permission(namespace(Name), _, _, _, _)) :-
    memberchk(deleted(Name), Options).

% A group's binding holds for whoever joins it later: that group alone, or all the others too.
newcomer(Group, Newcomer) :-
    group(Group),
    (   atom_concat('a newcomer to ', Group, Newcomer)
    ;   Newcomer = 'a newcomer to every group'
    ).

is_newcomer(Name) :-
    once(( newcomer(_, Newcomer), Newcomer == Name )).

% What all the members of a group may do, and its newcomers too, is the group's and not theirs.
by_groups(Own, Permissions) :-
    findall(Subject-right(Scope, Resource, Object, Verb),
            member(permission(Scope, Subject, Resource, Object, Verb), Own),
            Pairs),
    gathered(Held, Pairs, Held, BySubject),
    findall(Group-Subjects-Rights, group_rights(BySubject, Group, Subjects, Rights), Shared),
    findall(permission(Scope, Subject, Resource, Object, Verb),
            (   (   member(Group-_-Rights, Shared),
                    Subject = group(Group)
                ;   member(Subject-All, BySubject),
                    \+ ( Subject = user(Name), is_newcomer(Name) ),
                    findall(Some, ( member(_-Subjects-Some, Shared), memberchk(Subject, Subjects) ), Sets),
                    ord_union(Sets, Inherited),
                    ord_subtract(All, Inherited, Rights)
                ),
                member(right(Scope, Resource, Object, Verb), Rights)
            ),
            Permissions).

group_rights(BySubject, Name, Subjects, Rights) :-
    group(Group),
    atom_string(Group, Text),
    atom_string(Name, Text),
    findall(Subject, ( group_member(Group, Member), listed(subject, only([Member], []), user, Subject) ), Subjects),
    findall(Own, ( member(Subject, Subjects), ( memberchk(Subject-Own, BySubject) -> true ; Own = [] ) ), Sets),
    ord_intersection(Sets, Rights).

% Each of subject/2, verb/2, scope/2, resource/2 and object/2 gives what Kubernetes can say of a reach,
% and `lacks(Reason, Value)` for the rest.
granted(grant(Location, [Subjects, Verbs, Targets, Resources, Names]), Found) :-
    findall(Subject, subject(Subjects, Subject), Who),
    findall(Verb, verb(Verbs, Verb), How),
    findall(Scope, scope(Targets, Scope), Where),
    findall(Resource, resource(Resources, Resource), What),
    findall(Object, object(Names, Object), Which),
    (   member(Values, [Who, How, Where, What, Which]),
        member(lacks(Reason, Value), Values),
        Found = Location-lacks(Reason, Value)
    ;   maplist(said, [Where, What, Which, How], [Scope, Resource, Object, Verb]),
        \+ Resource-Object = url(_)-named(_),
        placed(Scope, Resource, Verb, Place),
        (   Place = lacks(_, _)
        ->  Found = Location-Place
        ;   said(Who, Subject),
            Found = permission(Place, Subject, Resource, Object, Verb)
        )
    ).

said(Values, Value) :-
    member(Value, Values),
    Value \= lacks(_, _).

subject(reach(all_but([], []), _), Subject) :-
    !,
    (   Subject = group('system:authenticated')
    ;   Subject = lacks("the export binds anyone who has signed in", "anonymous users")
    ).
subject(reach(all_but(Names, Items), _), Subject) :-
    !,
    exclude(is_newcomer, Names, Real),
    listed(subject, all_but(Real, Items), user, Subject).
subject(reach(Given, _), Subject) :-
    listed(subject, Given, user, Subject).

verb(reach(all_but(Names, Items), _), Verb) :-
    !,
    (   Names-Items == []-[]
    ->  Verb = *
    ;   Items == [],
        kubernetes_verb(Verb, usual),
        \+ memberchk(Verb, Names)
    ;   Verb = lacks("a role has no exceptions, so it can only list verbs", "unusual verbs")
    ).
verb(reach(Given, _), Verb) :-
    listed(action, Given, plain, Verb).

scope(reach(all_but([], []), true), cluster) :-
    !.
scope(reach(_, true), no_namespace).
scope(reach(Given, _), Scope) :-
    listed(namespace, Given, namespace, Scope).

resource(reach(all_but([], []), _), Resource) :-
    !,
    member(Resource, [resource(*, *), url(*)]).
resource(reach(Given, _), Resource) :-
    listed(resource, Given, resource_or_url, Resource).

:- meta_predicate listed(+, +, 2, -).

listed(Field, all_but(Names, Items), _,
       lacks("Kubernetes can only list them", all_but(Field, Names, Items))).
listed(_, only(_, Items), _, lacks("Kubernetes can only list names", Item)) :-
    member(Item, Items).
listed(Field, only(Names, _), Read, Value) :-
    member(Name, Names),
    format(atom(Text), "~w", [Name]),
    (   call(Read, Text, Found)
    ->  Value = Found
    ;   format(string(Reason), "Kubernetes would not take it for one ~w", [Field]),
        Value = lacks(Reason, name(Name))
    ).

user(Name, Subject) :-
    (   atomic_list_concat([system, serviceaccount, Namespace, Account], :, Name),
        is_label(Namespace),
        is_label(Account)
    ->  Subject = service_account(Namespace, Account)
    ;   Subject = user(Name)
    ).

plain(Name, Name) :-
    \+ sub_atom(Name, _, _, _, *).

namespace(Name, namespace(Name)) :-
    is_label(Name).

is_label(Name) :-
    split_string(Name, "", "abcdefghijklmnopqrstuvwxyz0123456789-", [""]),
    split_string(Name, "", "-", [Trimmed]),
    atom_string(Name, Trimmed),
    string_length(Trimmed, Length),
    between(1, 63, Length).

resource_or_url(Name, Resource) :-
    plain(Name, _),
    (   sub_atom(Name, 0, _, _, /)
    ->  Resource = url(Name)
    ;   resource_parts(Name, Group, Path),
        Resource = resource(Group, Path)
    ).

object(reach(all_but([], []), true), any) :-
    !.
object(reach(Given, _), Object) :-
    listed(name, Given, object_name, Object).

% The reader puts a slash before a name that an attribute would change, as it would `1.10`.
object_name(Name, named(Object)) :-
    (   atom_concat(/, Object, Name)
    ->  Object \== '',
        \+ ( text_attribute(Object, Value), text_name(Object, Value) )
    ;   Object = Name
    ).

% A cluster role holds in every namespace too, which is harmless only where no request has one.
placed(cluster, _, _, cluster).
placed(namespace(Name), resource(_, _), _, namespace(Name)).
placed(no_namespace, Resource, Verb, Place) :-
    (   has_no_namespace(Resource, Verb)
    ->  Place = cluster
    ;   Resource = resource(Group, Path),
        format(string(Text), "~w of ~w with no namespace", [Verb, Path]),
        (   Group == * -> Value = "any resource with no namespace" ; Value = Text ),
        Place = lacks("a cluster role would allow that in each namespace too", Value)
    ).

has_no_namespace(url(_), _).
has_no_namespace(resource(Group, Path), Verb) :-
    resource_parts(Resource, Group, Path),
    (   Resource == namespaces                  % Any other verb is within the one that it names.
    ->  memberchk(Verb, [create, list])
    ;   outside_namespaces(Resource)
    ).

% A role is `Scope-Subject-Rules`. A rule is `Group-Verbs-Objects-Paths`, where Group is `url` or
% `api(Name)`, and Objects are names, or none for every object.
roles(Permissions, Roles) :-
    findall(Scope-Subject-Group-Path-Verb-Object,
            ( member(permission(Scope, Subject, Resource, Object, Verb), Permissions),
              (   Resource = url(Path) -> Group = url ; Resource = resource(Api, Path), Group = api(Api) )
            ),
            Rows),
    gathered(Right-Objects, Rows, Right-Objects, ByRight),
    maplist(verb_row, ByRight, ByObjects),
    gathered(Scope-Subject-Group-Path-Names-Verbs, ByObjects, Scope-Subject-Group-Verbs-Names-Path, ByVerbs),
    gathered(Scope-Subject-Group-Verbs-Names-Paths, ByVerbs, Scope-Subject-(Group-Verbs-Names-Paths), ByRule),
    gathered(Role, ByRule, Role, Roles).

verb_row(Where-Verb-Objects, Where-Names-Verb) :-
    (   memberchk(any, Objects)
    ->  Names = []
    ;   findall(Name, member(named(Name), Objects), Names)
    ).

% Each Group of the Pairs, by key, gives a Row.
gathered(Group, Pairs, Row, Rows) :-
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Row, member(Group, Groups), Rows).

% Exports with no name share a label, so that pruning by it would take away the others' roles.
print_preamble(Options) :-
    (   memberchk(name(Export), Options)
    ->  format("# Exported by tacit. This applies the roles, and deletes those that an earlier export named ~w~n\c
                # left in the cluster scope or in the namespaces of this file:~n\c
                #   kubectl apply -f FILE --prune -l tacit-export=~w", [Export, Export]),
        forall(member(Kind, ['ClusterRole', 'ClusterRoleBinding', 'Role', 'RoleBinding']),
               format(" \\~n#     --prune-allowlist=rbac.authorization.k8s.io/v1/~w", [Kind])),
        format("~n# This lists any that remain in other namespaces:~n\c
                #   kubectl get roles,rolebindings -A -l tacit-export=~w~n", [Export])
    ;   format("# Exported by tacit. `kubectl apply -f FILE` adds and changes roles, and deletes none.~n\c
                # Export with --name for a label by which kubectl can prune them.~n")
    ).

print_role(Export, Scope-Subject-Rules) :-
    role_name(Export, Subject, Name),
    (   Scope == cluster -> Kind = 'ClusterRole' ; Kind = 'Role' ),
    print_head(Kind, Name, Scope, Export),
    format("rules:~n"),
    forall(member(Rule, Rules), print_rule(Rule)),
    atom_concat(Kind, 'Binding', Binding),
    print_head(Binding, Name, Scope, Export),
    format("roleRef:~n  apiGroup: rbac.authorization.k8s.io~n  kind: ~w~n", [Kind]),
    print_member("  name", Name),
    format("subjects:~n"),
    print_subject(Subject).

% A name is a segment of a path. One that had to be changed for that gets a digest, to stay unique.
role_name(Export, Subject, Name) :-
    (   Subject = service_account(Namespace, Account)
    ->  Words = [serviceaccount, Namespace, Account]
    ;   Subject =.. Words
    ),
    atomic_list_concat([Export|Words], :, Whole),
    split_string(Whole, "/%", "", Parts),
    atomic_list_concat(Parts, -, Plain),
    (   Plain == Whole,
        atom_length(Whole, Length),
        Length =< 200
    ->  Name = Whole
    ;   variant_sha1(Whole, Digest),
        (   sub_atom(Plain, 0, 200, _, Start) -> true ; Start = Plain ),
        sub_atom(Digest, 0, 10, _, Short),
        atomic_list_concat([Start, Short], -, Name)
    ).

print_head(Kind, Name, Scope, Export) :-
    format("---~napiVersion: rbac.authorization.k8s.io/v1~nkind: ~w~nmetadata:~n", [Kind]),
    print_member("  name", Name),
    forall(Scope = namespace(Namespace), print_member("  namespace", Namespace)),
    format("  labels:~n    app.kubernetes.io/managed-by: tacit~n"),
    print_member("    tacit-export", Export).

print_rule(Group-Verbs-Names-Paths) :-
    (   Group = api(Api)
    ->  print_member("  - apiGroups", [Api]),
        print_member("    resources", Paths)
    ;   print_member("  - nonResourceURLs", Paths)
    ),
    forall(Names \== [], print_member("    resourceNames", Names)),
    print_member("    verbs", Verbs).

print_subject(service_account(Namespace, Name)) :-
    !,
    format("  - kind: ServiceAccount~n"),
    print_member("    namespace", Namespace),
    print_member("    name", Name).
print_subject(Subject) :-
    memberchk(Subject-Kind, [user(Name)-'User', group(Name)-'Group']),
    format("  - kind: ~w~n    apiGroup: rbac.authorization.k8s.io~n", [Kind]),
    print_member("    name", Name).

print_member(Key, Value) :-
    (   is_list(Value)
    ->  maplist(quoted("\\u~w"), Value, Items),
        atomic_list_concat(Items, ', ', Text),
        format("~w: [~w]~n", [Key, Text])
    ;   quoted("\\u~w", Value, Text),
        format("~w: ~w~n", [Key, Text])
    ).

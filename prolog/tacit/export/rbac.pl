:- module(tacit_rbac,
          [ rbac_yaml/2                 % -Text, -Warnings
          ]).
:- autoload(library(apply), [maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2, subtract/3]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module(grants, [loss_warnings/2, standing_grants/4]).
:- use_module(source, [quoted/3]).

/** <module> A policy as Kubernetes' roles and bindings

The subject is a user, the action a verb and the target a namespace, as an audit log is read. A
permission is `permission(Scope, Subject, Resource, Verb)`, where Scope is `cluster` or
`namespace(Name)`. Subjects with the same permissions in a scope share a role.
*/

%!  rbac_yaml(-Text:string, -Warnings:list) is det.
%
%   Warnings tell of all that the policy allows and the roles do not.

rbac_yaml(Text, Warnings) :-
    standing_grants('Kubernetes', [subject, action, target, resource], Grants, Unseen),
    findall(Found, ( member(Grant, Grants), granted(Grant, Found) ), All),
    partition(subsumes_term(permission(_, _, _, _)), All, Permissions, Lacking),
    append(Unseen, Lacking, Losses),
    loss_warnings(Losses, Warnings),
    roles(Permissions, Roles),
    with_output_to(string(Text), print_roles(Roles)).

print_roles(Roles) :-
    format("# Exported by tacit. To delete the roles of an earlier export, and apply these:~n\c
            #   kubectl delete clusterrolebindings,clusterroles,rolebindings,roles -A \\~n\c
            #     -l app.kubernetes.io/managed-by=tacit~n\c
            #   kubectl apply -f FILE~n"),
    forall(member(Role, Roles), print_role(Role)).

% Each of subject/2, verb/2, scope/2 and resource/2 gives what Kubernetes can say of a reach, and
% `lacks(Reason, Value)` for the rest.
granted(grant(Location, [Subjects, Verbs, Targets, Resources]), Found) :-
    findall(Subject, subject(Subjects, Subject), Who),
    findall(Verb, verb(Verbs, Verb), How),
    findall(Scope, scope(Targets, Scope), Where),
    findall(Resource, resource(Resources, Resource), What),
    (   member(Values, [Who, How, Where, What]),
        member(lacks(Reason, Value), Values),
        Found = Location-lacks(Reason, Value)
    ;   maplist(said, [Where, What, How], [Scope, Resource, Verb]),
        placed(Scope, Resource, Verb, Place),
        (   Place = lacks(_, _)
        ->  Found = Location-Place
        ;   said(Who, Subject),
            Found = permission(Place, Subject, Resource, Verb)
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
subject(reach(Given, _), Subject) :-
    listed(subject, Given, user, Subject).

verb(reach(all_but(Names, Items), _), Verb) :-
    !,
    (   Names-Items == []-[]
    ->  Verb = *
    ;   Items == [],
        subtract([get, list, watch, create, update, patch, delete, deletecollection], Names, Usual),
        member(Verb, Usual)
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
    (   call(Read, Name, Found)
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

% As kubectl writes it: `deployments.apps/scale`.
resource_or_url(Name, Resource) :-
    plain(Name, _),
    atomic_list_concat([Qualified|Below], /, Name),
    (   Qualified == ''
    ->  Resource = url(Name)
    ;   atomic_list_concat([Kind|Labels], '.', Qualified),
        \+ memberchk('', [Kind|Labels]),
        atomic_list_concat(Labels, '.', Group),
        atomic_list_concat([Kind|Below], /, Path),
        Resource = resource(Group, Path)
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
has_no_namespace(resource('', namespaces), Verb) :-     % Any other verb is within the one it names.
    memberchk(Verb, [create, list]).
has_no_namespace(resource(Group, Path), _) :-
    atomic_list_concat([Kind|_], /, Path),
    cluster_scoped(Group, Kinds),
    memberchk(Kind, Kinds).

cluster_scoped('', [componentstatuses, nodes, persistentvolumes]).
cluster_scoped('admissionregistration.k8s.io',
               [ mutatingwebhookconfigurations, validatingadmissionpolicies,
                 validatingadmissionpolicybindings, validatingwebhookconfigurations
               ]).
cluster_scoped('apiextensions.k8s.io', [customresourcedefinitions]).
cluster_scoped('apiregistration.k8s.io', [apiservices]).
cluster_scoped('authentication.k8s.io', [selfsubjectreviews, tokenreviews]).
cluster_scoped('authorization.k8s.io',
               [selfsubjectaccessreviews, selfsubjectrulesreviews, subjectaccessreviews]).
cluster_scoped('certificates.k8s.io', [certificatesigningrequests]).
cluster_scoped('flowcontrol.apiserver.k8s.io', [flowschemas, prioritylevelconfigurations]).
cluster_scoped('networking.k8s.io', [ingressclasses, ipaddresses, servicecidrs]).
cluster_scoped('node.k8s.io', [runtimeclasses]).
cluster_scoped('rbac.authorization.k8s.io', [clusterrolebindings, clusterroles]).
cluster_scoped('resource.k8s.io', [deviceclasses, resourceslices]).
cluster_scoped('scheduling.k8s.io', [priorityclasses]).
cluster_scoped('storage.k8s.io',
               [csidrivers, csinodes, storageclasses, volumeattachments, volumeattributesclasses]).

% A role is `Scope-Rules-Subjects`, and a rule is `Group-Verbs-Paths`, where Group is `url` or `api(Name)`.
roles(Permissions, Roles) :-
    findall(Scope-Subject-Group-Path-Verb,
            ( member(permission(Scope, Subject, Resource, Verb), Permissions),
              (   Resource = url(Path) -> Group = url ; Resource = resource(Api, Path), Group = api(Api) )
            ),
            Rows),
    gathered(Scope-Subject-Group-Path-Verbs, Rows, Scope-Subject-Group-Verbs-Path, ByVerbs),
    gathered(Scope-Subject-Group-Verbs-Paths, ByVerbs, Scope-Subject-(Group-Verbs-Paths), ByRule),
    gathered(Scope-Subject-Rules, ByRule, Scope-Rules-Subject, ByRules),
    gathered(Role, ByRules, Role, Roles).

% Each Group of the Pairs, by key, gives a Row.
gathered(Group, Pairs, Row, Rows) :-
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Row, member(Group, Groups), Rows).

% A role is named after its subjects, so that a later export that changes its rules replaces it.
print_role(Scope-Rules-Subjects) :-
    variant_sha1(Subjects, Digest),
    sub_atom(Digest, 0, 10, _, Short),
    atom_concat('tacit-', Short, Name),
    (   Scope == cluster -> Kind = 'ClusterRole' ; Kind = 'Role' ),
    print_head(Kind, Name, Scope),
    format("rules:~n"),
    forall(member(Rule, Rules), print_rule(Rule)),
    atom_concat(Kind, 'Binding', Binding),
    print_head(Binding, Name, Scope),
    format("roleRef:~n  apiGroup: rbac.authorization.k8s.io~n  kind: ~w~n  name: ~w~nsubjects:~n",
           [Kind, Name]),
    forall(member(Subject, Subjects), print_subject(Subject)).

print_head(Kind, Name, Scope) :-
    format("---~napiVersion: rbac.authorization.k8s.io/v1~nkind: ~w~nmetadata:~n  name: ~w~n",
           [Kind, Name]),
    forall(Scope = namespace(Namespace), print_member("  namespace", Namespace)),
    format("  labels:~n    app.kubernetes.io/managed-by: tacit~n").

print_rule(Group-Verbs-Paths) :-
    (   Group = api(Api)
    ->  print_member("  - apiGroups", [Api]),
        print_member("    resources", Paths)
    ;   print_member("  - nonResourceURLs", Paths)
    ),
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

:- module(tacit_kubernetes,
          [ kubernetes_verb/1,          % ?Verb
            kubernetes_verb/2,          % ?Verb, ?Kind
            kubernetes_resource/2,      % ?Resource, ?Scope
            kubernetes_url/1,           % +Resource
            resource_scope/2,           % +Resource, -Scope
            outside_namespaces/1,       % +Resource
            resource_parts/3,           % ?Resource, ?Group, ?Path
            follow_up/4,                % +Verb, +Resource, -NextVerb, -NextResource
            object_naming/3,            % +Verb, +Resource, -Naming
            escalating_right/2          % +Verb, +Resource
          ]).
:- autoload(library(lists), [member/2]).

/** <module> What tacit knows of Kubernetes

A resource is spelt as an audit log is read: `pods`, `'deployments.apps/scale'`, or a URL such as
`'/healthz'`. The tables are those of Kubernetes 1.34.
*/

%!  kubernetes_verb(?Verb) is nondet.
%!  kubernetes_verb(?Verb, ?Kind) is nondet.
%
%   Kind is `usual` for a verb of most resources, `special` for one that only some checks ask about,
%   and `url` for one that only a URL takes.

kubernetes_verb(Verb) :-
    kubernetes_verb(Verb, _).

kubernetes_verb(Verb, Kind) :-
    verbs(Kind, Verbs),
    member(Verb, Verbs).

verbs(usual, [get, list, watch, create, update, patch, delete, deletecollection]).
verbs(special, [approve, attest, bind, escalate, impersonate, proxy, sign, use]).
verbs(url, [head, options, post, put]).

%!  kubernetes_resource(?Resource, ?Scope:oneof([namespaced, cluster])) is nondet.
%
%   Resource is built in, and is no subresource. `namespaces` is of the cluster, though a request on
%   one of them is authorised within it.

kubernetes_resource(Resource, Scope) :-
    (   nonvar(Resource)
    ->  resource_parts(Resource, Group, Kind),
        once(( resources(Group, Found, Kinds), memberchk(Kind, Kinds) )),
        Scope = Found
    ;   resources(Group, Scope, Kinds),
        member(Kind, Kinds),
        resource_parts(Resource, Group, Kind)
    ).

resources('', namespaced,
          [ bindings, configmaps, endpoints, events, limitranges, persistentvolumeclaims, pods,
            podtemplates, replicationcontrollers, resourcequotas, secrets, serviceaccounts, services
          ]).
resources('', cluster, [componentstatuses, namespaces, nodes, persistentvolumes]).
resources('admissionregistration.k8s.io', cluster,
          [ mutatingadmissionpolicies, mutatingadmissionpolicybindings, mutatingwebhookconfigurations,
            validatingadmissionpolicies, validatingadmissionpolicybindings,
            validatingwebhookconfigurations
          ]).
resources('apiextensions.k8s.io', cluster, [customresourcedefinitions]).
resources('apiregistration.k8s.io', cluster, [apiservices]).
resources(apps, namespaced, [controllerrevisions, daemonsets, deployments, replicasets, statefulsets]).
resources('authentication.k8s.io', cluster, [selfsubjectreviews, tokenreviews]).
resources('authorization.k8s.io', namespaced, [localsubjectaccessreviews]).
resources('authorization.k8s.io', cluster,
          [selfsubjectaccessreviews, selfsubjectrulesreviews, subjectaccessreviews]).
resources(autoscaling, namespaced, [horizontalpodautoscalers]).
resources(batch, namespaced, [cronjobs, jobs]).
resources('certificates.k8s.io', cluster, [certificatesigningrequests, clustertrustbundles]).
resources('coordination.k8s.io', namespaced, [leasecandidates, leases]).
resources('discovery.k8s.io', namespaced, [endpointslices]).
resources('events.k8s.io', namespaced, [events]).
resources('flowcontrol.apiserver.k8s.io', cluster, [flowschemas, prioritylevelconfigurations]).
resources('networking.k8s.io', namespaced, [ingresses, networkpolicies]).
resources('networking.k8s.io', cluster, [ingressclasses, ipaddresses, servicecidrs]).
resources('node.k8s.io', cluster, [runtimeclasses]).
resources(policy, namespaced, [poddisruptionbudgets]).
resources('rbac.authorization.k8s.io', namespaced, [rolebindings, roles]).
resources('rbac.authorization.k8s.io', cluster, [clusterrolebindings, clusterroles]).
resources('resource.k8s.io', namespaced, [resourceclaims, resourceclaimtemplates]).
resources('resource.k8s.io', cluster, [deviceclasses, resourceslices]).
resources('scheduling.k8s.io', cluster, [priorityclasses]).
resources('storage.k8s.io', namespaced, [csistoragecapacities]).
resources('storage.k8s.io', cluster,
          [csidrivers, csinodes, storageclasses, volumeattachments, volumeattributesclasses]).

%!  kubernetes_url(+Resource) is semidet.
%
%   Resource is a URL of the API server's own.

kubernetes_url(Resource) :-
    atom(Resource),
    atomic_list_concat(['', First|_], /, Resource),
    memberchk(First, [api, apis, healthz, livez, metrics, openapi, openid, readyz, version]).

%!  resource_scope(+Resource, -Scope:oneof([namespaced, cluster])) is semidet.
%
%   As kubernetes_resource/2, but a subresource has the scope of its resource.

resource_scope(Resource, Scope) :-
    atom(Resource),
    atomic_list_concat([Whole|_], /, Resource),
    kubernetes_resource(Whole, Scope).

%!  outside_namespaces(+Resource) is semidet.
%
%   No request for Resource names a namespace. A request on a namespace is made within it.

outside_namespaces(Resource) :-
    resource_scope(Resource, cluster),
    \+ atomic_list_concat([namespaces|_], /, Resource).

%!  resource_parts(+Resource, -Group, -Path) is semidet.
%!  resource_parts(-Resource, +Group, +Path) is det.
%
%   A role spells `'deployments.apps/scale'` as the Group `apps` and the Path `'deployments/scale'`.
%   Fails for a URL.

resource_parts(Resource, Group, Path) :-
    (   nonvar(Resource)
    ->  atom(Resource),
        atomic_list_concat([Qualified|Below], /, Resource),
        atomic_list_concat([Kind|Labels], '.', Qualified),
        \+ memberchk('', [Kind|Labels]),
        atomic_list_concat(Labels, '.', Group),
        atomic_list_concat([Kind|Below], /, Path)
    ;   Group == ''
    ->  Resource = Path
    ;   atomic_list_concat([Kind|Below], /, Path),
        atomic_list_concat([Kind, Group], '.', Qualified),
        atomic_list_concat([Qualified|Below], /, Resource)
    ).

%!  follow_up(+Verb, +Resource, -NextVerb, -NextResource) is semidet.
%
%   Kubernetes' clients read an object again when an update of it conflicts, and patch an event when it
%   recurs. No follow-up is on an object whose name limits the right.

follow_up(update, Resource, get, Whole) :-
    atom(Resource),
    (   atom_concat(Whole, '/status', Resource) -> true ; Whole = Resource ),
    object_naming(get, Whole, Naming),
    Naming \== limiting,
    \+ escalating_right(get, Whole).
follow_up(create, Events, patch, Events) :-
    memberchk(Events, [events, 'events.events.k8s.io']).

%!  object_naming(+Verb, +Resource, -Naming:oneof([limiting, settled, passing])) is det.
%
%   What an object's name means to this right. It is `limiting` if it says which credential, identity or
%   check is at stake; `settled` if a program knows its own by name; and `passing` if objects come and go.

object_naming(Verb, Resource, Naming) :-
    (   kubernetes_verb(Verb, special)
    ->  Naming = limiting
    ;   resource_parts(Resource, Group, Path),
        naming(Found, Group, Path)
    ->  Naming = Found
    ;   Naming = passing
    ).

naming(limiting, '', secrets).
naming(limiting, '', serviceaccounts).
naming(limiting, '', 'serviceaccounts/token').
naming(limiting, 'admissionregistration.k8s.io', _).
naming(limiting, 'apiextensions.k8s.io', _).
naming(limiting, 'apiregistration.k8s.io', _).
naming(limiting, 'rbac.authorization.k8s.io', _).
naming(settled, '', configmaps).
naming(settled, 'coordination.k8s.io', leases).

%!  escalating_right(+Verb, +Resource) is semidet.
%
%   Whoever has this right can get others by it. The table follows Kubernetes' "Role Based Access
%   Control Good Practices".

escalating_right(Verb, Resource) :-
    (   kubernetes_verb(Verb, special)
    ->  true
    ;   resource_parts(Resource, Group, Path),
        escalating(Use, Group, Paths),
        memberchk(Path, Paths),
        is_use(Use, Verb)
    ->  true
    ).

is_use(any, _).
is_use(write, Verb) :- memberchk(Verb, [create, update, patch]).
is_use(change, Verb) :- memberchk(Verb, [create, update, patch, delete, deletecollection]).

% Credentials.
escalating(any, '', [secrets, 'serviceaccounts/token']).
escalating(write, '', [serviceaccounts]).
escalating(write, 'certificates.k8s.io',
           [ certificatesigningrequests, 'certificatesigningrequests/approval',
             'certificatesigningrequests/status', clustertrustbundles
           ]).
% A way into what is running. Even `get` opens a WebSocket.
escalating(any, '', [ 'nodes/proxy', 'pods/attach', 'pods/exec', 'pods/portforward', 'pods/proxy',
                      'services/proxy'
                    ]).
% A workload can mount any secret of its namespace, and run as any of its accounts.
escalating(write, '', [pods, 'pods/ephemeralcontainers', replicationcontrollers]).
escalating(write, apps, [daemonsets, deployments, replicasets, statefulsets]).
escalating(write, batch, [cronjobs, jobs]).
% A node's files, and the choice of the node on which a pod's secrets land.
escalating(write, '', [bindings, nodes, 'nodes/status', persistentvolumes, 'pods/binding']).
escalating(write, 'storage.k8s.io', [storageclasses]).
% The checks themselves. A namespace's labels set its pod security.
escalating(change, 'rbac.authorization.k8s.io', [clusterrolebindings, clusterroles, rolebindings, roles]).
escalating(change, 'admissionregistration.k8s.io', Kinds) :-
    resources('admissionregistration.k8s.io', cluster, Kinds).
escalating(change, 'networking.k8s.io', [networkpolicies]).
escalating(write, '', [namespaces, 'namespaces/finalize', 'namespaces/status']).
% Other people's traffic, and the API server's.
escalating(write, '', [endpoints]).
escalating(write, 'discovery.k8s.io', [endpointslices]).
escalating(write, 'apiextensions.k8s.io', [customresourcedefinitions]).
escalating(write, 'apiregistration.k8s.io', [apiservices]).

:- module(tacit_export,
          [ export_files/4              % +Format, +Paths, -Files, -Warnings
          ]).
:- use_module('../english/listing', [print_policy/1]).
:- use_module(cedar, [cedar_files/2]).
:- use_module(geojson, [places_geojson/1]).
:- use_module(iam, [iam_json/2]).
:- use_module(plan, [policy_plan/2]).
:- use_module(rbac, [rbac_yaml/2]).
:- use_module(rego, [rego_files/3]).

/** <module> The policy in force, in other languages
*/

%!  export_files(+Format, +Paths:list(pair), -Files:list(pair), -Warnings:list) is det.
%
%   Format is `rego`, `cedar`, `rbac`, `iam`, `geojson` or `text`. Paths are as rego_files/3 takes
%   them. Files pair each file's name with its text, and Warnings say where they allow less.

export_files(rego, Paths, Files, []) :-
    policy_plan(rego, Plan),
    rego_files(Plan, Paths, Files).
export_files(cedar, _, Files, []) :-
    policy_plan(cedar, Plan),
    cedar_files(Plan, Files).
export_files(rbac, _, ['rbac.yaml'-Text], Warnings) :-
    rbac_yaml(Text, Warnings).
export_files(iam, _, ['iam.json'-Text], Warnings) :-
    iam_json(Text, Warnings).
export_files(geojson, _, ['places.geojson'-Text], []) :-
    places_geojson(Text).
export_files(text, _, ['policy.txt'-Text], []) :-
    with_output_to(string(Text),
                   ( print_policy(english),
                     forall(tacit_kb:time_zone(Zone), format("Times are those of ~w.~n", [Zone]))
                   )).

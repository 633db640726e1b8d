:- module(tacit_export,
          [ export_files/2              % +Format, -Files
          ]).
:- use_module('../english/listing', [print_policy/1]).
:- use_module(cedar, [cedar_files/2]).
:- use_module(geojson, [places_geojson/1]).
:- use_module(plan, [policy_plan/2]).
:- use_module(rego, [rego_files/2]).

/** <module> The policy in force, in other languages
*/

%!  export_files(+Format:oneof([rego, cedar, geojson, text]), -Files:list(pair)) is det.
%
%   Files pair each file's name with its text.

export_files(rego, Files) :-
    policy_plan(rego, Plan),
    rego_files(Plan, Files).
export_files(cedar, Files) :-
    policy_plan(cedar, Plan),
    cedar_files(Plan, Files).
export_files(geojson, ['places.geojson'-Text]) :-
    places_geojson(Text).
export_files(text, ['policy.txt'-Text]) :-
    with_output_to(string(Text),
                   ( print_policy(english),
                     forall(tacit_kb:time_zone(Zone), format("Times are those of ~w.~n", [Zone]))
                   )).

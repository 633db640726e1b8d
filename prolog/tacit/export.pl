:- module(tacit_export,
          [ export_files/2              % +Format, -Files
          ]).
:- use_module(export/cedar).
:- use_module(export/geojson).
:- use_module(export/plan).
:- use_module(export/rego).
:- use_module(listing).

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

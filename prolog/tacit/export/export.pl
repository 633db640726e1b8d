:- module(tacit_export,
          [ export_files/4,             % +Format, +Options, -Files, -Warnings
            load_exported/3             % +Name, +Text, +Memberships
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../english/listing', [print_policy/1]).
:- use_module('../knowledge/cluster_groups', [adopt_memberships/1, group_member/2]).
:- use_module('../knowledge/loader', [clear_knowledge/0, load_files_as_data/3]).
:- use_module('../language/progress', [progress/2]).
:- use_module(cedar, [cedar_files/2]).
:- use_module(geojson, [places_geojson/1]).
:- use_module(iam, [iam_json/2]).
:- use_module(plan, [policy_plan/2]).
:- use_module(rbac, [rbac_yaml/3]).
:- use_module(rego, [rego_files/3]).

/** <module> The policy in force, in other languages
*/

%!  export_files(+Format, +Options:list, -Files:list(pair), -Warnings:list) is det.
%
%   Format is `rego`, `cedar`, `rbac`, `iam`, `geojson` or `text`. Options are those of rbac_yaml/3, and
%   `path(Part, Path)` for rego_files/3. Files pair each file's name with its text, and Warnings are as
%   loss_warnings/2 gives them.

export_files(rego, Options, Files, []) :-
    findall(Part-Path, member(path(Part, Path), Options), Paths),
    policy_plan(rego, Plan),
    progress("writing the files", []),
    rego_files(Plan, Paths, Files).
export_files(cedar, _, Files, []) :-
    policy_plan(cedar, Plan),
    progress("writing the files", []),
    cedar_files(Plan, Files).
export_files(rbac, Options, ['rbac.yaml'-Text], Warnings) :-
    rbac_yaml(Options, Text, Warnings).
export_files(iam, _, ['iam.json'-Text], Warnings) :-
    iam_json(Text, Warnings).
export_files(geojson, _, ['places.geojson'-Text], []) :-
    places_geojson(Text).
export_files(text, _, ['policy.txt'-Text], []) :-
    with_output_to(string(Text),
                   ( print_policy(english),
                     forall(tacit_kb:time_zone(Zone), format("Times are those of ~w.~n", [Zone]))
                   )).

%!  load_exported(+Name, +Text:string, +Memberships:list(pair)) is det.
%
%   The exported file becomes the policy in force. Users are in the groups that a log's Memberships
%   show, as they would be in the cluster, or else in those of the knowledge.

load_exported(Name, Text, Memberships) :-
    findall(User-Group,
            ( group_member(Class, Member),
              maplist(atomic_text, [Member, Class], [User, Group]),
              \+ memberchk(User-_, Memberships)
            ),
            All,
            Memberships),
    clear_knowledge,
    (   Name == 'rbac.yaml',
        \+ sub_string(Text, _, _, _, "\n---\n")     % It has no roles, and so nothing to read.
    ->  true
    ;   load_as_file(Name, Text)
    ),
    adopt_memberships(All).

atomic_text(Name, Text) :-
    atomic_list_concat([Name], Text).

load_as_file(Name, Text) :-
    file_name_extension(_, Extension, Name),
    setup_call_cleanup(tmp_file_stream(File, Out, [encoding(utf8), extension(Extension)]),
                       ( write(Out, Text), close(Out), load_files_as_data([File], false, _) ),
                       delete_file(File)).

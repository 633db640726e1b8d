:- module(tacit_review_history,
          [ history_view/1,             % -View
            comparison_view/3,          % +From, +To, -View
            set_aside_view/1            % -View
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2, reverse/2, subtract/3]).
:- use_module('../english/captions', [change_remark/2, event_text/3]).
:- use_module('../english/english', [clause_sentence/2]).
:- use_module('../knowledge/cuboids', [named_place/2]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/json', [name_string/2]).
:- use_module('../workspace/consent', [events/1]).
:- use_module('../workspace/folder', [with_policy_text/2]).
:- use_module('../workspace/stored_suggestions', [stored_suggestion/4]).
:- use_module('../workspace/versions',
              [ adjusted_suggestion/1, latest_version/1, redo_version/1, standing_version/2,
                version_text/2
              ]).

/** <module> The versions of the policy, as the page shows them

None of this needs the policy to load. Call it under the workspace's lock.
*/

%!  history_view(-View:dict) is det.

history_view(_{history: History, latest: Latest, standing: Standing, undoable: Undoable,
               redoable: Redoable}) :-
    events(Oldest),
    reverse(Oldest, Events),
    maplist(event_view, Events, History),
    latest_version(Latest),
    standing_version(Standing, _),
    (   Standing > 1 -> Undoable = true ; Undoable = false ),
    (   redo_version(_) -> Redoable = true ; Redoable = false ).

event_view(Event, _{version: Version, time: Time, summary: Summary, rejected: Rejected}) :-
    event{version: Version, event: Kind, suggestion: Id} :< Event,
    event_text(Event, Time, Summary),
    (   Kind == reject -> name_string(Id, Rejected) ; Rejected = null ).

%!  set_aside_view(-View:list(dict)) is det.
%
%   The suggestions that are not made again, because the owner rejected or adjusted them.

set_aside_view(Views) :-
    events(Events),
    findall(_{id: Text, summary: Summary, adjusted: Adjusted},
            ( (   member(Event, Events), event{event: reject, suggestion: Id} :< Event, Adjusted = false
              ;   adjusted_suggestion(Id), Adjusted = true
              ),
              stored_suggestion(Id, Summary, _, _),
              name_string(Id, Text)
            ),
            Views).

%!  comparison_view(+From:integer, +To:integer, -View:dict) is det.
%
%   What differs between two versions: in sentences if both load, and in lines of text.

comparison_view(From, To, _{removed: Removed, added: Added, remarks: Remarks, loads: Loads,
                            lines: _{removed: Cut, added: Written}}) :-
    maplist(version_text, [From, To], Texts),
    maplist(text_lines, Texts, [OldLines, NewLines]),
    differences(OldLines, NewLines, Cut, Written),
    (   catch(maplist(text_contents, Texts, [Old-Were, New-Are]), error(tacit_input(_, _), _), fail)
    ->  Loads = true,
        differences(Old, New, Removed, Added),
        findall(Remark, ( cuboid_change(Were, Are, Change), change_remark(Change, Remark) ), Remarks)
    ;   Loads-Removed-Added-Remarks = false-[]-[]-[]
    ).

text_lines(Text, Lines) :-
    split_string(Text, "\n", "\r", All),
    subtract(All, [""], Lines).

differences(Old, New, Removed, Added) :-
    subtract(Old, New, Removed),
    subtract(New, Old, Added).

text_contents(Text, Sentences-Cuboids) :-
    with_policy_text(Text,
                     ( findall(Sentence, ( stated(Clause), clause_sentence(Clause, Sentence) ), Sentences),
                       findall(Cuboid-Named, cuboid(Cuboid, Named), Cuboids)
                     )).

stated(Rule) :-
    rule_in_force(_, Rule).
stated(is_a(Member, Class)) :-
    edge(Member, Class).
stated(Setting) :-
    member(Setting, [policy_owner(_), time_zone(_)]),
    tacit_kb:Setting.

cuboid(cuboid(Name, Where, When), Named) :-
    tacit_kb:cuboid(Name, Where, When),
    (   named_place(Name, _) -> Named = true ; Named = false ).

cuboid_change(Were, Are, replace(cuboid(Name, Where0, When0), cuboid(Name, Where, When))) :-
    member(cuboid(Name, Where0, When0)-_, Were),
    memberchk(cuboid(Name, Where, When)-_, Are).
cuboid_change(Were, Are, Change) :-
    member(These-Those-Change, [Are-Were-add(Cuboid), Were-Are-delete(Cuboid)]),
    member(Cuboid-true, These),
    arg(1, Cuboid, Name),
    \+ memberchk(cuboid(Name, _, _)-_, Those).

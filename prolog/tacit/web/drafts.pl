:- module(tacit_review_drafts,
          [ draft_changes/3,            % +Draft, -Adjusted, -Changes
            draft_caution/2,            % +Draft, -Text
            draft_questions/3           % +Draft, +Changes, -Questions
          ]).
:- autoload(library(error), [is_of_type/2]).
:- autoload(library(lists), [member/2]).
:- autoload(library(terms), [mapsubterms/3]).
:- use_module('../knowledge/changes', [change_clause/3, needs_zone/1, supposing/2, with_zone/3]).
:- use_module('../knowledge/cuboids', [generated_name/1]).
:- use_module('../knowledge/store', [mentioned/1, rule_in_force/2]).
:- use_module('../language/native', [zone_name/2]).
:- use_module('../language/rules', [mentions/2, rule_cuboid/2]).
:- use_module('../workspace/folder', [editable_rule/2]).
:- use_module('../workspace/pause', [pause_changes/2]).
:- use_module('../workspace/records', [assumed_zone/1]).
:- use_module('../workspace/traffic', [waiting_changes/2]).
:- use_module('../workspace/workspace', [suggestion_changes/2]).
:- use_module(change, [people_lines/2]).
:- use_module(field_drafts, [drafted_name/3]).
:- use_module(members, [given/3, id_member/3, number_member/3, refuse/2, text_member/3, typed_name/2]).
:- use_module(merging, [then_changed/3]).
:- use_module(people, [kept_access/2, namesakes/2, people_changes/2]).
:- use_module(place_drafts, [has_other_use/1, is_foreign/1, place_removal/2]).
:- use_module(rule_drafts, [drafted_rule/2, rule_changes/3]).
:- use_module(vocabulary, [name_caution/3]).

/** <module> From what the owner does on the page to changes of clauses

`src/page/views.d.ts` describes each kind of Draft.
*/

%!  draft_changes(+Draft:dict, -Adjusted, -Changes:list) is det.
%
%   Adjusted is the id of the suggestion that Draft starts from, or `[]`.

draft_changes(Draft, [], Changes) :-
    given(profile, Draft, Profile),
    !,
    findall(Change, profile_change(Profile, Change), Changes).
draft_changes(Draft, [], Changes) :-
    given(people, Draft, People),
    !,
    people_changes(People, Changes).
draft_changes(Draft, [], Changes) :-
    given(pause, Draft, Paused),
    !,
    (   is_of_type(boolean, Paused) -> pause_changes(Paused, Changes) ; refuse("a pause is true or false", []) ).
draft_changes(Draft, [], Changes) :-
    given(always, Draft, _),
    !,
    number_member(always, Draft, Id),
    waiting_changes(Id, Changes).
draft_changes(Draft, Adjusted, Changes) :-
    (   given(suggestion, Draft, _)
    ->  id_member(suggestion, Draft, Adjusted),
        suggestion_changes(Adjusted, Base),
        require_applicable(Base)
    ;   Adjusted-Base = []-[]
    ),
    (   given(remove, Draft, What)
    ->  removal(What, Drawn)
    ;   member(Key, [rule, fields, where]), get_dict(Key, Draft, _)
    ->  rule_changes(Draft, Base, Drawn)
    ;   refuse("this is not a draft", [])
    ),
    then_changed(abandoned(Drawn), Drawn, Tidy),
    assumed_zone(Zone),
    with_zone(Zone, Tidy, Changes),
    require_zone(Changes).

require_applicable(Changes) :-
    (   member(Change, Changes),
        change_clause(Change, before, Old),
        \+ is_in_force(Old)
    ->  refuse("what this suggestion changes has since been edited; cancel, and look again", [])
    ;   true
    ).

is_in_force(cuboid(Name, Where, When)) :-
    tacit_kb:cuboid(Name, Where, When).
is_in_force(Rule) :-
    rule_in_force(_, Same),
    Same =@= Rule.

profile_change(Profile, Change) :-
    given(owner, Profile, Text),
    typed_name(Text, Name),
    (   setting_change(policy_owner, Name, Change)
    ;   tacit_kb:policy_owner(Old),
        Old \== Name,
        renamed_rule(Old, Name, Change)
    ).
profile_change(Profile, Change) :-
    given(zone, Profile, _),
    id_member(zone, Profile, Text),
    (   zone_name(Text, Zone)
    ->  setting_change(time_zone, Zone, Change)
    ;   refuse("there is no time zone called ~w; choose one such as Europe/London", [Text])
    ).

% A rule that kept the old name would be about somebody else, and a deny rule would lapse.
renamed_rule(Old, Name, replace(Rule, Renamed)) :-
    (   ( mentioned(Name) ; rule_in_force(_, Other), mentions(Other, Name) )
    ->  refuse("~w is already the name of someone or something else", [Name])
    ;   ( mentioned(Old) ; rule_in_force(_, Other), mentions(Other, Old), \+ editable_rule(_, Other) )
    ->  refuse("the knowledge also has the name ~w, so change it everywhere in a text editor", [Old])
    ;   editable_rule(_, Rule),
        mentions(Rule, Old),
        mapsubterms(in_place_of_name(Old, Name), Rule, Renamed)
    ).

in_place_of_name(Old, Name, Term, Name) :-
    Term == Old.

setting_change(Setting, Value, Change) :-
    New =.. [Setting, Value],
    functor(Old, Setting, 1),
    (   tacit_kb:Old
    ->  Old \== New,
        Change = replace(Old, New)
    ;   Change = add(New)
    ).

removal(What, Changes) :-
    (   given(rule, What, Id)
    ->  drafted_rule(Id, Rule),
        Changes = [delete(Rule)]
    ;   text_member(place, What, Name),
        place_removal(Name, Changes)
    ).

% A cuboid that tacit named goes with the last rule that uses it.
abandoned(Changes, Deletions) :-
    findall(Name,
            ( member(Change, Changes),
              change_clause(Change, _, Clause),
              ( Change = add(cuboid(Name, _, _)) ; rule_cuboid(Clause, Name) )
            ),
            Found),
    sort(Found, Names),
    findall(delete(cuboid(Name, Where, When)),
            ( member(Name, Names),
              generated_name(Name),
              tacit_kb:cuboid(Name, Where, When),
              \+ ( rule_in_force(_, Rule), rule_cuboid(Rule, Name) ),
              \+ ( is_foreign(Name) ; has_other_use(Name) ; mentioned(Name) )
            ),
            Deletions).

require_zone(Changes) :-
    (   \+ tacit_kb:time_zone(_),
        \+ memberchk(add(time_zone(_)), Changes),
        needs_zone(Changes)
    ->  refuse("dates and hours need a time zone; choose one first", [])
    ;   true
    ).

%!  draft_caution(+Draft:dict, -Text:string) is nondet.
%
%   Text warns of a name in Draft that nothing mentions.

draft_caution(Draft, Text) :-
    given(fields, Draft, Fields),
    drafted_name(Fields, Field, Name),
    name_caution(Field, Name, Text).

%!  draft_questions(+Draft:dict, +Changes:list, -Questions:dict) is det.
%
%   What the owner should settle about the people in Draft: its `namesakes`, and the access that is `kept`.

draft_questions(Draft, Changes, _{namesakes: Namesakes, kept: Kept}) :-
    (   given(people, Draft, People)
    ->  namesakes(People, Namesakes),
        supposing(Changes, kept_access(People, Details)),
        people_lines(Details, Kept)
    ;   Namesakes-Kept = []-[]
    ).

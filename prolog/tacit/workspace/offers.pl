:- module(tacit_offers,
          [ offer_id/2,                 % +Changes, -Id
            note_offer/4,               % +Id, +Summary, +Changes, +Reach
            stored_offer/4,             % +Id, -Summary, -Changes, -Rejected
            check_fresh/2,              % +Id, +Changes
            rejections/1,               % -Rejections
            turned_down/3               % +Rejections, +Id, +Changes
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, maplist/3]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [member/2]).
:- use_module('../english/wording', [subjects_text/2]).
:- use_module('../knowledge/changes', [change_clause/3, supposing/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/layout', [clause_text/2]).
:- use_module('../language/native', [sql/3]).
:- use_module('../language/rules', [rule_cuboid/2]).
:- use_module(folder, [knowledge_digest/1, stored_term/2]).
:- use_module(impact, [measured_reach/4]).
:- use_module(reach, [anyone/1]).
:- use_module(survey, [editable_cuboid/1, editable_rule/2, with_survey/2]).
:- use_module(table, [allowed_rows/2, granted_rows/2, with_table/3]).

/** <module> What the owner has been offered

An offer keeps its *basis*, `basis(Digest, Cuboids, Gains, Losses)`, to tell later whether it still
means what it did, and its *witnesses*, to tell whether another would do all that it does.
*/

%!  offer_id(+Changes:list, -Id:atom) is det.
%
%   The same Changes always have the same Id. It starts with a letter, so that Prolog reads it.

offer_id(Changes, Id) :-
    stored_term(Changes, Text),
    variant_sha1(Text, Hash),
    sub_atom(Hash, 0, 7, _, Digits),
    atom_concat(s, Digits, Id).

%!  note_offer(+Id, +Summary, +Changes:list, +Reach:dict) is det.

note_offer(Id, Summary, Changes, Reach) :-
    reach{gains: Gains, losses: Losses, witnesses: Witnesses} :< Reach,
    knowledge_digest(Digest),
    findall(cuboid(Name, Where, When),
            ( rule_cuboid(Changes, Name), atomic(Name), tacit_kb:cuboid(Name, Where, When) ),
            Cuboids),
    maplist(stored_term, [Changes, basis(Digest, Cuboids, Gains, Losses), Witnesses], Texts),
    sql('REPLACE INTO suggestions (id, summary, changes, basis, witnesses) VALUES (?, ?, ?, ?, ?)',
        [Id, Summary|Texts], _).

%!  stored_offer(+Id, -Summary:string, -Changes:list, -Rejected:boolean) is det.

stored_offer(Id, Summary, Changes, Rejected) :-
    (   sql('SELECT summary, changes, rejected FROM suggestions WHERE id = ?', [Id],
            [[Summary, Text, Time]])
    ->  stored_term(Changes, Text),
        (   Time == null
        ->  Rejected = false
        ;   Rejected = true
        )
    ;   input_error(nowhere, "there is no suggestion ~w; `suggest` lists them", [Id])
    ).

%!  check_fresh(+Id, +Changes:list) is det.
%
%   Raises an error that gives the reason, unless the offer's Changes still do what the owner was
%   shown, or a part of that.

check_fresh(Id, Changes) :-
    sql('SELECT basis FROM suggestions WHERE id = ?', [Id], [[Text]]),
    stored_term(basis(Digest, Cuboids, Gains, Losses), Text),
    (   \+ knowledge_digest(Digest),
        staleness(Changes, Cuboids, Gains-Losses, Format-Arguments)
    ->  format(string(Reason), Format, Arguments),
        input_error(nowhere, "~w is stale: ~w~n`suggest` will take the policy as it is now",
                    [Id, Reason])
    ;   true
    ).

staleness(Changes, _, _, "this has since been edited or removed:~n    ~w"-[Text]) :-
    member(Change, Changes),
    change_clause(Change, before, Old),
    \+ is_written(Old),
    clause_text(Old, Text).
staleness(_, Cuboids, _, "the cuboid ~q has since been edited or removed"-[Name]) :-
    member(Cuboid, Cuboids),
    \+ tacit_kb:Cuboid,
    arg(1, Cuboid, Name).
staleness(Changes, _, _, "it was drawn for the time zone ~w, and the policy now has ~w"-[Zone, Own]) :-
    member(add(time_zone(Zone)), Changes),
    tacit_kb:time_zone(Own),
    Own \== Zone.
staleness(Changes, _, Shown, Reason) :-
    exclude(is_zone, Changes, Core),
    with_survey(Survey, measured_reach(Survey, Core, _, Reach)),
    surprise(Reach, Shown, Reason).

is_zone(add(time_zone(_))).

is_written(cuboid(Name, Where, When)) :-
    !,
    tacit_kb:cuboid(Name, Where, When),
    editable_cuboid(Name).
is_written(Rule) :-
    editable_rule(_, Found),
    Found =@= Rule.

surprise(Reach, _, "the policy already does all that it would"-[]) :-
    get_dict(witnesses, Reach, []).
surprise(Reach, Gains-Losses, "~w would now ~w access that it did not show"-[Who, Verb]) :-
    member(Key-Verb-Shown, [gains-gain-Gains, losses-lose-Losses]),
    get_dict(Key, Reach, Weeks),
    findall(Subject-Week, subject_week(Shown, Subject, Week), Pairs),
    list_to_assoc(Pairs, Known),
    findall(Subject, ( subject_week(Weeks, Subject, Week), \+ foreseen(Known, Subject, Week) ), Others),
    Others \== [],
    subjects_text(Others, Who).

subject_week(Groups, Subject, Week) :-
    member(Stretches-Subjects, Groups),
    foldl(with_stretch, Stretches, 0, Week),
    member(Subject, Subjects).

with_stretch(From-To, Week0, Week) :-
    Week is Week0 \/ ((1 << To) - (1 << From)).

foreseen(Known, Subject, Week) :-
    anyone(Stranger),
    member(Name, [Subject, Stranger]),
    get_assoc(Name, Known, Shown),
    Week /\ \Shown =:= 0.

%!  rejections(-Rejections:list) is det.
%!  turned_down(+Rejections:list, +Id, +Changes:list) is semidet.
%
%   The owner has rejected this offer, or one whose every witness Changes would decide as it did.
%   Witnesses that the policy has come to decide so anyway do not count.

rejections(Rejections) :-
    sql('SELECT id, witnesses FROM suggestions WHERE rejected IS NOT NULL', [], Rows),
    findall(Id-Witnesses,
            ( member([Name, Text], Rows), atom_string(Id, Name), stored_term(Witnesses, Text) ),
            Rejections).

turned_down(Rejections, Id, _) :-
    memberchk(Id-_, Rejections),
    !.
turned_down(Rejections, _, Changes) :-
    member(_-Witnesses, Rejections),
    with_table(Witnesses, Table,
               ( granted_rows(Table, Before),
                 supposing(Changes, granted_rows(Table, After)),
                 allowed_rows(Table, Refused)
               )),
    Open is Before xor Refused,
    Open =\= 0,
    Open /\ (After xor Refused) =:= 0,
    !.

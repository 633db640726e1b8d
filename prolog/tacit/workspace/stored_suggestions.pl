:- module(tacit_stored_suggestions,
          [ suggestion_id/2,            % +Changes, -Id
            store_suggestion/4,         % +Id, +Summary, +Changes, +Impact
            stored_suggestion/4,        % +Id, -Summary, -Changes, -Rejected
            only_asks/1,                % +Changes
            check_fresh/2               % +Id, +Changes
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [member/2]).
:- use_module('../english/phrases', [subjects_text/2]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/layout', [clause_text/2]).
:- use_module('../language/native', [sql/3]).
:- use_module('../language/regions', [spans_week/2]).
:- use_module('../language/rules', [clause_kind/2, rule_cuboid/2, rule_effect/2]).
:- use_module(consequences, [consequences/4]).
:- use_module(folder, [editable_cuboid/1, editable_rule/2, knowledge_digest/1, stored_term/2]).

/** <module> What the owner has been shown

A stored suggestion keeps its *witnesses*, to tell whether another would do all that it does, and its
*basis*, to tell later whether it still does what was shown:

    basis(KnowledgeDigest-ImpactDigest, Cuboids, Gains, Losses)

A workspace may also hold a basis with only the knowledge's digest. Its Gains and Losses may be
incomplete, so they are always worked out again.
*/

%!  suggestion_id(+Changes:list, -Id:atom) is det.
%
%   The same Changes always have the same Id. It starts with a letter, so that Prolog reads it.

suggestion_id(Changes, Id) :-
    stored_term(Changes, Text),
    variant_sha1(Text, Hash),
    sub_atom(Hash, 0, 7, _, Digits),
    atom_concat(s, Digits, Id).

%!  store_suggestion(+Id, +Summary, +Changes:list, +Impact:dict) is det.

store_suggestion(Id, Summary, Changes, Impact) :-
    impact{gains: Gains, losses: Losses, witnesses: Witnesses, digest: Names} :< Impact,
    knowledge_digest(Knowledge),
    Digest = Knowledge-Names,
    findall(cuboid(Name, Where, When),
            ( rule_cuboid(Changes, Name), atomic(Name), tacit_kb:cuboid(Name, Where, When) ),
            Cuboids),
    maplist(stored_term, [Changes, basis(Digest, Cuboids, Gains, Losses), Witnesses], Texts),
    sql('REPLACE INTO suggestions (id, summary, changes, basis, witnesses) VALUES (?, ?, ?, ?, ?)',
        [Id, Summary|Texts], _).

%!  stored_suggestion(+Id, -Summary:string, -Changes:list, -Rejected:boolean) is det.

stored_suggestion(Id, Summary, Changes, Rejected) :-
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
%   Raises an error that gives the reason, unless the Changes still do just what the owner was shown.

check_fresh(Id, Changes) :-
    sql('SELECT basis FROM suggestions WHERE id = ?', [Id], [[Text]]),
    stored_term(basis(Digest, Cuboids, Gains, Losses), Text),
    knowledge_digest(Knowledge),
    (   Digest \= Knowledge-_,
        staleness(Changes, Cuboids, shown(Digest, Gains, Losses), Format-Arguments)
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
staleness(Changes, _, _, "the name ~q has since been given to another place"-[Name]) :-
    member(add(cuboid(Name, Where, When)), Changes),
    atomic(Name),
    tacit_kb:cuboid(Name, _, _),
    \+ tacit_kb:cuboid(Name, Where, When).
staleness(Changes, _, _, "it was drawn for the time zone ~w, and the policy now has ~w"-[Zone, Own]) :-
    member(add(time_zone(Zone)), Changes),
    tacit_kb:time_zone(Own),
    Own \== Zone.
staleness(Changes, _, _, "the policy already has this rule"-[]) :-
    only_asks(Changes),
    member(add(Rule), Changes),
    is_written(Rule),
    clause_kind(Rule, rule).
staleness(Changes, _, Shown, Reason) :-
    \+ only_asks(Changes),
    consequences(Changes, [], Impact, _),
    surprise(Impact, Shown, Reason).

%!  only_asks(+Changes:list) is semidet.
%
%   Changes add ask rules and what those need, and so nobody gains or loses by them.

only_asks(Changes) :-
    forall(member(Change, Changes),
           ( Change = add(Clause),
             ( rule_effect(Clause, ask) ; clause_kind(Clause, cuboid) ; clause_kind(Clause, zone) )
           )).

is_written(cuboid(Name, Where, When)) :-
    !,
    tacit_kb:cuboid(Name, Where, When),
    editable_cuboid(Name).
is_written(Rule) :-
    editable_rule(_, Found),
    Found =@= Rule.

surprise(Impact, _, "the policy already does all that it would"-[]) :-
    impact{witnesses: [], caveats: []} :< Impact.
surprise(Impact, shown(_, WereGains, WereLosses), Format-[Who]) :-
    impact{gains: Gains, losses: Losses} :< Impact,
    member(Format-Groups-Known,
           [ "~w would now gain access that it did not show"-Gains-WereGains,
             "~w would now lose access that it did not show"-Losses-WereLosses,
             "~w would no longer gain all that it showed"-WereGains-Gains,
             "~w would no longer lose all that it showed"-WereLosses-Losses
           ]),
    findall(Subject-Week, subject_week(Known, Subject, Week), Pairs),
    list_to_assoc(Pairs, Weeks),
    setof(Subject, unforeseen(Groups, Weeks, Subject), Others),
    subjects_text(Others, Who).
surprise(Impact, _, "the files have changed, and not all that it would do can be worked out"-[]) :-
    get_dict(caveats, Impact, [_|_]).
surprise(Impact, shown(_-Digest, _, _), "it would now change other requests than it did"-[]) :-
    \+ get_dict(digest, Impact, Digest).

subject_week(Groups, Subject, Week) :-
    member(Spans-Subjects, Groups),
    spans_week(Spans, Week),
    member(Subject, Subjects).

unforeseen(Groups, Weeks, Subject) :-
    subject_week(Groups, Subject, Week),
    \+ ( member(Name, [Subject, '$anyone']),
         get_assoc(Name, Weeks, Known),
         Week /\ \Known =:= 0
       ).

:- module(tacit_restraint,
          [ keeps_places/1,             % +Changes
            is_same_place/2,            % +Where, +Other
            with_dates/4,               % +Errors, +Corrected, +Changes, -Dated
            keeps_to_evidence/4         % +Errors, +Source, +Corrected, +Impact
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, last/2, member/2]).
:- autoload(library(ordsets), [ord_intersect/2, ord_memberchk/2, ord_subset/2, ord_subtract/3]).
:- use_module('../decide/coverage', [region_rows/4]).
:- use_module('../decide/table', [allowed_rows/2, row_decisions/3, row_groups/4]).
:- use_module('../english/ranges', [field_ranges/4]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../knowledge/cuboids', [generated_name/1, local_date/2]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../language/names', [subject_entries/2]).
:- use_module('../language/regions', [box_centre/2, box_holds/2, goes_the_long_way/1]).
:- use_module('../language/requests', [request_field/3, request_time/2]).
:- use_module('../language/rules',
              [added_exception/4, clause_kind/2, clause_parts/3, parts_rule/5, policy_head/4, rule_parts/5]).
:- use_module(additions, [added_rows/3]).
:- use_module(consequences, [worth_naming/3]).

/** <module> What the owner named or wrote is theirs

However well an edit fits the decisions, it is offered only if it leaves each named place where it is, and
reaches no further than the people and the days that those decisions are about.
*/

%!  keeps_places(+Changes:list) is semidet.
%
%   No box goes the long way round, and each that moves is still the place that it was.

keeps_places(Changes) :-
    \+ ( member(Change, Changes), change_clause(Change, after, cuboid(_, Box, _)), goes_the_long_way(Box) ),
    forall(( member(replace(cuboid(Name, Old, _), cuboid(_, New, _)), Changes), \+ generated_name(Name) ),
           is_same_place(Old, New)).

%!  is_same_place(+Where, +Other) is semidet.
%
%   Each has the other's centre, so a place may grow or shrink, but only about twofold.

is_same_place(Where, Where) :- !.
is_same_place(Box, Other) :-
    maplist(box_centre, [Box, Other], [Centre, OtherCentre]),
    box_holds(Box, OtherCentre),
    box_holds(Other, Centre).

%!  with_dates(+Errors, +Corrected, +Changes:list, -Dated:list) is semidet.
%
%   One day's evidence gives a dated rule. If Changes allow more on no other grounds, then Dated do so only
%   on that day. Fails for an edit that cannot be confined to it. An answer is about any such day, and a
%   fact about none.

with_dates(Errors, Corrected, Changes, Dated) :-
    errors{table: Table, answers: Answers} :< Errors,
    allowed_rows(Table, Allowed),
    (   Corrected /\ Allowed =\= 0,
        \+ ( Changes = [add(Claim)], clause_kind(Claim, background) ),
        (   added_rows(Table, Changes, Covered) -> true ; Covered = 0 ),
        Evidence is (Corrected \/ Covered) /\ Allowed,
        Evidence /\ Answers =:= 0,
        one_day(Table, Evidence, Days)
    ->  once(maplist(dated_change(Days), Changes, Dated))
    ;   Dated = Changes
    ).

% An evening may run past midnight.
one_day(Table, Rows, First-Last) :-
    region_rows(Table, anywhere-weekly([mon], 0:0, 0:1), Sure, Possible),
    Rows /\ (Sure xor Possible) =:= 0,
    Ends is 1 << lsb(Rows) \/ 1 << msb(Rows),
    row_decisions(Table, Ends, Decisions),
    findall(Time, ( member(decision(_, Request, _), Decisions), request_time(Request, Time) ), Times),
    Times = [Start|_],
    last(Times, End),
    maplist(local_date, [Start, End], [First, Last]),
    (   First == Last -> true ; End - Start < 12 * 3600 ).

dated_change(First-Last, add(Clause), add(Dated)) :-
    (   rule_parts(Clause, allow, _, _, _)
    ->  clause_parts(Clause, Head, Goals0),     % Its cuboids may be variables that other changes share.
        policy_head(Head, _, Fields, Context),
        append(Goals0, [between_dates(Context, First, Last)], Goals),
        parts_rule(allow, Fields, Context, Goals, Dated)
    ;   Dated = Clause
    ).
dated_change(First-Last, delete(Old), replace(Old, Dated)) :-
    rule_parts(Old, deny, Fields, Context, Goals),
    append(Goals, [\+ between_dates(Context, First, Last)], Longer),
    parts_rule(deny, Fields, Context, Longer, Dated).
dated_change(First-Last, replace(Old, New), replace(Old, Dated)) :-
    added_exception(Old, New, parts(Fields, Context, Kept), Spared),
    append(Kept, [\+ (Spared, between_dates(Context, First, Last))], Longer),
    parts_rule(deny, Fields, Context, Longer, Dated).

%!  keeps_to_evidence(+Errors, +Source, +Corrected, +Impact:dict) is semidet.
%
%   A deny rule gives way only for those whom the Corrected decisions are about. And an edit of what the
%   owner has already agreed to reaches nobody whom the knowledge does not join to one of them. A fact
%   is offered only if all that it would do can be shown.

keeps_to_evidence(Errors, Source, Corrected, Impact) :-
    impact{freed: Freed, gained: Gained, lost: Lost, caveats: Caveats} :< Impact,
    (   Source == fact -> Caveats == [] ; true ),
    evidence_subjects(Errors, Corrected, Evidence),
    (   Evidence == ['$nobody']
    ->  true
    ;   forall(member(_-Subjects, Freed), ord_subset(Subjects, Evidence)),
        (   memberchk(Source, [add, narrower, model(_), step, habit])
        ->  true
        ;   append(Gained, Lost, Details),
            forall(member(Detail, Details), is_joined(Errors, Evidence, Details, Detail)),
            get_dict(options, Errors, Options),
            (   member(Gain, Gained), get_dict(subjects, Gain, Gainers), memberchk('$anyone', Gainers)
            ->  memberchk(open(subject), Options)
            ;   true
            )
        )
    ).

% An answer about a circle is about each of its members.
evidence_subjects(Errors, Rows, Subjects) :-
    errors{table: Table, circles: Circles} :< Errors,
    findall(Subject,
            ( member(Kind-Own, [person-(\Circles), circle-Circles]),
              Some is Rows /\ Own,
              row_groups(Table, [subject], Some, Groups),
              member(group(_, _, Request), Groups),
              (   \+ request_field(Request, subject, _)
              ->  Subject = '$nobody'
              ;   request_field(Request, subject, Name),
                  (   Kind == circle -> edge(Name, Class), edge(Member, Class) ; Member = Name ),
                  subject_entries([Member], [Subject])
              )
            ),
            Found),
    sort(Found, Subjects).

% A rule that picks its subjects by a class or a relation joins them. A list of names, or `_`, does not.
is_joined(Errors, Evidence, Details, Detail) :-
    _{clause: Rule, subjects: Subjects} :< Detail,
    field_ranges(Rule, _, [Range|_], _),
    (   \+ memberchk(Range, [any, any_but(_), names(_)]),
        member(Other, Details),
        _{clause: Same, subjects: Theirs} :< Other,
        Same =@= Rule,
        ord_intersect(Theirs, Evidence)
    ->  true
    ;   get_dict(table, Errors, Table),
        worth_naming(Table, Subjects, Names),
        ord_subtract(Names, Evidence, Others),
        forall(( member(Name, Others), \+ memberchk(Name, ['$anyone', '$nobody']) ),
               ( edge(Name, Class), edge(Peer, Class), ord_memberchk(Peer, Evidence) ))
    ).

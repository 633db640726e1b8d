:- module(tacit_suggestion_text,
          [ print_suggestions/1,        % +Suggestions
            print_events/1,             % +Events
            print_consequences/1        % +Told
          ]).
:- autoload(library(apply), [maplist/3, maplist/4]).
:- autoload(library(lists), [append/3, member/2, nth1/3]).
:- autoload(library(ordsets), [ord_union/2]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../knowledge/cuboids', [with_cuboids/2]).
:- use_module('../language/closures', [is_closure_clause/1]).
:- use_module('../language/layout', [clause_text/2]).
:- use_module('../language/rules', [clause_kind/2]).
:- use_module(english, [clause_sentence/2]).
:- use_module(learned, [basis_sentence/2]).
:- use_module(phrases, [counted/3, listed/3, subjects_text/2]).
:- use_module(requests, [decision_text/2]).

/** <module> Suggestions and history, for reading
*/

%!  print_suggestions(+Suggestions:list(dict)) is det.

print_suggestions([]) :-
    writeln("There is nothing to suggest.").
print_suggestions([First|Others]) :-
    print_suggestion(First),
    forall(member(Suggestion, Others), ( nl, print_suggestion(Suggestion) )).

print_suggestion(Suggestion) :-
    suggestion{id: Id, summary: Summary} :< Suggestion,
    format("~w  ~w~n", [Id, Summary]),
    print_lines([before, after, unlocks, gains, losses, caveats, paused, fixes, breaks, evidence, changes],
                Suggestion).

%!  print_consequences(+Told:dict) is det.
%
%   Told is as consequences/4 gives it.

print_consequences(Told) :-
    print_lines([gains, losses, caveats, paused], Told).

print_lines(Labels, Suggestion) :-
    forall(member(Label, Labels),
           ( findall(Line, suggestion_line(Suggestion, Label, Line), Lines),
             forall(nth1(Number, Lines, Line), print_line(Number, Label, Line))
           )).

suggestion_line(Suggestion, Label, Line) :-
    memberchk(Label-Key, [gains-gained, losses-lost]),
    !,
    get_dict(Key, Suggestion, All),
    shortened_details(All, Details),
    (   get_dict(exact, Suggestion, false) -> Lead = "at least " ; Lead = "" ),
    member(Detail, Details),
    detail_line(Lead, Detail, Line).
suggestion_line(Suggestion, Label, Line) :-
    get_dict(Label, Suggestion, Value),
    (   get_dict(changes, Suggestion, Changes) -> true ; Changes = [] ),
    findall(Clause, member(add(Clause), Changes), Added),     % An example may lie in a place that they add.
    with_cuboids(Added, findall(Text, line(Label, Value, Text), Lines)),
    member(Line, Lines).

% Past the first few, the rest share a line.
shortened_details(All, Details) :-
    (   length(First, 6),
        append(First, [One, Other|More], All)
    ->  maplist(get_dict(subjects), [One, Other|More], Sets),
        ord_union(Sets, Subjects),
        length(Sets, Count),
        format(string(Access), "in ~D more ways, which --json lists", [Count]),
        append(First, [detail{subjects: Subjects, what: null, access: Access, rule: null}], Details)
    ;   Details = All
    ).

detail_line(Lead, Detail, Line) :-
    detail{subjects: Subjects, what: What, access: Access, rule: Rule} :< Detail,
    subjects_text(Subjects, Names),
    (   Access == "" -> Colon = "" ; Colon = ": " ),
    member(Start-Text, [[Lead, Names, Colon]-Access, ["  to "]-What, ["  by the rule: "]-Rule]),
    Text \== null,
    append(Start, [Text], Pieces),
    atomics_to_string(Pieces, Line).

print_line(Number, Label, Line) :-
    (   Number =:= 1
    ->  Shown = Label
    ;   Shown = ''
    ),
    format("  ~w~t~12|~w~n", [Shown, Line]).

line(before, [], "No rule says this.").
line(after, [], "No rule says this.").
line(Label, Clauses, Sentence) :-
    memberchk(Label, [before, after, unlocks]),
    with_cuboids(Clauses,
                 findall(Text,
                         ( member(Clause, Clauses),
                           \+ clause_kind(Clause, cuboid),
                           \+ is_closure_clause(Clause),
                           clause_sentence(Clause, Text)
                         ),
                         Sentences)),
    member(Sentence, Sentences).
line(paused, true, "Sharing is paused, so this is what happens when it resumes.").
line(caveats, Sentences, Sentence) :-
    member(Sentence, Sentences).
line(Label, tally{allowed: Allowed, denied: Denied, examples: Examples}, Line) :-
    (   tally_text(Label, Denied, Allowed, Line)
    ;   nth1(Number, Examples, Decision),
        Number =< 3,
        decision_text(Decision, Text),
        string_concat("  ", Text, Line)
    ).
line(evidence, Evidence, Line) :-
    evidence{decisions: Decisions, subjects: Subjects, days: Days, thin: Thin} :< Evidence,
    Decisions > 0,
    maplist(counted, [Decisions, Subjects, Days], [decision, subject, day], [Count, Who, When]),
    (   Thin == true -> Verdict = "thin: " ; Verdict = "" ),
    (   Days > 0
    ->  format(string(Line), "~w~w about ~w, on ~w", [Verdict, Count, Who, When])
    ;   format(string(Line), "~w~w about ~w", [Verdict, Count, Who])
    ).
line(evidence, Evidence, "You seem to have changed your mind: the decisions that it breaks are older.") :-
    get_dict(change_of_mind, Evidence, true).
line(evidence, Evidence, Sentence) :-
    get_dict(basis, Evidence, Basis),
    basis_sentence(Basis, Sentence).
line(changes, Changes, Line) :-
    member(Change, Changes),
    change_clause(Change, Side, Clause),
    memberchk(Side-Sign, [before-"- ", after-"+ "]),
    clause_text(Clause, Text),
    split_string(Text, "\n", "", Lines),
    member(Code, Lines),
    string_concat(Sign, Code, Line).

tally_text(Label, Denied, Allowed, Text) :-
    findall(Part,
            ( member(Count-Effect, [Denied-deny, Allowed-allow]),
              Count > 0,
              tally_format(Label, Effect, Format),
              counted(Count, request, Requests),
              format(string(Part), Format, [Requests])
            ),
            Parts),
    (   Parts == []
    ->  Text = "nothing"
    ;   listed(and, Parts, Text)
    ).

tally_format(fixes, Effect, Format) :-
    memberchk(Effect-Format, [allow-"~w that you allowed", deny-"~w that you denied"]).
tally_format(breaks, deny, "~w that you denied and it would allow").
tally_format(breaks, allow, "~w that you allowed and it would deny").

%!  print_events(+Events:list(dict)) is det.

print_events(Events) :-
    forall(member(event{version: Version, time: Time, event: Event, summary: Summary, suggestion: Id},
                  Events),
           ( format_time(atom(When), '%F %R', Time),
             maplist(or_blank, [Version, Id], [Number, Name]),
             format("~t~w~4|  ~w  ~w~t~32|~w~t~42|~w~n", [Number, When, Event, Name, Summary])
           )).

or_blank(null, '') :- !.
or_blank(Value, Value).

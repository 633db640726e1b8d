:- module(tacit_reports,
          [ print_findings/1,           % +Findings
            print_difference/1,         % +Difference
            scope_text/4,               % +Count, +Names, +Years, -Text
            finding_sentence/2,         % +Message, -Sentence
            part_text/2,                % +Part, -Text
            cause_text/3,               % +Part, +Cause, -Text
            item_text/2                 % +Item, -Text
          ]).
:- autoload(library(apply), [convlist/3, include/3, maplist/3]).
:- autoload(library(lists), [append/2, append/3, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- use_module('../language/json', [name_string/2]).
:- use_module('../language/layout', [goal_text/3]).
:- use_module('../language/safety', [unguarded/2]).
:- use_module(phrases, [abridged/3, brief_window/2, counted/3, listed/3, name_text/2]).
:- use_module(shapes, [kind_words/2, shape_kind/2]).
:- use_module(whereabouts, [size_text/2]).

/** <module> Findings and differences, for reading
*/

%!  finding_sentence(+Message, -Sentence:string) is det.

finding_sentence(Message, Sentence) :-
    once(finding(Message, Format, Arguments)),
    format(string(Sentence), Format, Arguments).

finding(unknown(What, Name), "unknown ~w ~q", [What, Name]).
finding(unknown(What, Name, Nearest), "unknown ~w ~q; did you mean ~q?", [What, Name, Nearest]).
finding(fault(Cause), "~w", [Cause]).
finding(contradicted(allow(_), Rule), "this was denied, but ~w allows it", Rule).
finding(contradicted(default, _), "this was allowed, but no rule allows it", []).
finding(contradicted(doubt(_), Rule), "this was allowed, but it leaves out what ~w tests", Rule).
finding(contradicted(fault(_, _), Rule), "this was allowed, but ~w goes wrong on it", Rule).
finding(contradicted(deny(_), Rule), "this was allowed, but ~w denies it", Rule).
finding(dead(deny, Code),
        "this rule can never hold, and denies only out of doubt: no request gets past `~w`", [Code]).
finding(dead(_, Code), "this rule can never hold: no request gets past `~w`", [Code]).
finding(covered(shadowed, Rules), "this rule is shadowed: all that it allows is denied by ~w", [Text]) :-
    locations_text(Rules, Text).
finding(covered(redundant, Rules), "this rule is redundant: all its requests are decided by ~w", [Text]) :-
    locations_text(Rules, Text).
finding(exception(Rules), "this rule makes an exception to ~w", [Text]) :-
    locations_text(Rules, Text).
finding(long_way(Name, Box),
        "~q goes the long way round the world, and is ~w: its west edge is east of its east edge",
        [Name, Size]) :-
    size_text(Box, Size).
finding(idle, "this rule denies only what no rule allows", []).
finding(open, "this rule is open to everyone, strangers included", []).
finding(open(Fields), "this rule is open to any ~w, even one that nothing mentions", [Text]) :-
    listed(or, Fields, Text).
finding(unused(Count), "this rule decides none of the ~D decisions", [Count]).
finding(refused(Cause), "this rule is left out of the checks, because of ~w", [Cause]).
finding(faulty_part(Cause), "this rule is left out of the checks, because on its own ~w", [Cause]).

locations_text(Locations, Text) :-
    maplist(name_string, Locations, Texts),
    abridged(and, Texts, Text).

%!  part_text(+Part, -Text:string) is det.
%
%   Text is Part, from `translate.pl`, as its author wrote it.

part_text(part(Guarded, _, Names), Text) :-
    unguarded(Guarded, Goals),
    maplist(goal_text(Names), Goals, Texts),
    atomic_list_concat(Texts, ', ', Atom),
    atom_string(Atom, Text).

%!  cause_text(+Part, +Cause, -Text:string) is det.
%
%   Text says why attempt/2 gave up on Part.

cause_text(Part, Cause, Text) :-
    part_text(Part, Code),
    (   Cause = refusal(Reason)
    ->  format(string(Text), "`~w`: ~w", [Code, Reason])
    ;   Cause = fault(Bindings, Fault),
        maplist(binding_text, Bindings, Values),
        atomic_list_concat(Values, Where),
        format(string(Text), "`~w` goes wrong~w: ~w", [Code, Where, Fault])
    ).

binding_text(Part-Name, Text) :-
    (   Part = attribute(Field) -> true ; Field = Part ),
    (   atomic(Name)
    ->  format(string(Text), " for the ~w ~q", [Field, Name])
    ;   format(string(Text), " with no ~w", [Field])
    ).

%!  print_findings(+Findings:list(dict)) is det.

print_findings(Findings) :-
    forall(member(Finding, Findings), print_finding(Finding)),
    print_totals(Findings).

print_finding(Finding) :-
    format("~w: ~w: ~w [~w]~n", [Finding.location, Finding.severity, Finding.message, Finding.kind]),
    (   Finding.witness == []
    ->  true
    ;   flags_text(Finding.witness, Flags),
        format("    witness: ~w~n", [Flags])
    ).

print_totals([]) :-
    !,
    format("no findings~n").
print_totals(Findings) :-
    convlist(total(Findings), [error, warning, note], Totals),
    listed(and, Totals, Text),
    format("~w~n", [Text]).

total(Findings, Severity, Text) :-
    include(:<(_{severity: Severity}), Findings, Own),
    length(Own, Count),
    Count > 0,
    counted(Count, Severity, Text).

% A witness is written as the flags of `tacit decide`, quoted for the shell.
flags_text(Parts, Text) :-
    maplist(flag_text, Parts, Flags),
    atomic_list_concat(Flags, ' ', Text).

flag_text(attribute(Name, Value), Text) :-
    !,
    atomic_list_concat([Name, Value], =, Setting),
    flag_text(attribute(Setting), Text).
flag_text(Part, Text) :-
    Part =.. [Name, Value],
    atom_codes(Value, Codes),
    (   forall(member(Code, Codes), ( code_type(Code, csym) ; memberchk(Code, `-+.:/@`) ))
    ->  Word = Value
    ;   atomic_list_concat(Pieces, '\'', Value),
        atomic_list_concat(Pieces, '\'\\\'\'', Escaped),
        format(string(Word), "'~w'", [Escaped])
    ),
    (   Codes = [0'-|_]
    ->  format(string(Text), "--~w=~w", [Name, Word])
    ;   format(string(Text), "--~w ~w", [Name, Word])
    ).

%!  print_difference(+Difference:dict) is det.

print_difference(Difference) :-
    verdict_text(Difference.verdict, Verdict),
    format("~w: ~w~n", [Difference.verdict, Verdict]),
    findall(Who-(Verb-Change),
            ( member(Verb-Changes, [ gains-Difference.gains, loses-Difference.losses,
                                     'is now asked about'-Difference.asked,
                                     'is no longer asked about'-Difference.unasked
                                   ]),
              member(Change, Changes),
              get_dict(subject, Change, Subjects),
              who_text(Subjects, Who)
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    forall(member(Who-Changes, Groups),
           ( format("~n~w~n", [Who]),
             forall(member(Verb-Change, Changes), print_change(Verb, Change))
           )),
    format("~nThis is ~w.~n", [Difference.scope]),
    pairs_keys_values(Unproven, Difference.unproven, Difference.causes),
    forall(member(Location-Cause, Unproven),
           format("~w may change what strangers may do, because of ~w.~n", [Location, Cause])),
    forall(member(Location-Cause, Difference.unchecked_asks),
           format("~w may ask the owner about more than is counted here, because of ~w.~n", [Location, Cause])).

%!  scope_text(+Count, +Names:oneof([all, known]), +Years, -Text:string) is det.
%
%   Text says how far a difference is exact. Count names are known, and Years are `all` or `First-Last`.

scope_text(Count, Names, Years, Text) :-
    memberchk(Names-Others, [all-", any stranger, fields left out", known-" and fields left out"]),
    (   Years = First-Last -> format(string(Span), " from ~d to ~d", [First, Last]) ; Span = "" ),
    format(string(Text), "exact for the ~D known names~w, at all places and all times~w", [Count, Others, Span]).

verdict_text(equivalent, "the two policies allow the same requests").
verdict_text(narrower, "the new policy allows less, and nothing new").
verdict_text(wider, "the new policy allows more, and takes nothing away").
verdict_text(neither, "the new policy allows some requests that the old denies, and the reverse").

print_change(Verb, Change) :-
    convlist(field_line(Change), [action, target, resource, purpose], Fields),
    convlist(context_line, [Change.place, Change.time], Context),
    dates_lines(Change.time.dates, Dates),
    maplist(attribute_line, Change.attributes, Attributes),
    append([Fields, Context, Dates, Attributes], Lines),
    format("  ~w, by ~w: ~w~n", [Verb, Change.rule, Change.sentence]),
    flags_text(Change.witness, Flags),
    (   Change.whole == false
    ->  append(Lines, [but-"only in some combinations"], Shown)
    ;   Shown = Lines
    ),
    forall(member(Label-Line, Shown), format("    ~w ~t~14|~w~n", [Label, Line])),
    (   Flags == ''
    ->  true
    ;   format("    witness~t~14|~w~n", [Flags])
    ).

who_text(Values, Text) :-
    (   unbounded(Values)
    ->  Text = "anyone"
    ;   values_text(Values, "anyone", "no subject", Text)
    ).

unbounded(Values) :-
    _{only: any, except: [], missing: true} :< Values.

field_line(Change, Field, Field-Text) :-
    get_dict(Field, Change, Values),
    \+ unbounded(Values),
    values_text(Values, "any", "left out", Text).

attribute_line(Name-Values, Name-Text) :-
    values_text(Values, "any", "left out", Text).

dates_lines(Ranges, Lines) :-
    (   Ranges == always
    ->  Lines = []
    ;   maplist(dates_text, Ranges, Texts),
        listed(and, Texts, Text),
        Lines = [dates-Text]
    ).

dates_text(First-Last, Text) :-
    (   First == none -> format(string(Text), "until ~w", [Last])
    ;   Last == none  -> format(string(Text), "from ~w", [First])
    ;   First == Last -> atom_string(First, Text)
    ;   format(string(Text), "~w to ~w", [First, Last])
    ).

values_text(Values, Any, None, Text) :-
    (   Values.only == any
    ->  Given = [Any]
    ;   items_texts(or, Values.only, Given)
    ),
    items_texts(and, Values.except, Except),
    append(Given, Except, Both),
    atomic_list_concat(Both, ' except ', Named),
    or_missing(Named, Values.missing, None, Text).

items_texts(_, [], []) :-
    !.
items_texts(Conjunction, Items, [Text]) :-
    maplist(item_text, Items, Texts),
    abridged(Conjunction, Texts, Text).

%!  item_text(+Item, -Text:string) is det.
%
%   Item is one of those by which `groups.pl` tells a set of names.

item_text(class(Name), Text) :-
    name_text(Name, Spelling),
    string_concat("any ", Spelling, Text).
item_text(name(Name), Text) :-
    name_text(Name, Text).
item_text(Shape, Text) :-
    shape_kind(Shape, Kind),
    item_text(kind(all, Kind), Text).
item_text(kind(Share, Kind), Text) :-
    memberchk(Share-Determiner, [all-"any", other-"any other", some-"some"]),
    kind_words(Kind, Words),
    atomic_list_concat([Determiner|Words], ' ', Atom),
    atom_string(Atom, Text).

or_missing(Given, Missing, None, Text) :-
    (   Given == ''
    ->  Text = None
    ;   Missing == true
    ->  format(string(Text), "~w, or ~w", [Given, None])
    ;   atom_string(Given, Text)
    ).

context_line(Place, place-Text) :-
    place{boxes: Boxes, missing: Missing} = Place,
    (   Boxes == nowhere
    ->  Given = ''
    ;   Boxes == []
    ->  Missing == false,
        Given = any
    ;   maplist(box_text, Boxes, Texts),
        abridged(and, Texts, Given)
    ),
    or_missing(Given, Missing, "left out", Text).
context_line(Time, time-Text) :-
    time{windows: Windows, dates: Dates, zone: _, missing: Missing} = Time,
    (   Windows == always
    ->  \+ ( Missing == true, Dates == always ),
        Given = any
    ;   maplist(brief_window, Windows, Texts),
        atomic_list_concat(Texts, '; ', Given)
    ),
    or_missing(Given, Missing, "left out", Text).

box_text(Box, Text) :-
    Box =.. [Relation, Name, Side, _],
    name_text(Name, Spelling),
    (   Side == both
    ->  format(string(Text), "~w ~w", [Relation, Spelling])
    ;   format(string(Text), "~w the ~w ~w", [Relation, Side, Spelling])
    ).

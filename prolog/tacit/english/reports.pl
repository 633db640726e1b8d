:- module(tacit_reports,
          [ print_findings/1,           % +Findings
            print_difference/1          % +Difference
          ]).
:- autoload(library(apply), [convlist/3, include/3, maplist/3]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../language/layout', [clock_text/2]).
:- use_module(english, [abridged/3, listed/3]).

/** <module> Findings and differences, for reading
*/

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
    (   Count == 1
    ->  format(string(Text), "1 ~w", [Severity])
    ;   Count > 1,
        format(string(Text), "~D ~ws", [Count, Severity])
    ).

% A witness is written as the flags of `tacit decide`, quoted for the shell.
flags_text(Parts, Text) :-
    maplist(flag_text, Parts, Flags),
    atomic_list_concat(Flags, ' ', Text).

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
            ( member(Verb-Changes, [gains-Difference.gains, loses-Difference.losses]),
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
    forall(member(Location, Difference.unproven),
           format("~w reads how names are spelt, so it may change what strangers may do.~n",
                  [Location])).

verdict_text(equivalent, "the two policies allow the same requests").
verdict_text(narrower, "the new policy allows less, and nothing new").
verdict_text(wider, "the new policy allows more, and takes nothing away").
verdict_text(neither, "the new policy allows some requests that the old denies, and the reverse").

print_change(Verb, Change) :-
    convlist(field_line(Change), [action, target, resource, purpose], Fields),
    convlist(context_line, [Change.place, Change.time], Context),
    append(Fields, Context, Lines),
    format("  ~w, by ~w: ~w~n", [Verb, Change.rule, Change.sentence]),
    flags_text(Change.witness, Flags),
    (   Change.whole == false
    ->  append(Lines, [but-"only in some combinations"], Shown)
    ;   Shown = Lines
    ),
    forall(member(Label-Line, Shown), format("    ~w~t~14|~w~n", [Label, Line])),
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

item_text(class(Name), Text) :-
    format(string(Text), "any ~q", [Name]).
item_text(name(Name), Text) :-
    format(string(Text), "~q", [Name]).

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
    time{windows: Windows, zone: _, missing: Missing} = Time,
    (   Windows == always
    ->  Missing == false,
        Given = any
    ;   maplist(window_text, Windows, Texts),
        atomic_list_concat(Texts, '; ', Given)
    ),
    or_missing(Given, Missing, "left out", Text).

box_text(Box, Text) :-
    Box =.. [Relation, Name, Side, _],
    (   Side == both
    ->  format(string(Text), "~w ~q", [Relation, Name])
    ;   format(string(Text), "~w the ~w ~q", [Relation, Side, Name])
    ).

window_text(weekly(Days, From, To), Text) :-
    (   length(Days, 7)
    ->  When = daily
    ;   atomic_list_concat(Days, ', ', When)
    ),
    maplist(clock_text, [From, To], [Start, End]),
    format(string(Text), "~w ~w-~w", [When, Start, End]).

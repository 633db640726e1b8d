:- module(tacit_usage_text,
          [ print_usage/4,              % +Span, +Tally, +Holders, +Unchecked
            tally/2,                    % +Rights, -Tally
            right_kind/2,               % +Right, -Kind
            field_text/3,               % +Field, +Value, -Text
            part_value/2                % +Part, -Value
          ]).
:- autoload(library(apply), [exclude/3, include/3, maplist/2, maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../language/requests', [utc_text/2]).
:- use_module(losses, [value_text/2]).
:- use_module(phrases, [abridged/3, counted/3, listed/3]).

/** <module> Which rights a log uses, for reading
*/

%!  print_usage(+Span, +Tally, +Holders:list(pair), +Unchecked:list) is det.
%
%   The arguments are those of unused_report/7, in the order in which to print them.

print_usage(Span, Tally, Holders, Unchecked) :-
    print_span(Span),
    tally_text(Tally, Summary),
    format("In all, ~w.~n", [Summary]),
    forall(member(Location-Cause, Unchecked),
           format("~w: this rule's rights cannot all be listed, because of ~w~n", [Location, Cause])),
    print_memberless(Unchecked),
    maplist(print_holder, Holders).

%!  tally(+Rights:list, -Tally) is det.
%
%   Tally is `tally(All, Unused, Dangerous)`.

tally(Rights, tally(Count, UnusedCount, DangerousCount)) :-
    exclude(subsumes_term(right(_, used(_, _), _, _)), Rights, Unused),
    include(subsumes_term(right(_, _, true, _)), Unused, Dangerous),
    maplist(length, [Rights, Unused, Dangerous], [Count, UnusedCount, DangerousCount]).

%!  right_kind(+Right, -Kind:pair) is det.
%
%   Kind is the rank of Right, and the word for it.

right_kind(right(_, State, Danger, _), Kind) :-
    (   State = used(_, _) -> Kind = 3-used
    ;   Danger == true     -> Kind = 1-dangerous
    ;   Kind = 2-unused
    ).

print_span(span(Requests, First, Last)) :-
    counted(Requests, "request", Counted),
    (   First == none
    ->  format("The log has ~w, with no times.~n", [Counted])
    ;   maplist(utc_text, [First, Last], [From, To]),
        format("The log has ~w, from ~w to ~w.~n", [Counted, From, To])
    ).

print_memberless(Unchecked) :-
    findall(Text, ( member(memberless(Class), Unchecked), value_text(name(Class), Text) ), Texts),
    (   Texts == []
    ->  true
    ;   listed(or, Texts, Classes),
        format("The knowledge has no member of ~w, so those rights are not listed.~n", [Classes])
    ).

tally_text(tally(Count, Unused, Dangerous), Text) :-
    counted(Count, "right", Rights),
    format(string(Text), "~w: ~D unused, ~D of them dangerous", [Rights, Unused, Dangerous]).

% Rights that differ only in their action share a line.
print_holder(Subject-Rights) :-
    field_text(subject, Subject, Who),
    tally(Rights, Tally),
    tally_text(Tally, Summary),
    format("~n~w has ~w~n", [Who, Summary]),
    findall(line(Kind, Resource, [Target|Rest], State)-Action,
            ( member(Right, Rights),
              Right = right([Action, Target, Resource|Rest], State, _, _),
              right_kind(Right, Kind)
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Lines),
    forall(member(line(_-Word, Resource, [Target|Rest], State)-Actions, Lines),
           ( right_text(Actions, [Target, Resource|Rest], What),
             format("  ~w~t~13|~w", [Word, What]),
             print_state(State)
           )).

print_state(unused) :-
    nl.
print_state(used(Count, Last)) :-
    counted(Count, "time", Times),
    (   Last == none
    ->  format(": ~w~n", [Times])
    ;   utc_text(Last, When),
        format(": ~w, last at ~w~n", [Times, When])
    ).
print_state(broad(Count, Last, Deeds)) :-
    maplist(deed_text, Deeds, Texts),
    abridged(and, Texts, Listed),
    format("; used only for ~w", [Listed]),
    print_state(used(Count, Last)).

deed_text(Deed, Text) :-
    maplist(part_value, Deed, [Action|Values]),
    right_text([Action], Values, Text).

%!  part_value(+Part, -Value) is det.
%
%   Value is a part of a request that was made, as a right would have it.

part_value(given(Name), name(Name)).
part_value(missing, missing).

% As `get, list secrets named db (shop)`. A purpose or a name that is not limited goes without saying.
right_text(Actions, [Target, Resource, Purpose, Object], Text) :-
    maplist(field_text(action), Actions, Verbs),
    atomic_list_concat(Verbs, ', ', How),
    findall(Phrase,
            ( member(Field-Value-Format,
                     [ resource-Resource-" on ~w", name-Object-" named ~w", purpose-Purpose-" for ~w",
                       target-Target-" (~w)"
                     ]),
              Value \== missing,
              \+ ( Value == all_but([], []), memberchk(Field, [name, purpose]) ),
              field_text(Field, Value, Words),
              format(string(Phrase), Format, [Words])
            ),
            Phrases),
    atomics_to_string([How|Phrases], Text).

%!  field_text(+Field, +Value, -Text:string) is det.

field_text(_, name(Name), Text) :-
    value_text(name(Name), Text).
field_text(Field, missing, Text) :-
    string_concat("no ", Field, Text).
field_text(Field, like(Item), Text) :-
    (   Field == resource,
        memberchk(Item-Words, [pattern('{name}')-"any whole resource", pattern('{name}/**')-"any subresource"])
    ->  Text = Words
    ;   value_text(Item, Text)
    ).
field_text(Field, all_but(Names, Items), Text) :-
    value_text(all_but(Field, Names, Items), Text).

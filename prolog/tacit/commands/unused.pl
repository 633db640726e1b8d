:- module(tacit_unused,
          [ unused_report/7             % +Holders, +Unchecked, +Span, +Gate, +Form, -Text, -Outcome
          ]).
:- autoload(library(apply), [maplist/3, maplist/4]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../english/usage', [field_text/3, part_value/2, print_usage/4, right_kind/2, tally/2]).
:- use_module('../language/json', [json_text/2, name_string/2]).
:- use_module('../language/requests', [utc_text/2]).

/** <module> The order of the rights that `tacit unused` lists, its gate, and its JSON
*/

%!  unused_report(+Holders, +Unchecked, +Span, +Gate, +Form, -Text:string, -Outcome) is det.
%
%   Holders and Unchecked are from rights_usage/3, and Span is the log's `span(Requests, First, Last)`.
%   Outcome is `failed` if a right of the Gate's kind, `any` or `dangerous`, is unused or may be so.

unused_report(Holders, Unchecked, Span, Gate, Form, Text, Outcome) :-
    maplist(ordered_rights, Holders, Ordered),
    sorted_by(holder_rank, Ordered, Ranked),
    findall(Right, ( member(_-Rights, Holders), member(Right, Rights) ), All),
    tally(All, Tally),
    report(Form, Span, Tally, Ranked, Unchecked, Text),
    (   \+ memberchk(_-_, Unchecked),
        memberchk(Gate-Tally, [any-tally(_, 0, _), dangerous-tally(_, _, 0)])
    ->  Outcome = passed
    ;   Outcome = failed
    ).

:- meta_predicate sorted_by(2, +, -).

sorted_by(Key, Items, Sorted) :-
    map_list_to_pairs(Key, Items, Pairs),
    keysort(Pairs, ByKey),
    pairs_values(ByKey, Sorted).

ordered_rights(Subject-Rights, Subject-Ordered) :-
    sorted_by(right_rank, Rights, Ordered).

right_rank(Right, Rank-Resource) :-
    Right = right([_, _, Resource|_], _, _, _),
    right_kind(Right, Rank-_).

holder_rank(_-[Right|_], Rank) :-
    right_kind(Right, Rank-_).

report(text, Span, Tally, Holders, Unchecked, Text) :-
    with_output_to(string(Text), print_usage(Span, Tally, Holders, Unchecked)).
report(json, span(Requests, First, Last), tally(Count, Unused, Dangerous), Holders, Unchecked, Text) :-
    maplist(time_json, [First, Last], [From, To]),
    maplist(holder_json, Holders, Subjects),
    findall(json([rule=Rule, cause=Cause]), ( member(Location-Cause, Unchecked), name_string(Location, Rule) ), Gaps),
    findall(Name, ( member(memberless(Class), Unchecked), name_string(Class, Name) ), Classes),
    json_text(json([ requests=Requests, from=From, to=To, rights=Count, unused=Unused, dangerous=Dangerous,
                     unchecked=Gaps, memberless=Classes, subjects=Subjects
                   ]),
              Text).

holder_json(Subject-Rights, json([Who, rights=Objects])) :-
    value_member(subject, Subject, Who),
    maplist(right_json, Rights, Objects).

right_json(right(Values, State, Danger, Locations), json(Members)) :-
    values_members(Values, Parts),
    maplist(name_string, Locations, Rules),
    memberchk(State-Word, [unused-"unused", used(Count, Last)-"used", broad(Count, Last, Deeds)-"broad"]),
    (   State == unused -> Count-Last = 0-none ; true ),
    time_json(Last, When),
    findall(used_for=Uses, ( nonvar(Deeds), maplist(deed_json, Deeds, Uses) ), More),
    append(Parts, [state=Word, dangerous=Danger, uses=Count, last_use=When, rules=Rules|More], Members).

deed_json(Deed, json(Members)) :-
    maplist(part_value, Deed, Values),
    values_members(Values, Members).

values_members(Values, Members) :-
    maplist(value_member, [action, target, resource, purpose, name], Values, Members).

value_member(Field, Value, Field=Json) :-
    (   Value = name(Name)
    ->  name_string(Name, Json)
    ;   Value == missing
    ->  Json = null
    ;   field_text(Field, Value, Text),
        Json = json([described=Text])
    ).

time_json(Time, Json) :-
    (   Time == none -> Json = null ; utc_text(Time, Json) ).

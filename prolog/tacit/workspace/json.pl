:- module(tacit_workspace_json,
          [ write_json/2                % +Kind, +Dicts
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, member/2, subtract/3]).
:- use_module('../english/english', [clause_sentence/2]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../knowledge/cuboids', [with_cuboids/2]).
:- use_module('../language/json', [json_text/2, name_string/2, request_json/2, window_json/2]).
:- use_module('../language/layout', [clause_text/2]).
:- use_module('../language/regions', [box_edges/2]).
:- use_module('../language/requests', [request_parts/2, utc_text/2]).

/** <module> Suggestions, history and questions, for programs
*/

%!  write_json(+Kind:oneof([suggestion, event, question, place]), +Dicts:list) is det.

write_json(Kind, Dicts) :-
    maplist(json(Kind), Dicts, Objects),
    json_text(Objects, Text),
    write(Text).

json(suggestion, Suggestion, Object) :-
    dict_pairs(Suggestion, _, Pairs),
    maplist(member_json, Pairs, Members),
    dict_pairs(Object, _, Members).
json(event, Event, Object) :-
    get_dict(time, Event, Seconds),
    utc_text(Seconds, Time),
    put_dict(time, Event, Time, Object).
json(question, Question, Object) :-
    del_dict(request, Question, Parts, Rest),
    dict_pairs(Rest, _, Pairs),
    maplist(member_json, Pairs, Others),
    parts_object(Parts, Others, Object).
json(place, Place, Object) :-
    place{name: Name, box: Box} :< Place,
    name_string(Name, Text),
    box_edges(Box, Edges),
    put_dict(_{name: Text, box: Edges}, Place, Object).
json(clause, Clause, Object) :-
    clause_text(Clause, Text),
    clause_sentence(Clause, Sentence),
    findall(Member, cuboid_member(Clause, Member), Members),
    dict_create(Object, _, [clause-Text, sentence-Sentence|Members]).
json(change, Change, Object) :-
    findall(Side-Text, ( change_clause(Change, Side, Clause), clause_text(Clause, Text) ), Sides),
    dict_pairs(Object, _, Sides).
json(access, Access, Object) :-
    get_dict(week, Access, Spans),
    findall([From, To], member(From-To, Spans), Week),
    put_dict(week, Access, Week, Timed),
    json(people, Timed, Object).
json(people, Group, Object) :-
    get_dict(subjects, Group, Subjects),
    subtract(Subjects, ['$anyone', '$nobody'], Known),
    maplist(name_string, Known, Names),
    (   memberchk('$anyone', Subjects) -> Strangers = true ; Strangers = false ),
    (   memberchk('$nobody', Subjects) -> Missing = true ; Missing = false ),
    dict_pairs(Group, _, Pairs),
    dict_pairs(Untagged, _, Pairs),
    put_dict(_{subjects: Names, strangers: Strangers, missing: Missing}, Untagged, Object).
json(decision, decision(Effect, Request, Location), Object) :-
    request_parts(Request, Parts),
    (   Location = circle(Class)
    ->  name_string(Class, Circle),
        Source = [where-null, circle-Circle]
    ;   Location == nowhere
    ->  Source = [where-null]
    ;   name_string(Location, Where),
        Source = [where-Where]
    ),
    parts_object(Parts, [decision-Effect|Source], Object).

member_json(Key-Value, Key-Json) :-
    (   memberchk(Key, [before, after, unlocks])
    ->  with_cuboids(Value, maplist(json(clause), Value, Json))
    ;   memberchk(Key-Kind, [changes-change, gains-access, losses-access, gained-people, lost-people])
    ->  maplist(json(Kind), Value, Json)
    ;   memberchk(Key, [fixes, breaks])
    ->  get_dict(examples, Value, Decisions),
        maplist(json(decision), Decisions, Examples),
        put_dict(examples, Value, Examples, Json)
    ;   Key == circle
    ->  name_string(Value, Json)
    ;   Json = Value
    ).

cuboid_member(cuboid(Name, _, _), name-Text) :-
    atom_string(Name, Text).
cuboid_member(cuboid(_, Where, _), box-Edges) :-
    box_edges(Where, Edges).
cuboid_member(cuboid(_, _, When), Member) :-
    window_json(When, Members),
    member(Member, Members).

parts_object(Parts, Others, Object) :-
    request_json(Parts, Members),
    append(Members, Others, All),
    dict_create(Object, _, All).

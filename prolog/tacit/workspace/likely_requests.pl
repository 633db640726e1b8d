:- module(tacit_likely_requests,
          [ likely_requests/2,          % +Errors, -Requests
            unexplored/3,               % +Errors, +Requests, -Novel
            is_decided/1                % +Request
          ]).
:- autoload(library(apply), [maplist/3, maplist/4]).
:- autoload(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- autoload(library(lists), [clumped/2, list_to_set/2, member/2, nth1/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../decide/table', [all_rows/2, row_decisions/3]).
:- use_module('../knowledge/cuboids', [local_minute/2]).
:- use_module('../knowledge/hierarchy', [edge/2, is_class/1]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/native', [rows_sample/4, spread_fixes/2, sql/3]).
:- use_module('../language/requests',
              [ partial_request/4, request_field/3, request_fields/3, request_position/2,
                request_time/2
              ]).
:- use_module('../language/rules', [rule_parts/5]).
:- use_module(policy_errors, [field_entities/3]).

/** <module> Requests that the owner might get

Each is by one of their contacts, for something that has been asked or that a rule is about, at a
place and time where they have been.
*/

request_count(2000).

%!  likely_requests(+Errors, -Requests:list) is det.
%
%   Requests are drawn at random, but alike for the same number of decisions.

likely_requests(Errors, Requests) :-
    get_dict(table, Errors, Table),
    all_rows(Table, All),
    Seed is popcount(All),
    rows_sample(All, 1000, Seed, Sample),
    row_decisions(Table, Sample, Decisions),
    findall(Request, member(decision(_, Request, _), Decisions), Past),
    contacts(Table, Contacts),
    matters(Past, Matters),
    contexts(Past, Contexts),
    maplist(as_term, [Contacts, Matters, Contexts], Choices),
    request_count(Size),
    findall(Request,
            ( between(1, Size, Draw),
              maplist(drawn(Seed-Draw), [1, 2, 3], Choices, [Subject, Matter, Context]),
              request_fields(Request, [Subject|Matter], Context),
              \+ request_field(Request, target, Subject)
            ),
            Drawn),
    list_to_set(Drawn, Requests).

as_term(List, Term) :-
    compound_name_arguments(Term, choices, List).

drawn(Seed, Which, Choices, Choice) :-
    compound_name_arity(Choices, _, Count),
    Count > 0,
    term_hash(Seed-Which, Hash),
    Position is Hash mod Count + 1,
    arg(Position, Choices, Choice).

% Those who have asked, and the others of their kinds. Before anyone has, the members of every class.
contacts(Table, Contacts) :-
    field_entities(Table, subject, Known),
    (   Known == []
    ->  findall(Member, ( edge(Member, _), \+ is_class(Member) ), Members),
        sort(Members, Contacts)
    ;   Contacts = Known
    ).

% A matter is the four fields after the subject.
matters(Past, Matters) :-
    findall(Request,
            ( rule_in_force(allow, Rule),
              rule_parts(Rule, _, Fields, _, _),
              partial_request(Fields, _, _, Request)
            ),
            Ruled),
    partial_request(_, _, _, Blank),
    once(( member(Requests, [Past, Ruled, [Blank]]), Requests \== [] )),
    findall(Matter, ( member(Request, Requests), request_fields(Request, [_|Matter], _) ), Matters).

contexts(Past, Contexts) :-
    request_count(Size),
    spread_fixes(Size, Fixes),
    findall(Request,
            ( member(fix(Time, Lat, Lon), Fixes), partial_request(_, at(Lat, Lon), Time, Request) ),
            Visited),
    partial_request(_, _, _, Blank),
    once(( member(Requests, [Visited, Past, [Blank]]), Requests \== [] )),
    findall(Context, ( member(Request, Requests), request_fields(Request, _, Context) ), Contexts).

%!  unexplored(+Errors, +Requests:list, -Novel:list) is det.
%
%   Novel has one of Requests for each kind, first those that are commonest for the number of
%   decisions about them.

unexplored(Errors, Requests, Novel) :-
    get_dict(table, Errors, Table),
    all_rows(Table, All),
    rows_sample(All, 3000, 0, Sample),
    row_decisions(Table, Sample, Decisions),
    findall(Kind, ( member(decision(_, Request, _), Decisions), request_kind(Request, Kind) ), Kinds),
    msort(Kinds, Sorted),
    clumped(Sorted, Counts),
    ord_list_to_assoc(Counts, Decided),
    findall(Kind-Request, ( member(Request, Requests), request_kind(Request, Kind) ), Pairs),
    keysort(Pairs, ByKind),
    group_pairs_by_key(ByKind, Groups),
    findall(Merit-Request,
            ( member(Kind-Alike, Groups),
              length(Alike, Size),
              (   get_assoc(Kind, Decided, Count) -> true ; Count = 0 ),
              limit(10, nth1(Number, Alike, Request)),
              Merit is sqrt(Size) / (Count + Number) ** 2
            ),
            Scored),
    sort(1, @>=, Scored, Best),
    pairs_values(Best, Novel).

% The subject's class, the matter, a square some 500 m across, and a third of a weekday or weekend.
request_kind(Request, kind(Class, Matter, Square, Shift)) :-
    request_fields(Request, [Subject|Matter], _),
    (   edge(Subject, Class) -> true ; Class = Subject ),
    (   request_position(Request, at(Lat, Lon))
    ->  North is floor(200 * Lat), East is floor(200 * Lon), Square = North-East
    ;   Square = anywhere
    ),
    (   request_time(Request, Time)
    ->  local_minute(Time, Minute),
        Shift is 3 * (Minute // (5 * 1440)) + Minute mod 1440 // 480
    ;   Shift = always
    ).

%!  is_decided(+Request) is semidet.

is_decided(Request) :-
    request_fields(Request, Fields, _),
    maplist(stored_value, Fields, Names),
    (   request_time(Request, When) -> true ; When = '' ),
    sql("SELECT 1 FROM decisions WHERE ifnull(time, '') = ? AND ifnull(subject, '') = ? \c
         AND ifnull(action, '') = ? AND ifnull(target, '') = ? AND ifnull(resource, '') = ? \c
         AND ifnull(purpose, '') = ?", [When|Names], [_|_]).

stored_value(Name, Text) :-
    (   atomic(Name)
    ->  atom_string(Name, Text)
    ;   Text = ''
    ).

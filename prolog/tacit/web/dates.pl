:- module(tacit_review_dates,
          [ with_dates/3,               % +Dates, +Rule, -Dated
            has_ended/1                 % +Dates
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3]).
:- use_module('../knowledge/cuboids', [local_date/2]).
:- use_module('../knowledge/dates', [rule_dates/3]).
:- use_module('../language/requests', [date_seconds/2]).
:- use_module('../language/rules', [parts_rule/5, rule_parts/5]).
:- use_module(members, [refuse/2]).

/** <module> Sharing that ends: a rule's dates
*/

%!  with_dates(+Dates:list(string), +Rule, -Dated) is det.
%
%   Dates are the first and the last day on which a rule holds, or `[]` for any day.

with_dates(Dates, Rule, Dated) :-
    rule_dates(Rule, _, Undated),
    (   Dates == []
    ->  Dated = Undated
    ;   checked_dates(Dates, From, To),
        rule_parts(Undated, Effect, Fields, Context, Others),
        append(Others, [between_dates(Context, From, To)], Goals),
        parts_rule(Effect, Fields, Context, Goals, Dated)
    ).

checked_dates(Dates, From, To) :-
    (   \+ maplist(day, Dates, [_, _])
    ->  refuse("give the first and the last day, each as in 2027-01-31", [])
    ;   maplist(day, Dates, [From, To]),
        From @=< To
    ->  true
    ;   refuse("the last day is before the first", [])
    ).

day(Text, Date) :-
    string(Text),
    atom_string(Date, Text),
    date_seconds(Date, _).

%!  has_ended(+Dates:list(string)) is semidet.

has_ended([_, Last]) :-
    get_time(Stamp),
    Now is integer(Stamp),
    local_date(Now, Today),
    atom_string(Today, Text),
    Last @< Text.

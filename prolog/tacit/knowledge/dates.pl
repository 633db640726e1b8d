:- module(tacit_dates,
          [ rule_dates/3                % +Rule, -Dates, -Undated
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [select/3]).
:- use_module('../language/requests', [date_seconds/2]).
:- use_module('../language/rules', [parts_rule/5, rule_parts/5]).

/** <module> The days between which a rule holds
*/

%!  rule_dates(+Rule, -Dates:list(string), -Undated) is det.
%
%   Rule holds where Undated does, from the first to the last of Dates. They are `[]` for any day, and
%   a range with a time of day stays in Undated.

rule_dates(Rule, Dates, Undated) :-
    rule_parts(Rule, Effect, Fields, Context, Goals),
    (   select(between_dates(Tested, From, To), Goals, Others),
        Tested == Context, maplist(date_seconds, [From, To], _)
    ->  maplist(atom_string, [From, To], Dates),
        parts_rule(Effect, Fields, Context, Others, Undated)
    ;   Dates-Undated = []-Rule
    ).

:- module(tacit_builtins,
          [ absent/1,                   % +Value
            attribute/3,                % +Context, +Name, ?Value
            between_dates/3,            % +Context, +From, +To
            check_builtin/1             % @Goal
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(error), [domain_error/2, must_be/2, type_error/2]).
:- use_module('../language/diagnostics', [input_error/3, problem/3]).
:- use_module('../language/regions', [zone_lead/3]).
:- use_module('../language/requests', [date_span/3]).
:- use_module('../language/shapes', [shape_mistake/4]).
:- use_module('../shapes/numbers', []).
:- use_module('../shapes/networks', []).
:- use_module('../shapes/patterns', []).

/** <module> The conditions that tacit adds to Prolog

    policy(allow, _, 'POST', Target, _, _, C) :-
        absent(Target),
        attribute(C, channel, web),
        between_dates(C, '2027-01-04', '2027-03-31').

Each throws `tacit_doubt` where its answer depends on something unknown. The tests of a name's
shape are in `shapes/`, and are loaded from here.
*/

%!  absent(+Value) is semidet.
%
%   Value is a field that the request leaves out. Any other unknown, such as the result of a doubtful
%   goal, is in doubt.

absent(Value) :-
    must_be(nonvar, Value),
    Value = '$unknown'(Part),
    (   memberchk(Part, [subject, action, target, resource, purpose, name])
    ->  true
    ;   throw(tacit_doubt)
    ).

%!  attribute(+Context, +Name:atom, ?Value) is semidet.
%
%   The request carries Value under Name. Numbers are compared by value.

attribute(Context, Name, Value) :-
    context_parts(Context, _, Attributes),
    (   memberchk(Name-Found, Attributes), atom(Name)
    ->  (   number(Found), number(Value)
        ->  Found =:= Value
        ;   Found = Value
        )
    ;   must_be(atom, Name),
        throw(tacit_doubt)
    ).

context_parts(Context, Time, Attributes) :-
    (   nonvar(Context), Context = context(_, Time, Attributes)
    ->  true
    ;   type_error(context, Context)
    ).

%!  between_dates(+Context, +From:atom, +To:atom) is semidet.
%
%   The request is made on one of these days, by the policy's clocks, or between them. Either may be a
%   moment instead: the first is included, and the last is not.

between_dates(Context, From, To) :-
    context_parts(Context, Time, _),
    checked_span(From, First, _),
    checked_span(To, _, End),
    (   \+ number(Time)
    ->  throw(tacit_doubt)
    ;   tacit_kb:time_zone(Zone)
    ->  zone_lead(Zone, Time, Minutes),
        Local is Time + 60 * Minutes,
        First =< Local, Local < End
    ;   input_error(nowhere, "a rule tests dates, but the policy has no time zone; \c
                              add a fact such as time_zone('Europe/London').", [])
    ).

checked_span(Date, Start, End) :-
    (   date_span(Date, Start, End) -> true ; domain_error(date, Date) ).

%!  check_builtin(@Goal) is det.
%
%   Raises problem/3 for an argument that cannot be meant, lest a misspelt deny rule never hold.

check_builtin(Goal) :-
    (   callable(Goal),
        ( mistake(Goal, Culprit, Message, Hint) ; shape_mistake(Goal, Culprit, Message, Hint) )
    ->  problem(Culprit, Message, Hint)
    ;   true
    ).

mistake(attribute(Context, _, _), Context, Message, Hint) :-
    no_context(Context, Message, Hint).
mistake(attribute(_, Name, _), Name, "the name of an attribute is text", "put it in single quotes") :-
    nonvar(Name), \+ atom(Name).
mistake(between_dates(Context, _, _), Context, Message, Hint) :-
    no_context(Context, Message, Hint).
mistake(between_dates(_, From, To), Date, "~q is not a date"-[Date],
        "write it as '2027-01-31' or '2027-01-31T18:30'") :-
    ( Date = From ; Date = To ),
    nonvar(Date), \+ date_span(Date, _, _).
mistake(between_dates(_, From, To), From, "these dates end before they start", "") :-
    date_span(From, Start, _), date_span(To, _, End), End =< Start.

no_context(Context, "this should be the request's context", "that is the seventh argument of policy") :-
    nonvar(Context).

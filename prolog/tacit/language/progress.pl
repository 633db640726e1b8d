:- module(tacit_progress,
          [ progress/2,                 % +Format, +Arguments
            maplist_with_progress/4     % +Format, :Goal, +Items, -Results
          ]).
:- autoload(library(apply), [foldl/5]).
:- use_module(native, [show_progress/1]).

/** <module> Saying how far long work has come

A command shows this on a terminal's status line. Anywhere else it goes unseen.
*/

:- meta_predicate maplist_with_progress(+, 2, +, -).

%!  progress(+Format, +Arguments) is det.

progress(Format, Arguments) :-
    format(string(Text), Format, Arguments),
    show_progress(Text).

%!  maplist_with_progress(+Format, :Goal, +Items:list, -Results:list) is semidet.
%
%   As maplist/3. Format takes the number of the item in hand, and the number of them all.

maplist_with_progress(Format, Goal, Items, Results) :-
    length(Items, Count),
    foldl(step(Format, Count, Goal), Items, Results, 1, _).

step(Format, Count, Goal, Item, Result, Number, Next) :-
    progress(Format, [Number, Count]),
    call(Goal, Item, Result),
    Next is Number + 1.

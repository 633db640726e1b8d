:- module(tacit_audience,
          [ audience/2                  % +Action, -Subjects
          ]).
:- autoload(library(apply), [include/3]).
:- use_module('../decide/relaxed', [candidates/3]).

/** <module> Whom a policy might let in

A server asks only those owners' policies about a phone that may have something for it.
*/

%!  audience(+Action:atom, -Subjects:ordset) is semidet.
%
%   No allow rule holds of Action for anyone else. Fails if it can find no such bound.

audience(Action, Subjects) :-
    candidates(Subject, '$rule'(allow, Subject, Action, _, _, _, _, _), Found),
    include(atomic, Found, Subjects).

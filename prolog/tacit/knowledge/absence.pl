:- module(tacit_absence,
          [ absent/1                    % +Value
          ]).

/** <module> Testing for a field that a request leaves out

    policy(allow, bo, list, Target, nodes, _) :- absent(Target).
*/

%!  absent(+Value) is semidet.
%
%   Value is a field that the request leaves out.
%
%   @throws tacit_doubt for any other unknown, such as the result of a doubtful goal.

absent(Value) :-
    (   var(Value)
    ->  throw(error(instantiation_error, context(absent/1, _)))
    ;   Value = '$unknown'(Part),
        (   memberchk(Part, [subject, action, target, resource, purpose, name])
        ->  true
        ;   throw(tacit_doubt)
        )
    ).

:- module(tacit_occasions,
          [ record_occasion/3,          % +Occasion, +Effect, +Request
            take_back_occasion/2        % +Occasion, -Count
          ]).
:- use_module('../language/native', [record_request/2, take_back/3]).

/** <module> Single decisions that the owner can take back

An *occasion* is `ask-Id` for the answer to a request that waited, `access-Id` for an override, `share-Id`, or
`version-Number` for a decision that came with a change of the policy. Call these under the workspace's lock.
*/

%!  record_occasion(+Occasion:pair, +Effect, +Request) is det.
%!  take_back_occasion(+Occasion:pair, -Count:nonneg) is det.
%
%   Taking back removes just the decision of that Occasion, and restores any that it replaced.

record_occasion(Occasion, Effect, Request) :-
    occasion_text(Occasion, Text),
    record_request(Effect-Request, Text).

take_back_occasion(Occasion, Count) :-
    occasion_text(Occasion, Text),
    take_back('occasion = ?', [Text], Count).

occasion_text(Kind-Number, Text) :-
    format(string(Text), "~w ~d", [Kind, Number]).

% Who gets a loan? The people are invented, and two of the decisions are slips.
%
%     tacit induce examples/induce/loans/loans.b --folds 5

:- modeh(1, approved(+person)).
:- modeb(1, income(+person, -amount)).
:- modeb(1, home(+person, #tenure)).
:- modeb(1, guarantor(+person, -person)).
:- modeb(1, \+ defaulted(+person)).
:- modeb(1, at_least(+amount, #amount)).

:- determination(approved/1, income/2).
:- determination(approved/1, home/2).
:- determination(approved/1, guarantor/2).
:- determination(approved/1, defaulted/1).
:- determination(approved/1, at_least/2).

at_least(Amount, Threshold) :- Amount >= Threshold.

:- [people].

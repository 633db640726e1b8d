% Charles's taxi firms and friends. All of them are invented.

is_a(regFirm, taxiFirm).
is_a(zCars, regFirm).
is_a(qCabs, regFirm).
is_a(newCab, taxiFirm).

is_a(friend, person).
is_a(classmate, person).
is_a(dee, friend).
is_a(eve, friend).
is_a(finn, friend).
is_a(gil, classmate).
is_a(hal, classmate).

% The policy speaks of those whom Charles trusts, but nothing says who they are.
:- dynamic trusted/1.

policy(allow, X, read, charles, location, pickup) :- is_a(X, regFirm).
policy(allow, X, read, charles, phone, booking) :- is_a(X, regFirm).
policy(allow, X, read, charles, photos, _) :- trusted(X).

% Noor's colleagues, and the rule that she wrote herself. All of them are invented.

time_zone('Europe/London').

is_a(colleague, contact).
is_a(ada, colleague).
is_a(bo, colleague).
is_a(cy, colleague).
is_a(family, contact).
is_a(mum, family).

cuboid(work_hours, anywhere, weekly([mon,tue,wed,thu,fri], 9:00, 18:00)).

% Only while I am at work.
policy(allow, X, read, noor, location, _, Context) :-
    is_a(X, colleague),
    inside(Context, work_hours).

% What Noor shares of where she is.

is_a(omar, partner).
is_a(lena, friend).

cuboid(home, box(52.3692, 4.8932, 52.3712, 4.8972), always).
cuboid(clinic, box(52.3569, 4.9165, 52.3589, 4.9205), always).

policy(allow, X, see, noor, location, _) :- is_a(X, partner).
policy(allow, X, see, noor, town, _) :- is_a(X, friend).
policy(deny, _, see, noor, location, _, Context) :- inside(Context, clinic).

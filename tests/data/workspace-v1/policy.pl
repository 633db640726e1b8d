% The policy. Edit it as you like: tacit changes it only when you accept a suggestion.

time_zone('Europe/Amsterdam').

cuboid(place_1, box(52.3394, 4.8724, 52.341, 4.8746), weekly([mon, tue, wed, thu, fri, sat, sun], 9:00, 17:00)).
% Any colleague may see noor's location for any purpose, if the place and time are inside
% place_1.
policy(allow, X, see, noor, location, _, Context) :- is_a(X, colleague), inside(Context, place_1).
% Edited by hand.

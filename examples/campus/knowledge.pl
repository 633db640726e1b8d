% Maya's contacts, and the one place that she has named. All of them are invented.

time_zone('America/New_York').

cuboid(campus, box(40.4400, -79.9480, 40.4460, -79.9380), always).

is_a(colleague, contact).
is_a(parent, contact).
is_a(teammate, contact).
is_a(flatmate, contact).
is_a(acquaintance, contact).

is_a(ana, colleague).
is_a(ben, colleague).
is_a(chen, colleague).
is_a(dev, colleague).

is_a(mum, parent).
is_a(dad, parent).

is_a(eli, teammate).
is_a(fay, teammate).
is_a(gus, teammate).
is_a(hana, teammate).

is_a(ida, flatmate).
is_a(jo, flatmate).

is_a(kit, acquaintance).

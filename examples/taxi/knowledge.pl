% Charles's family, the taxi firms of his town, and the policy that his father wrote.

is_a(person, subject).
is_a(alice, person).
is_a(bob, person).
is_a(charles, person).

is_a(taxiFirm, subject).
is_a(regFirm, taxiFirm).
is_a(unregFirm, taxiFirm).
is_a(zCars, regFirm).
is_a(qCabs, regFirm).
is_a(aceTaxis, regFirm).
is_a(shadyRides, unregFirm).

parent_of(charles, alice).
parent_of(charles, bob).

policy(allow, X, read, charles, location, 'have peace of mind') :- parent_of(charles, X).

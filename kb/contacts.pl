% Kinds of people and organisations that ask for data. Load it with --kb, and add your own
% contacts in another file, as in is_a(alice, parent).

is_a(person, contact).
is_a(organisation, contact).

is_a(family, person).
is_a(friend, person).
is_a(colleague, person).
is_a(carer, person).
is_a(acquaintance, person).
is_a(stranger, person).

is_a(partner, family).
is_a(parent, family).
is_a(child, family).
is_a(sibling, family).
is_a(relative, family).

is_a(close_friend, friend).

is_a(manager, colleague).
is_a(teammate, colleague).

is_a(doctor, carer).
is_a(nurse, carer).
is_a(teacher, carer).

is_a(business, organisation).
is_a(public_body, organisation).

is_a(employer, business).
is_a(transport_firm, business).
is_a(courier, business).
is_a(shop, business).
is_a(advertiser, business).
is_a(insurer, business).

is_a(emergency_service, public_body).
is_a(school, public_body).

% Kinds of personal data, for a rule's resource. Load it with --kb.

is_a(whereabouts, personal_data).
is_a(contact_details, personal_data).
is_a(schedule, personal_data).
is_a(communications, personal_data).
is_a(media, personal_data).
is_a(health_data, personal_data).
is_a(financial_data, personal_data).

is_a(location, whereabouts).
is_a(location_history, whereabouts).
is_a(city, whereabouts).

is_a(phone_number, contact_details).
is_a(email_address, contact_details).
is_a(home_address, contact_details).

is_a(calendar, schedule).
is_a(availability, schedule).

is_a(messages, communications).
is_a(call_log, communications).
is_a(address_book, communications).

is_a(photos, media).
is_a(videos, media).
is_a(recordings, media).

is_a(medical_record, health_data).
is_a(fitness_data, health_data).

is_a(payment_card, financial_data).
is_a(purchases, financial_data).

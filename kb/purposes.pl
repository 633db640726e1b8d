% Why data is asked for, for a rule's purpose. Load it with --kb.

is_a(safety, purpose).
is_a(social, purpose).
is_a(service, purpose).
is_a(work, purpose).
is_a(commerce, purpose).
is_a(study, purpose).

is_a(emergency, safety).
is_a(reassurance, safety).
is_a(medical_care, safety).

is_a(meeting_up, social).
is_a(keeping_in_touch, social).

is_a(pickup, service).
is_a(delivery, service).
is_a(navigation, service).
is_a(billing, service).

is_a(scheduling, work).
is_a(attendance, work).

is_a(advertising, commerce).
is_a(profiling, commerce).
is_a(resale, commerce).

is_a(research, study).
is_a(statistics, study).

% The tools of an AI assistant, and the kinds of data that they may ask to read.

is_a(planner, tool).
is_a(shopper, tool).
is_a(secretary, tool).
is_a(coach, tool).
is_a(bookkeeper, tool).

is_a(schedule, data).
is_a(calendar, schedule).
is_a(reminders, schedule).
is_a(bookings, schedule).

is_a(interests, data).
is_a(playlists, interests).
is_a(wish_list, interests).
is_a(recipes, interests).

is_a(messages, data).
is_a(email, messages).
is_a(chats, messages).
is_a(contacts, messages).

is_a(health, data).
is_a(steps, health).
is_a(sleep, health).
is_a(prescriptions, health).

is_a(money, data).
is_a(statements, money).
is_a(cards, money).
is_a(taxes, money).

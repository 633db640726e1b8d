% Who may do what to a record. The gateway says what it knows of the user and the record.

is_a(alice, staff).
is_a(bob, staff).
author('record-1', alice).

policy(allow, X, read, _, _, _) :- is_a(X, staff).
policy(allow, X, write, _, Record, _) :- author(Record, X).
policy(allow, _, write, _, _, _, Context) :-
    attribute(Context, 'subject.role', admin),
    attribute(Context, 'resource.status', archived).
policy(allow, X, delete, _, Record, _, Context) :-
    author(Record, X),
    attribute(Context, 'action.soft', true).

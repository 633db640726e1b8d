% What suggest finds, and what it may write.

:- use_module(library(plunit)).
:- use_module(library(tacit)).
:- use_module(support).

:- begin_tests(suggest).

% Each answer of Goal gives a Row of cells under Header.
recorded(Header, Row, Goal) :-
    tmp_file_stream(File, Out, [extension(csv)]),
    findall(Row, Goal, Rows),
    csv_lines([Header|Rows], Out),
    close(Out),
    quietly(load_decisions(File)).

csv_lines(Rows, Out) :-
    forall(member(Row, Rows), ( atomic_list_concat(Row, ',', Line), format(Out, "~w~n", [Line]) )).

best_changes(Options, Changes) :-
    suggestions([Best|_], Options),
    get_dict(changes, Best, Changes).

test(a_late_change_of_mind_outweighs_a_long_past,
     [ setup(workspace("time_zone('UTC'). cuboid(shift, anywhere, weekly([mon], 9:00, 18:00)).
                        policy(allow, ada, _, _, _, _, C) :- inside(C, shift).", Folder)),
       cleanup(discard(Folder)), End == 15:0
     ]) :-
    recorded([decision, subject, time], [Effect, ada, Time],
             ( between(0, 11, Week), between(14, 39, Half),
               Seconds is 1736121600 + 604800 * Week + 1800 * Half + 600,
               stamp_date_time(Seconds, Date, 'UTC'),
               format_time(atom(Time), '%FT%TZ', Date),
               (   Week < 10 -> Last = 35 ; Last = 29 ),
               (   between(18, Last, Half) -> Effect = allow ; Effect = deny )
             )),
    best_changes([], [replace(_, cuboid(shift, anywhere, weekly([mon], 9:0, End)))]).

wards(Text) :-
    findall(Fact,
            ( between(1, 12, N), Ward is N mod 2,
              format(string(Fact), "is_a(n~d, nurse). ward(n~d, w~d). is_a(c~d, chart). kept(c~d, w~d).~n",
                     [N, N, Ward, N, N, Ward])
            ),
            Facts),
    atomics_to_string(["policy(allow, X, _, _, R, _) :- is_a(X, nurse), is_a(R, chart).\n"|Facts], Text).

test(a_rule_that_leaks_is_given_the_condition_that_it_lacks,
     [ setup(( wards(Text), workspace(Text, Folder) )), cleanup(discard(Folder)) ]) :-
    recorded([decision, subject, resource], [Effect, Nurse, Chart],
             ( between(1, 12, N), between(1, 10, C),
               atom_concat(n, N, Nurse), atom_concat(c, C, Chart),
               (   N mod 2 =:= C mod 2 -> Effect = allow ; Effect = deny )
             )),
    best_changes([], [replace(_, _)|Others]),
    assertion(Others == []),
    suggestions([Best|_], []),
    get_dict(id, Best, Id),
    accept(Id),
    assertion(decide([subject(n1), resource(c11)], allow)),
    assertion(decide([subject(n1), resource(c12)], deny)).

test(one_error_in_a_long_log_is_found,
     [ setup(workspace("", Folder)), cleanup(discard(Folder)) ]) :-
    recorded([decision, subject, resource], [deny, User, File],
             ( between(1, 200, U), between(1, 100, F), atom_concat(u, U, User), atom_concat(f, F, File) )),
    record_decision(allow, [subject(zoe), resource(f1)]),
    best_changes([], Changes),
    assertion(Changes =@= [add(policy(allow, zoe, _, _, f1, _))]).

:- end_tests(suggest).

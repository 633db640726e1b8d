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

% Each edit is tried by the short cuts of coverage, on one table, and then by deciding.
test(supposed_rows_agree_with_deciding, [forall(between(1, 4, Seed)), Wrong == []]) :-
    set_random(seed(Seed)),
    Names = [ann, bob, cy, 'Dee', a, b, c, top, 'Top', fresh],
    findall(Text, ( between(1, 6, _), class_rule(Rule), format(string(Text), "~q.~n", [Rule]) ), Texts),
    atomics_to_string(["is_a(ann, a). is_a(bob, b). is_a(dee, c). is_a(a, top). is_a(b, 'Top').\n"|Texts], Kb),
    given(Kb),
    findall(allow-Request,
            ( member(S, Names), member(R, Names), tacit_requests:parts_request([subject(S), resource(R)], Request) ),
            Rows),
    findall(Changes, ( between(1, 25, _), random_edit(Changes) ), Edits),
    tacit_table:with_table(Rows, Table, exclude(plunit_suggest:is_supposed_rightly(Table, Rows), Edits, Wrong)).

class_rule((policy(Effect, S, _, _, R, _) :- is_a(S, Own), Test)) :-
    maplist(random_member, [Effect, Own, Its, Test],
            [[allow, allow, deny], [a, b, c, top], [a, b, top, fresh], [is_a(R, Its), \+ is_a(R, Its)]]).

random_edit(Changes) :-
    class_rule(New),
    findall(Rule, tacit_store:rule_in_force(_, Rule), Rules),
    maplist(random_member, [Old, Member, Class], [Rules, [ann, cy, 'Dee'], [a, b, c, top, fresh]]),
    Fact = add(is_a(Member, Class)),
    random_member(Changes, [[add(New)], [delete(Old)], [replace(Old, New)], [Fact], [Fact], [Fact, add(is_a(c, a))]]).

is_supposed_rightly(Table, Rows, Changes) :-
    tacit_coverage:supposed_rows(Table, Changes, _, Granted),
    pairs_values(Rows, Requests),
    tacit_changes:supposing(Changes, tacit_decide:requests_verdicts(Requests, Verdicts)),
    aggregate_all(sum(1 << Row), nth0(Row, Verdicts, allow(_)), Granted).

:- end_tests(suggest).

:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module(library(tacit)).
:- use_module(support).

:- begin_tests(shapes).

drawn(Least, Most, Pieces, Text) :-
    random_between(Least, Most, Count),
    findall(Piece, ( between(1, Count, _), random_member(Piece, Pieces) ), Drawn),
    atomic_list_concat(Drawn, Text).

random_goal(X, matches(X, Pattern)) :-
    drawn(1, 3, [/, a, 'B', é, '7', -, '{name}', '{number}', '{hex}', '{date}'], Start),
    random_member(End, ['', '', '/**']),
    atom_concat(Start, End, Text),
    atom_concat(/, Text, Pattern).
random_goal(X, in_network(X, Network)) :-
    random_member(Address, ['10.0.0.0', '10.1.2.3', '10.1.255.255', '255.255.255.255', '2001:db8::1', '::']),
    random_member(Prefix, [0, 8, 16, 31, 32]),
    atomic_list_concat([Address, Prefix], /, Network).
random_goal(X, Goal) :-
    random_member(Operator, [<, =<, >=, >]),
    random_member(Limit, [-3, 0, 2.5, 7, 8, 1000]),
    Goal =.. [Operator, X, Limit].

random_name(Name) :-
    drawn(1, 5, [/, /, a, 'A', b, 'É', '7', '07', -, '.', '20270101', '2027-01-01', '%61'], Text),
    atom_concat(/, Text, Name).

truth(Goal, Truth) :-
    catch(( tacit_kb:Goal -> Truth = true ; Truth = false ), _, Truth = unknown).

shape(matches(_, Pattern), pattern(Pattern)) :- !.
shape(in_network(_, Network), network(Network)) :- !.
shape(Goal, compares(Operator, Limit)) :- Goal =.. [Operator, _, Limit].

test(an_index_agrees_with_trying_each_name, [forall(between(1, 12, Seed)), Wrong == []]) :-
    set_random(seed(Seed)),
    findall(X^Goal, ( between(1, 4, _), random_goal(X, Goal) ), Tests),
    findall(shape(resource, Shape), ( member(_^Goal, Tests), shape(Goal, Shape) ), Cuts),
    findall(Name, ( between(1, 150, _), random_name(Name) ), Names),
    maplist(sort, [Cuts, ['::ffff:10.1.2.3', 2.5, 7, -100|Names]], [SortedCuts, Known]),
    tacit_space:space([vocabulary(Known, [], [], SortedCuts)], Space),
    tacit_space:space_universe(Space, Universe),
    tacit_universe:universe_names(Universe, All),
    findall(Goal,
            ( member(X^Goal, Tests),
              shape(Goal, Shape),
              maplist([Mode, Set]>>(tacit_space:shape_set(Space, Mode, Shape, Set)), [sure, maybe], Sets),
              nth1(Bit, All, X),
              maplist([Set, Has]>>(Has is getbit(Set, Bit)), Sets, Bits),
              (   Shape = compares(_, _), \+ number(X) -> Truth = unknown ; truth(Goal, Truth) ),
              \+ memberchk(Truth-Bits, [true-[1, 1], unknown-[0, 1], false-[0, 0]])
            ),
            Wrong).

test(patterns_that_overlap_too_much_say_so) :-
    findall(Rule,
            ( between(0'a, 0'v, Letter),
              format(string(Rule), "policy(allow, ~c, _, _, R, _) :- matches(R, '{name}~c{name}').~n",
                     [Letter, Letter])
            ),
            Rules),
    atomics_to_string(Rules, Text),
    given(Text),
    check_policy([Finding|_]),
    get_dict(message, Finding, Message),
    says(Message, "more than 50,000 states").

test(too_many_names_for_the_compared_holes_say_so) :-
    findall(Line,
            (   between(1, 2600, N), format(string(Line), "is_a(u~d, staff).~n", [N])
            ;   between(1, 100, N),
                format(string(Line), "policy(allow, X, _, _, R, _) :- matches(R, '/p~d/{name}', [X]).~n", [N])
            ),
            Lines),
    atomics_to_string(Lines, Text),
    given(Text),
    check_policy([Finding|_]),
    get_dict(message, Finding, Message),
    says(Message, "more than 250,000 names").

:- end_tests(shapes).

:- module(tacit_revisions,
          [ revised_candidate/2         % +Errors, -Candidate
          ]).
:- autoload(library(apply), [exclude/3]).
:- autoload(library(lists), [append/3, member/2, nth1/3, nth1/4, select/3, select/4, subtract/3]).
:- autoload(library(pairs), [pairs_values/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../decide/coverage', [rule_rows/4]).
:- use_module('../decide/table', [allowed_rows/2, row_decisions/3, row_groups/4]).
:- use_module('../knowledge/hierarchy', [edge/2, is_a/2, is_class/1]).
:- use_module('../language/bitsets', [latest_rows/3]).
:- use_module('../language/refusals', [is_refusal_rule/1]).
:- use_module('../language/requests', [field_position/2, request_field/3, request_fields/3]).
:- use_module('../language/rules', [class_test/3, list_test/3, parts_rule/5, rule_parts/5]).
:- use_module(folder, [editable_rule/2]).

/** <module> Suggestions that delete a rule, or change whom and what it is about
*/

%!  revised_candidate(+Errors, -Candidate) is nondet.

revised_candidate(Errors, Candidate) :-
    errors{table: Table, granted: Granted, wrong: Wrong} :< Errors,
    editable_rule(Effect, Rule),
    Effect \== ask,
    \+ is_refusal_rule(Rule),
    rule_rows(Table, Rule, Sure, Possible),
    (   Effect == allow
    ->  Overridden is Sure /\ Wrong /\ Granted,
        Missed is Wrong /\ \Granted
    ;   Overridden is Possible /\ Wrong /\ \Granted,
        Missed is Wrong /\ Granted
    ),
    (   Overridden =\= 0,
        narrowing(Table, Overridden, Rule, Candidate)
    ;   Missed =\= 0,
        widening(Table, Missed, Rule, Candidate)
    ).
revised_candidate(Errors, candidate(delete, [delete(Fact)])) :-
    errors{table: Table, granted: Granted, wrong: Wrong} :< Errors,
    once(( editable_rule(deny, Rule), is_refusal_rule(Rule) )),
    rule_rows(Table, Rule, _, Refused),
    Overridden is Refused /\ Wrong /\ \Granted,
    latest_rows(Overridden, 20, Latest),
    row_decisions(Table, Latest, Decisions),
    Fact = refused(_, _, _, _, _),
    clause(tacit_kb:Fact, _),
    \+ \+ ( member(decision(_, Request, _), Decisions),
            request_fields(Request, Fields, _),
            Fact =.. [_|Fields]
          ).

narrowing(_, _, Rule, candidate(delete, [delete(Rule)])).
narrowing(_, _, Rule, candidate(change, [replace(Rule, Narrower)])) :-
    rule_parts(Rule, Effect, Fields, Context, Goals0),
    select(is_a(Field, Class), Goals0, is_a(Field, Subclass), Goals),
    tests_field(Field, Fields, _),
    atomic(Class),
    limit(50, ( is_a(Subclass, Class), Subclass \== Class, is_class(Subclass) )),
    parts_rule(Effect, Fields, Context, Goals, Narrower).
narrowing(Table, Overridden, Rule, candidate(exception, [replace(Rule, Narrower)])) :-
    rule_parts(Rule, deny, [Subject|Matter], Context, Goals0),
    var(Subject),
    field_values(Table, Overridden, 1, Counted),
    pairs_values(Counted, [One, Other|More]),
    sort([One, Other|More], Names),
    append(Goals0, [\+ member(Subject, Names)], Goals),
    parts_rule(deny, [Subject|Matter], Context, Goals, Narrower).
narrowing(Table, Overridden, Rule, Candidate) :-
    rule_parts(Rule, Effect, Fields, Context, Goals),
    nth1(Position, Fields, Field),
    var(Field),
    commonest(Table, Overridden, Position, Value),
    (   select(Test, Goals, member(Field, Fewer), Shorter),
        list_test(Field, Test, Values)
    ->  subtract(Values, [Value], Fewer),
        Fewer \== [],
        parts_rule(Effect, Fields, Context, Shorter, Narrower),
        Candidate = candidate(change, [replace(Rule, Narrower)])
    ;   exception(Effect, Rule, parts(Fields, Context, Goals), Field, Value, Change),
        Candidate = candidate(exception, [Change])
    ).

% An exception to an allow rule is a deny rule that repeats its conditions. Nothing overrules a deny
% rule, so that must make room itself.
exception(allow, _, parts(Fields, Context, Goals0), Field, Value, add(Deny)) :-
    (   exclude(is_class_test(Field), Goals0, Goals),
        Field = Value
    ;   edge(Value, Class),
        \+ ( member(is_a(Tested, Own), Goals0), Tested == Field, is_a(Own, Class) ),
        Goals = [is_a(Field, Class)|Goals0]
    ),
    parts_rule(deny, Fields, Context, Goals, Deny).
exception(deny, Rule, parts(Fields, Context, Goals0), Field, Value, replace(Rule, Narrower)) :-
    (   Test = (Field \= Value)
    ;   edge(Value, Class),
        Test = (\+ is_a(Field, Class))
    ),
    append(Goals0, [Test], Goals),
    parts_rule(deny, Fields, Context, Goals, Narrower).

is_class_test(Field, Goal) :-
    class_test(Field, Goal, _).

tests_field(Variable, Fields, Position) :-
    var(Variable),
    once(( nth1(Position, Fields, Field), Field == Variable )).

field_values(Table, Rows, Position, Counted) :-
    field_position(Name, Position),
    row_groups(Table, [Name], Rows, Groups),
    findall(Size-Value,
            ( member(group(_, Size, Request), Groups), request_field(Request, Name, Value) ),
            Counted).

commonest(Table, Rows, Position, Value) :-
    field_values(Table, Rows, Position, Counted),
    sort(1, @>=, Counted, Sorted),
    limit(3, member(_-Value, Sorted)).

widening(Table, Missed, Rule, candidate(change, [replace(Rule, Wider)])) :-
    widened(Rule, Position-Class, Wider),
    rule_rows(Table, Wider, Covered, _),
    Covered /\ Missed =\= 0,
    allowed_rows(Table, Allowed),
    (   rule_parts(Rule, allow, _, _, _)
    ->  Evidence is Covered /\ Allowed
    ;   Evidence is Covered /\ \Allowed
    ),
    field_values(Table, Evidence, Position, Counted),
    warranted(Class, Counted).
widening(Table, Missed, Rule, candidate(change, [replace(Rule, Wider)])) :-
    rule_parts(Rule, Effect, Fields, Context, Goals0),
    select(Test, Goals0, Others),
    nth1(Position, Fields, Field),
    var(Field),
    list_test(Field, Test, Values),
    parts_rule(Effect, Fields, Context, Others, Unlisted),
    rule_rows(Table, Unlisted, Covered, _),
    Rows is Covered /\ Missed,
    commonest(Table, Rows, Position, Value),
    append(Values, [Value], More),
    once(( select(Old, Goals0, member(Field, More), Goals), Old == Test )),
    parts_rule(Effect, Fields, Context, Goals, Wider).

% As for a learned rule: evidence from two branches of the class, and for a root from all of them.
warranted(Class, Counted) :-
    findall(Branch, ( edge(Branch, Class), once(( member(_-Value, Counted), is_a(Value, Branch) )) ),
            Branches),
    Branches = [_, _|_],
    (   edge(Class, _)
    ->  true
    ;   forall(( edge(Branch, Class), edge(_, Branch) ), memberchk(Branch, Branches))
    ).

% Wider has Class for the field at Position, in place of a name or class below it.
widened(Rule, Position-Class, Wider) :-
    rule_parts(Rule, Effect, Fields0, Context, Goals0),
    (   select(is_a(Field, Old), Goals0, is_a(Field, Class), Goals),
        tests_field(Field, Fields0, Position),
        Fields = Fields0
    ;   nth1(Position, Fields0, Old, Others),
        nth1(Position, Fields, Field, Others),
        Goals = [is_a(Field, Class)|Goals0]
    ),
    atomic(Old),
    limit(8, ( is_a(Old, Class), Class \== Old )),
    parts_rule(Effect, Fields, Context, Goals, Wider).

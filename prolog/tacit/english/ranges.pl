:- module(tacit_ranges,
          [ field_ranges/4,             % +Rule, -Fields, -Ranges, -Conditions
            is_absence/2                % @Goal, +Variable
          ]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2, select/3]).
:- autoload(library(occurs), [occurrences_of_var/3]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- use_module('../knowledge/hierarchy', [is_class/1]).
:- use_module('../language/requests', [field_names/1]).
:- use_module('../language/rules', [class_test/3, clause_parts/3, list_test/3, policy_head/4]).

/** <module> What a rule says of each field

A *range* is what a noun phrase can say. An *item* is `name(Name)`, `class(Class)` or `phrase(Text)`.

  | `names(Names)`           | one of these |
  | `all_of(Classes, Except)` | a member of each class, and of none of the items Except |
  | `one_of(Items, Except)`  | a member of some item, and of none of Except |
  | `any_but(Except)`        | anything but those items |
  | `patterns(Patterns)`     | it matches one of these |
  | `same(Field)`            | whatever that earlier field is |
  | `absent`                 | the request leaves it out |
  | `some`                   | other conditions restrict it |
  | `any`                    | nothing does |
*/

%!  field_ranges(+Rule, -Fields:list(pair), -Ranges:list, -Conditions:list) is det.
%
%   Fields pair each field with its argument in Rule. Conditions are the goals that Ranges do not
%   account for.

field_ranges(Rule, Fields, Ranges, Conditions) :-
    clause_parts(Rule, Head, Goals),
    policy_head(Head, _, Values, _),
    field_names(Roles),
    pairs_keys_values(Fields, Roles, Values),
    foldl(field_range(Rule, Fields), Fields, Ranges, Goals, Conditions).

field_range(Rule, Fields, Role-Value, Range, Goals0, Goals) :-
    (   nonvar(Value)
    ->  Range = names([Value]),
        Goals = Goals0
    ;   once(( member(Other-First, Fields), First == Value )),
        Other \== Role
    ->  Range = same(Other),
        Goals = Goals0
    ;   select(Goal, Goals0, Goals),
        list_test(Value, Goal, [Name|Names])
    ->  Range = names([Name|Names])
    ;   pattern_range(Rule, Value, Patterns, Goals0, Goals)
    ->  Range = patterns(Patterns)
    ;   class_range(Rule, Value, Range, Except, Goals0, Goals1)
    ->  partition(excludes(Value), Goals1, Tests, Goals),
        foldl(excluded(Value), Tests, Except, [])
    ;   Role == subject,
        partition(excludes(Value), Goals0, [Test|Tests], Goals),
        occurrences_of_var(Value, Goals, 0)
    ->  foldl(excluded(Value), [Test|Tests], Except, []),
        Range = any_but(Except)
    ;   Goals = Goals0,
        (   member(Goal, Goals),
            is_absence(Goal, Value)
        ->  Range = absent
        ;   occurrences_of_var(Value, Goals, 0),
            (   Role == subject
            ;   occurrences_of_var(Value, Fields, 1)
            )
        ->  Range = any
        ;   Range = some
        )
    ).

pattern_range(Rule, Variable, Patterns, Goals0, Goals) :-
    select(Test, Goals0, Others),
    subsumes_term(matches(_, _), Test),
    Test = matches(Tested, Pattern),
    Tested == Variable,
    (   atom(Pattern)
    ->  Patterns = [Pattern],
        Goals = Others
    ;   occurrences_of_var(Pattern, Rule, 2),
        select(Choice, Others, Goals),
        list_test(Pattern, Choice, Patterns)
    ).

class_range(_, Variable, all_of(Classes, Except), Except, Goals0, Goals) :-
    partition(is_class_test(Variable), Goals0, Tests, Goals),
    Tests \== [],
    maplist(arg(2), Tests, Classes).
class_range(Rule, Variable, one_of(Items, Except), Except, Goals0, Goals) :-
    select(Test, Goals0, Goals1),
    subsumes_term(is_a(_, _), Test),
    Test = is_a(Member, Class),
    Member == Variable,
    var(Class),
    occurrences_of_var(Class, Rule, 2),
    select(Goal, Goals1, Goals),
    list_test(Class, Goal, [First|Others]),
    partition(is_class, [First|Others], Classes, Names),
    append(Classes, Names, Listed),
    maplist(item, Listed, Items).

is_class_test(Variable, Goal) :-
    class_test(Variable, Goal, _).

item(Name, Item) :-
    (   is_class(Name)
    ->  Item = class(Name)
    ;   Item = name(Name)
    ).

excludes(Variable, Goal) :-
    excluded(Variable, Goal, _, []).

excluded(Variable, Goal, Items, Tail) :-
    nonvar(Goal),
    (   Goal = (Tested \= Name)
    ->  Tested == Variable,
        atomic(Name),
        Items = [name(Name)|Tail]
    ;   Goal = (\+ Test),
        (   class_test(Variable, Test, Class)
        ->  item(Class, Item),
            Items = [Item|Tail]
        ;   list_test(Variable, Test, Names),
            findall(name(Name), member(Name, Names), Items, Tail)
        )
    ).

%!  is_absence(@Goal, +Variable) is semidet.

is_absence(Goal, Variable) :-
    Goal == absent(Variable).

:- module(tacit_english,
          [ rule_sentence/2,            % +Clause, -Sentence
            cuboid_sentence/2,          % +Cuboid, -Sentence
            commented_rule/3,           % +Clause, +Remarks, -Text
            clause_sentence/2,          % +Clause, -Sentence
            with_article/2              % +Class, -Text
          ]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, last/2, member/2, select/3]).
:- autoload(library(occurs), [occurrences_of_var/3]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- use_module('../knowledge/hierarchy', [is_class/1]).
:- use_module('../knowledge/store', [knowledge_predicate/2]).
:- use_module('../language/layout', [clause_text/2, comment_text/2, goal_text/3, variable_names/2]).
:- use_module('../language/requests', [field_names/1]).
:- use_module('../language/rules',
              [class_test/3, clause_kind/2, clause_parts/3, list_test/3, policy_head/4]).
:- use_module(phrases, [abridged/3, listed/3, window_phrase/2]).

/** <module> Policy rules as English

    ?- rule_sentence((policy(allow, X, read, charles, location, pickup) :- is_a(X, regFirm)), S).
    S = "Any regFirm may read charles's location for pickup."

Names keep their spelling. A condition with no safe reading is shown as Prolog.
*/

%!  commented_rule(+Clause, +Remarks:list, -Text:string) is det.
%
%   Text is Clause under a comment that gives its sentence and each remark.

commented_rule(Clause, Remarks, Text) :-
    rule_sentence(Clause, Sentence),
    maplist(comment_text, [Sentence|Remarks], Comments),
    clause_text(Clause, Code),
    append(Comments, [Code], Lines),
    atomic_list_concat(Lines, '\n', Atom),
    atom_string(Atom, Text).

%!  clause_sentence(+Clause, -Sentence:string) is det.

clause_sentence(Clause, Sentence) :-
    clause_kind(Clause, Kind),
    once(sentence(Kind, Clause, Sentence)).

sentence(rule, Rule, Sentence) :-
    rule_sentence(Rule, Sentence).
sentence(cuboid, Cuboid, Sentence) :-
    cuboid_sentence(Cuboid, Sentence).
sentence(zone, time_zone(Zone), Sentence) :-
    format(string(Sentence), "Times are by the clocks of ~w.", [Zone]).
sentence(background, is_a(Member, Class), Sentence) :-
    with_article(Class, Kind),
    format(string(Sentence), "~q is ~w.", [Member, Kind]).
sentence(background, Clause, Sentence) :-
    clause_text(Clause, Text),
    normalize_space(string(Sentence), Text).

%!  with_article(+Class, -Text:string) is det.

with_article(Class, Text) :-
    (   sub_atom(Class, 0, 1, _, Initial),
        memberchk(Initial, [a, e, i, o, u])
    ->  format(string(Text), "an ~q", [Class])
    ;   format(string(Text), "a ~q", [Class])
    ).

%!  rule_sentence(+Clause, -Sentence:string) is det.

rule_sentence(Clause, Sentence) :-
    clause_parts(Clause, Head, Goals0),
    policy_head(Head, Effect, Values, _),
    variable_names(Clause, Names),
    field_names(Roles),
    pairs_keys_values(Fields, Roles, Values),
    foldl(field_range(Clause, Fields), Fields, Ranges, Goals0, Goals),
    phrase(statement(Effect, Ranges), Words),
    atomic_list_concat(Words, Statement),
    conditions(Goals, scope(Clause, Fields, Names), Conditions),
    (   Conditions == []
    ->  format(string(Sentence), "~w.", [Statement])
    ;   listed(and, Conditions, Proviso),
        format(string(Sentence), "~w, if ~w.", [Statement, Proviso])
    ).

% What the main clause says of a field. It takes over the conditions that it can say itself.
field_range(Clause, Fields, Role-Value, Range, Goals0, Goals) :-
    (   nonvar(Value)
    ->  name_text(Value, Name),
        Range = named(Name),
        Goals = Goals0
    ;   once(( member(Other-First, Fields), First == Value )),
        Other \== Role
    ->  Range = same(Other),
        Goals = Goals0
    ;   select(Goal, Goals0, Goals),
        choice(Goal, Value, Choice)
    ->  Range = named(Choice)
    ;   kind(Clause, Value, Kind, Goals0, Goals1)
    ->  exclusions(Value, Except, Goals1, Goals),
        Range = class(Kind, Except)
    ;   Goals = Goals0,
        (   member(Goal, Goals),
            absence(Goal, Value)
        ->  Range = absent
        ;   occurrences_of_var(Value, Goals, 0),
            (   Role == subject
            ;   occurrences_of_var(Value, Fields, 1)
            )
        ->  Range = any
        ;   Range = some
        )
    ).

% The classes that Variable is in: all of several, or one of a list that may hold names too.
kind(_, Variable, Kind, Goals0, Goals) :-
    partition(is_class_test(Variable), Goals0, Tests, Goals),
    Tests \== [],
    maplist(arg(2), Tests, Classes),
    maplist(name_text, Classes, Texts),
    atomic_list_concat(Texts, ' that is also of class ', Kind).
kind(Clause, Variable, Kind, Goals0, Goals) :-
    select(Test, Goals0, Goals1),
    subsumes_term(is_a(_, _), Test),
    Test = is_a(Member, Class),
    Member == Variable,
    var(Class),
    occurrences_of_var(Class, Clause, 2),
    select(Goal, Goals1, Goals),
    list_test(Class, Goal, Listed),
    partition(is_class, Listed, [First|Classes], Names),
    append(Classes, Names, Others),
    name_text(First, Text),
    maplist(item_text, Others, Texts),
    listed(or, [Text|Texts], Kind).

% As in " (except bo and any intern)", or nothing.
exclusions(Variable, Text, Goals0, Goals) :-
    partition(excludes(Variable), Goals0, Tests, Goals),
    foldl(excluded(Variable), Tests, Texts, []),
    (   Texts == []
    ->  Text = ""
    ;   abridged(and, Texts, List),
        format(string(Text), " (except ~w)", [List])
    ).

excludes(Variable, Goal) :-
    phrase(excluded(Variable, Goal), _).

excluded(Variable, Goal, Texts, Tail) :-
    nonvar(Goal),
    (   Goal = (Tested \= Name)
    ->  Tested == Variable,
        atomic(Name),
        maplist(name_text, [Name], Own)
    ;   Goal = (\+ Test),
        (   class_test(Variable, Test, Class)
        ->  maplist(item_text, [Class], Own)
        ;   list_test(Variable, Test, Names),
            maplist(name_text, Names, Own)
        )
    ),
    append(Own, Tail, Texts).

item_text(Item, Text) :-
    name_text(Item, Name),
    (   is_class(Item)
    ->  string_concat("any ", Name, Text)
    ;   Text = Name
    ).

absence(Goal, Variable) :-
    Goal == absent(Variable),
    \+ knowledge_predicate(absent, 1).

is_class_test(Variable, Goal) :-
    class_test(Variable, Goal, _).

choice(Goal, Variable, Text) :-
    list_test(Variable, Goal, Values),
    Values \== [],
    maplist(name_text, Values, Texts),
    abridged(or, Texts, Text).

statement(Effect, [Subject, Action, Target, Resource, Purpose]) -->
    subject(Subject), modal(Effect), action(Action), object(Target, Resource), purpose(Purpose).

subject(named(Name)) --> [Name].
subject(class(Class, Except)) --> ['Any ', Class, Except].
subject(absent) --> ['Whoever asks'].
subject(some) --> ['A subject'].
subject(any) --> ['Anyone'].

modal(allow) --> [' may '].
modal(deny) --> [' must not '].

action(named(Name)) --> [Name, ' '].
action(class(Class, Except)) --> ['take any ', Class, ' action', Except, ' on '].
action(absent) --> action(some).
action(same(Role)) --> ['take the action that is the ', Role, ' on '].
action(some) --> ['take an action on '].
action(any) --> ['take any action on '].

object(absent, Resource) --> !, noun(resource, Resource).
object(any, Resource) --> !, noun(resource, Resource), [' of any target'].
object(named(Owner), named(Name)) --> !, [Owner, '''s ', Name].
object(same(subject), named(Name)) --> !, ['their own ', Name].
object(Target, Resource) --> noun(resource, Resource), [' of '], noun(target, Target).

purpose(absent) --> !.
purpose(Range) --> [' for '], noun(purpose, Range).

noun(_, named(Name)) --> !, [Name].
noun(_, class(Class, Except)) --> !, ['any ', Class, Except].
noun(Role, absent) --> !, noun(Role, some).
noun(_, same(Role)) --> !, ['the ', Role].
noun(Role, some) --> !, ['a ', Role].
noun(Role, any) --> ['any ', Role].

conditions([], _, []).
conditions([Goal|Goals0], Scope, [Text|Texts]) :-
    (   attribute(Goal, Scope, Attribute, Value),
        var(Value),
        \+ field(Value, Scope, _),
        Scope = scope(Clause, _, _),
        occurrences_of_var(Value, Clause, 2),
        select(Partner, Goals0, Goals),
        partner(Partner, Value, Scope, Rest)
    ->  format(string(Text), "~w ~w", [Attribute, Rest])
    ;   nonvar(Goal),
        Goal = inside(Context, First),
        select(Other, Goals0, Goals),
        nonvar(Other),
        Other = inside(Same, Second),
        Same == Context
    ->  phrased("the place and time are inside both ~w and ~w", [First, Second], Scope, Text)
    ;   once(condition(Goal, Scope, Text)),
        Goals = Goals0
    ),
    conditions(Goals, Scope, Texts).

partner(Goal, Value, Scope, Text) :-
    (   choice(Goal, Value, Choice)
    ->  format(string(Text), "is ~w", [Choice])
    ;   attribute(Goal, Scope, Attribute, Other),
        Other == Value,
        format(string(Text), "matches ~w", [Attribute])
    ).

condition(Goal, scope(_, _, Names), Text) :-
    var(Goal),
    goal_text(Names, Goal, Text).
condition(Goal, scope(_, Fields, _), Text) :-
    member(Role-Value, Fields),
    var(Value),
    absence(Goal, Value),
    format(string(Text), "the request gives no ~w", [Role]).
condition(\+ Goal, Scope, Text) :-
    once(condition(Goal, Scope, Positive)),
    format(string(Text), "it is not the case that ~w", [Positive]).
condition(inside(_, Cuboid), Scope, Text) :-
    phrased("the place and time are inside ~w", [Cuboid], Scope, Text).
condition(is_a(Member, Class), Scope, Text) :-
    phrased("~w is of class ~w", [Member, Class], Scope, Text).
condition(Left = Right, Scope, Text) :-
    phrased("~w is ~w", [Left, Right], Scope, Text).
condition(Left \= Right, Scope, Text) :-
    phrased("~w is not ~w", [Left, Right], Scope, Text).
condition(forall(If, Then), Scope, Text) :-
    attribute(If, Scope, Subset, Item),
    attribute(Then, Scope, Superset, Other),
    var(Item), Item == Other,
    format(string(Text), "all of ~w are among ~w", [Subset, Superset]).
condition(Goal, Scope, Text) :-
    compound(Goal),
    arg(1, Goal, Item),
    choice(Goal, Item, Choice),
    reference(Scope, Item, Noun),
    format(string(Text), "~w is ~w", [Noun, Choice]).
condition(Goal, Scope, Text) :-
    attribute(Goal, Scope, Attribute, Value),
    reference(Scope, Value, Noun),
    format(string(Text), "~w is ~w", [Attribute, Noun]).
condition(Goal, Scope, Text) :-
    own_goal(Goal, Name, [Item]),
    phrased("~w satisfies ~w", [Item, Name], Scope, Text).
condition(Goal, scope(_, [subject-Subject|_], Names), Text) :-
    goal_text(['Subject'=Subject|Names], Goal, Code),
    format(string(Text), "~w holds", [Code]).

% `department(X, D)` is X's department. Which way `parent_of(X, Y)` or `owns(X, Y)` runs is not ours
% to guess.
attribute(Goal, Scope, Text, Value) :-
    own_goal(Goal, Name, [Owner, Value]),
    atomic_list_concat(Words, '_', Name),
    last(Words, Word),
    \+ memberchk(Word, [a, of, to, by, in, at, on, for, with, from, member, memberchk, dif, inside]),
    \+ ( Words = [_], sub_atom(Word, _, _, 0, s), field(Value, Scope, _) ),
    phrased("~w's ~w", [Owner, Name], Scope, Text).

own_goal(Goal, Name, Arguments) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Arguments),
    functor(Goal, Name, Arity),
    \+ current_predicate(system:Name/Arity).

phrased(Format, Terms, Scope, Text) :-
    maplist(reference(Scope), Terms, Nouns),
    format(string(Text), Format, Nouns).

reference(Scope, Term, Text) :-
    (   field(Term, Scope, Role)
    ->  format(string(Text), "the ~w", [Role])
    ;   atomic(Term)
    ->  name_text(Term, Text)
    ;   Scope = scope(_, _, Names),
        goal_text(Names, Term, Code),
        (   Code == "_"
        ->  Text = "anything"
        ;   Text = Code
        )
    ).

field(Variable, scope(_, Fields, _), Role) :-
    var(Variable),
    member(Role-Value, Fields),
    Value == Variable,
    !.

name_text(Name, Text) :-
    goal_text([], Name, Text).

%!  cuboid_sentence(+Cuboid, -Sentence:string) is det.

cuboid_sentence(cuboid(Name, Where, When), Sentence) :-
    place_text(Where, Place),
    (   window_phrase(When, Time)
    ->  true
    ;   Time = "at any time"
    ),
    format(string(Sentence), "~q is ~w, ~w.", [Name, Place, Time]).

place_text(anywhere, "anywhere").
place_text(box(South, West, North, East), Text) :-
    format(string(Text), "from latitude ~w to ~w and longitude ~w to ~w", [South, North, West, East]).

:- module(tacit_english,
          [ rule_sentence/2,            % +Clause, -Sentence
            cuboid_sentence/2,          % +Cuboid, -Sentence
            window_phrase/2,            % +When, -Text
            commented_rule/3,           % +Clause, +Remarks, -Text
            listed/3,                   % +Conjunction, +Texts, -Text
            abridged/3                  % +Conjunction, +Texts, -Text
          ]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, last/2, member/2, select/3]).
:- autoload(library(occurs), [occurrences_of_var/3]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../knowledge/store', [knowledge_predicate/2]).
:- use_module('../language/layout',
              [clause_text/2, clock_text/2, comment_text/2, goal_text/3, variable_names/2]).
:- use_module('../language/rules', [clause_parts/3]).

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

%!  rule_sentence(+Clause, -Sentence:string) is det.

rule_sentence(Clause, Sentence) :-
    clause_parts(Clause, Head, Goals0),
    Head =.. [policy, Effect, S, A, T, R, P|_],
    variable_names(Clause, Names),
    Fields = [subject-S, action-A, target-T, resource-R, purpose-P],
    foldl(field_range(Clause, Head), Fields, Ranges, Goals0, Goals),
    phrase(statement(Effect, Ranges), Words),
    atomic_list_concat(Words, Statement),
    conditions(Goals, scope(Clause, Fields, Names), Conditions),
    (   Conditions == []
    ->  format(string(Sentence), "~w.", [Statement])
    ;   listed(and, Conditions, Proviso),
        format(string(Sentence), "~w, if ~w.", [Statement, Proviso])
    ).

% What the main clause says of a field. It takes over the conditions that it can say itself.
field_range(Clause, Head, Role-Value, Range, Goals0, Goals) :-
    (   nonvar(Value)
    ->  name_text(Value, Name),
        Range = named(Name),
        Goals = Goals0
    ;   once(( role(Position, Other), arg(Position, Head, First), First == Value )),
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
            ;   occurrences_of_var(Value, Head, 1)
            )
        ->  Range = any
        ;   Range = some
        )
    ).

role(2, subject).
role(3, action).
role(4, target).
role(5, resource).
role(6, purpose).

% The classes that Variable is in: all of several, or one of a list that may hold names too.
kind(_, Variable, Kind, Goals0, Goals) :-
    partition(class_test(Variable), Goals0, Tests, Goals),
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
    list_test(Goal, Class, Listed),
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
        (   class_test(Variable, Test)
        ->  arg(2, Test, Class),
            maplist(item_text, [Class], Own)
        ;   list_test(Test, Variable, Names),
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

is_class(Name) :-
    \+ \+ edge(_, Name).

absence(Goal, Variable) :-
    Goal == absent(Variable),
    \+ knowledge_predicate(absent, 1).

class_test(Variable, Goal) :-
    subsumes_term(is_a(_, _), Goal),
    Goal = is_a(Member, Class),
    Member == Variable,
    ground(Class).

choice(Goal, Variable, Text) :-
    list_test(Goal, Variable, Values),
    maplist(name_text, Values, Texts),
    abridged(or, Texts, Text).

list_test(Goal, Variable, Values) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Item, Values]),
    memberchk(Name, [member, memberchk]),
    Item == Variable,
    is_list(Values), ground(Values), Values \== [].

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

%!  window_phrase(+When, -Text:string) is semidet.
%
%   As in "on weekdays from 9:00 to 17:30". Fails for `always`.

window_phrase(weekly(Days, From, To), Text) :-
    findall(Name, ( day_name(Day, Name), memberchk(Day, Days) ), Names),
    days_phrase(Names, Which),
    (   From-To == (0:0)-(24:0)
    ->  Text = Which
    ;   maplist(clock_text, [From, To], [Start, End]),
        format(string(Text), "~w from ~w to ~w", [Which, Start, End])
    ).

days_phrase([_, _, _, _, _, _, _], "every day") :- !.
days_phrase([_, _, _, _, 'Fridays'], "on weekdays") :- !.
days_phrase(['Saturdays', 'Sundays'], "at weekends") :- !.
days_phrase(Names, Text) :-
    listed(and, Names, List),
    string_concat("on ", List, Text).

day_name(mon, 'Mondays').
day_name(tue, 'Tuesdays').
day_name(wed, 'Wednesdays').
day_name(thu, 'Thursdays').
day_name(fri, 'Fridays').
day_name(sat, 'Saturdays').
day_name(sun, 'Sundays').

%!  listed(+Conjunction, +Texts:list, -Text:string) is det.
%
%   As in "a, b or c".

listed(Conjunction, Texts, Text) :-
    once(append(Others, [Last], Texts)),
    (   Others == []
    ->  text_to_string(Last, Text)
    ;   atomic_list_concat(Others, ', ', Start),
        format(string(Text), "~w ~w ~w", [Start, Conjunction, Last])
    ).

%!  abridged(+Conjunction, +Texts:list, -Text:string) is det.
%
%   As listed/3, but past the sixth of a long list it only counts.

abridged(Conjunction, Texts, Text) :-
    (   length(Shown, 6),
        append(Shown, Others, Texts),
        Others = [_, _|_]
    ->  length(Others, Count),
        format(string(More), "~D more", [Count]),
        append(Shown, [More], Fewer),
        listed(Conjunction, Fewer, Text)
    ;   listed(Conjunction, Texts, Text)
    ).

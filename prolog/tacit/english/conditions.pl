:- module(tacit_condition_text,
          [ conditions_texts/3,         % +Goals, +Scope, -Texts
            attribute_text/4,           % +Goal, +Scope, -Text, -Value
            failure_text/2,             % +Goal, -Text
            doubt_text/2,               % +Goal, -Text
            comparison_words/2          % +Operator, -Words
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [last/2, member/2, nth1/3, select/3]).
:- autoload(library(occurs), [occurrences_of_var/3]).
:- autoload(library(pairs), [pairs_values/2]).
:- use_module('../language/closures', [closure_name/4]).
:- use_module('../language/layout', [goal_text/3, variable_names/2]).
:- use_module('../language/native', [pattern_pieces/2]).
:- use_module('../language/rules', [list_test/3]).
:- use_module('../language/safety', [condition_predicate/1]).
:- use_module(phrases,
              [abridged/3, date_phrase/2, listed/3, membership_text/2, name_text/2, words_text/2]).
:- use_module(ranges, [is_absence/2]).
:- use_module(shapes, [doubt_words/3, form_words/4]).

/** <module> A rule's conditions in English

A *scope* is `scope(Rule, Fields, Nouns)`. Fields are as field_ranges/4 gives them, and Nouns pair
some fields with what to call them. The subject is "they". A condition with no safe reading is shown
as Prolog.
*/

%!  conditions_texts(+Goals:list, +Scope, -Texts:list(string)) is det.

conditions_texts(Goals, Scope, Texts) :-
    findall(Found, once(texts(Goals, Scope, Found)), [Texts]).

% A value that only leads on to another is called by how it is reached.
texts([], _, []).
texts(Goals0, Scope, Texts) :-
    select(Goal, Goals0, Goals),
    attribute(Goal, Scope, Attribute, Value),
    var(Value),
    \+ field(Value, Scope, _),
    arg(1, Scope, Rule),
    occurrences_of_var(Value, Rule, 2),
    member(Next, Goals),
    own_goal(Next, _, [Owner, _]),
    Owner == Value,
    attribute(Next, Scope, _, _),
    Value = '$phrase'(Attribute),
    texts(Goals, Scope, Texts).
texts([Goal|Goals0], Scope, [Text|Texts]) :-
    (   attribute(Goal, Scope, Attribute, Value),
        var(Value),
        \+ field(Value, Scope, _),
        arg(1, Scope, Rule),
        partners(Value, Scope, Goals0, Goals, Count, Rest),
        occurrences_of_var(Value, Rule, Count)
    ->  format(string(Text), "~w ~w", [Attribute, Rest])
    ;   select(Partner, Goals0, Goals),
        together(Goal, Partner, Scope, Whole)
    ->  once(condition(Whole, Scope, Text))
    ;   Goal = number(Number), field(Number, Scope, _),
        partners(Number, Scope, Goals0, Goals, _, Rest)
    ->  reference(topic, Scope, Number, Topic),
        format(string(Text), "~w ~w", [Topic, Rest])
    ;   once(condition(Goal, Scope, Text)),
        Goals = Goals0
    ),
    texts(Goals, Scope, Texts).

%!  attribute_text(+Goal, +Scope, -Text:string, -Value) is semidet.
%
%   Goal says that Value is what Text calls it, such as "their team".

attribute_text(Goal, Scope, Text, Value) :-
    once(attribute(Goal, Scope, Text, Value)).

%!  failure_text(+Goal, -Text:string) is det.
%
%   Text says that Goal, whose fields have their values, is false.

failure_text(Goal, Text) :-
    (   subsumes_term(\+ _, Goal)
    ->  arg(1, Goal, Opposite)
    ;   Goal = (Left \= Right)
    ->  Opposite = (Left = Right)
    ;   Opposite = (\+ Goal)
    ),
    once(condition(Opposite, scope(Goal, [], []), Text)).

%!  doubt_text(+Goal, -Text:string) is semidet.
%
%   Text says why Goal, whose fields have their values, is neither true nor false.

doubt_text(\+ Goal, Text) :-
    doubt_text(Goal, Text).
doubt_text(Goal, Text) :-
    (   nonvar(Goal), doubt_words(Goal, Name, Words)
    ->  Why = Words
    ;   comparison(Goal, Name, _, _)
    ->  Why = "is not a number"
    ),
    atomic(Name),
    name_text(Name, Spelling),
    format(string(Text), "~w ~w", [Spelling, Why]).

% Text says what one or two later goals ask of Value, which then occurs Count times in the rule.
partners(Value, _, Goals0, Goals, 3, Text) :-
    select(Lower, Goals0, Goals1), comparison(Lower, Low, "at least", From), Low == Value,
    select(Upper, Goals1, Goals), comparison(Upper, High, "at most", To), High == Value,
    format(string(Text), "is from ~w to ~w", [From, To]).
partners(Value, Scope, Goals0, Goals, 2, Text) :-
    select(Choice, Goals0, Goals1),
    select(Test, Goals1, Goals),
    together(Choice, Test, Scope, Whole),
    partner(Whole, Value, Scope, Text).
partners(Value, Scope, Goals0, Goals, 2, Text) :-
    select(Partner, Goals0, Goals),
    partner(Partner, Value, Scope, Text).

% A test against each of a list of shapes is one test against the list.
together(Choice, Test, scope(Rule, _, _), Whole) :-
    nonvar(Test),
    form_words(Test, Name, Item, _),
    var(Item),
    list_test(Item, Choice, Items),
    occurrences_of_var(Item, Rule, 2),
    functor(Test, Predicate, _),
    Whole =.. [Predicate, Name, Items].

builtin(Goal, Shape) :-
    subsumes_term(Shape, Goal),
    Goal = Shape.

% Goal says that Name is of some form.
form(Goal, _, Name, Text) :-
    nonvar(Goal),
    form_words(Goal, Name, Shapes, Words),
    alternatives(Shapes, List),
    format(string(Text), "~w ~w", [Words, List]).
form(Goal, Scope, Name, Text) :-
    builtin(Goal, matches(Name, Pattern, Values)),
    atom(Pattern), is_list(Values),
    pattern_pieces(Pattern, Pieces),
    findall(Hole, member(hole(Hole), Pieces), Holes),
    findall(Tie, tie(Holes, Values, Scope, Tie), Ties),
    (   Ties == []
    ->  format(string(Text), "of the form ~w", [Pattern])
    ;   listed(and, Ties, List),
        format(string(Text), "of the form ~w, where ~w", [Pattern, List])
    ).

alternatives(Items, Text) :-
    ground(Items),
    (   is_list(Items) -> abridged(or, Items, Text) ; atom_string(Items, Text) ).

tie(Holes, Values, Scope, Text) :-
    nth1(Position, Values, Value),
    arg(1, Scope, Rule),
    \+ ( var(Value), occurrences_of_var(Value, Rule, 1) ),
    nth1(Position, Holes, Hole),
    (   findall(Hole, member(Hole, Holes), [_])
    ->  Which = Hole
    ;   format(string(Which), "hole ~d", [Position])
    ),
    (   field(Value, Scope, subject) -> What = "their name" ; noun(Scope, Value, What) ),
    format(string(Text), "~w is ~w", [Which, What]).

partner(Goal, Value, Scope, Text) :-
    (   once(signed(Goal, Sign, Test)), form(Test, Scope, Name, Form), Name == Value
    ->  verb(be, singular, Sign, Verb),
        format(string(Text), "~w ~w", [Verb, Form])
    ;   choice(Goal, Value, Choice)
    ->  string_concat("is ", Choice, Text)
    ;   comparison(Goal, Left, Words, Right),
        Left == Value
    ->  format(string(Text), "is ~w ~w", [Words, Right])
    ;   attribute(Goal, Scope, Attribute, Other),
        Other == Value,
        string_concat("matches ", Attribute, Text)
    ).

choice(Goal, Item, Text) :-
    list_test(Item, Goal, [Value|Values]),
    maplist(name_text, [Value|Values], Texts),
    abridged(or, Texts, Text).

comparison(Goal, Left, Words, Right) :-
    compound(Goal),
    compound_name_arguments(Goal, Operator, [Left, Right]),
    number(Right),
    comparison_words(Operator, Words).

%!  comparison_words(+Operator, -Words:string) is semidet.

comparison_words(Operator, Words) :-
    memberchk(Operator-Words, [(<)-"under", (=<)-"at most", (>)-"over", (>=)-"at least"]).

condition(Goal, Scope, Text) :-
    var(Goal),
    code(Scope, Goal, Text).
condition(Goal, scope(_, Fields, Nouns), Text) :-
    member(Role-Value, Fields),
    var(Value),
    is_absence(Goal, Value),
    (   memberchk(Role-Noun, Nouns) -> true ; Noun = Role ),
    format(string(Text), "the request gives no ~w", [Noun]).
condition(Goal, scope(_, Fields, _), Text) :-
    own_goal(Goal, Name, Arguments),
    pairs_values(Fields, Values),
    Arguments == Values,
    words_text(Name, Quality),
    string_concat("the request counts as ", Quality, Text).
condition(Goal, Scope, Text) :-
    builtin(Goal, attribute(_, _, Value)),
    var(Value),
    arg(1, Scope, Rule),
    occurrences_of_var(Value, Rule, 1),
    attribute(Goal, Scope, Attribute, _),
    string_concat("the request gives ", Attribute, Text).
condition(Goal, Scope, Text) :-
    once(signed(Goal, Sign, Test)),
    nonvar(Test),
    statement(Test, Scope, Topic, Verb, Rest),
    (   Topic == "they" -> Number = plural ; Number = singular ),
    verb(Verb, Number, Sign, Words),
    format(string(Text), "~w ~w ~w", [Topic, Words, Rest]).
condition(\+ Goal, Scope, Text) :-
    once(condition(Goal, Scope, Positive)),
    string_concat("it is not the case that ", Positive, Text).
condition(forall(If, Then), Scope, Text) :-
    attribute(If, Scope, Subset, Item),
    attribute(Then, Scope, Superset, Other),
    var(Item), Item == Other,
    format(string(Text), "all of ~w are among ~w", [Subset, Superset]).
condition(forall(If, Then), Scope, Text) :-
    attribute(If, Scope, Parts, Part),
    var(Part),
    quality(Then, Item, Quality),
    Item == Part,
    format(string(Text), "each of ~w ~w", [Parts, Quality]).
condition(Goal, Scope, Text) :-
    code(Scope, Goal, Code),
    string_concat(Code, " holds", Text).

quality(is_a(Item, Class), Item, Text) :-
    atomic(Class),
    membership_text(Class, Kind),
    string_concat("is ", Kind, Text).
quality(Goal, Item, Text) :-
    own_goal(Goal, Name, [Item]),
    words_text(Name, Words),
    string_concat("counts as ", Words, Text).

signed(\+ Test, not, Test).
signed(Left \= Right, not, Left = Right).
signed(Test, so, Test).

% Goal says that Topic does Verb to Rest.
statement(is_a(Member, Class), Scope, Topic, be, Kind) :-
    atomic(Class),
    reference(topic, Scope, Member, Topic),
    membership_text(Class, Kind).
statement(is_a(Member, Class), Scope, Topic, be, Kind) :-
    reference(topic, Scope, Member, Topic),
    reference(object, Scope, Class, Name),
    string_concat("of class ", Name, Kind).
statement(Goal, Scope, Topic, be, Form) :-
    form(Goal, Scope, Name, Form),
    reference(topic, Scope, Name, Topic).
statement(Goal, _, "the date", be, Range) :-
    builtin(Goal, between_dates(_, From, To)),
    maplist(date_phrase, [From, To], [First, Last]),
    (   First == Last -> Range = First ; format(string(Range), "from ~w to ~w", [First, Last]) ).
statement(Left = Right, Scope, Topic, be, Other) :-
    reference(topic, Scope, Left, Topic),
    reference(object, Scope, Right, Other).
statement(Goal, Scope, Topic, be, Choice) :-
    compound(Goal),
    arg(1, Goal, Item),
    choice(Goal, Item, Choice),
    reference(topic, Scope, Item, Topic).
statement(Goal, Scope, Topic, be, Bound) :-
    comparison(Goal, Left, Words, Right),
    reference(topic, Scope, Left, Topic),
    format(string(Bound), "~w ~w", [Words, Right]).
statement(Goal, Scope, "they", be, Attribute) :-
    attribute(Goal, Scope, Attribute, Value),
    field(Value, Scope, subject).
statement(Goal, Scope, Attribute, be, Other) :-
    attribute(Goal, Scope, Attribute, Value),
    reference(object, Scope, Value, Other).
statement(Goal, Scope, Topic, count, Quality) :-
    own_goal(Goal, Name, [Item]),
    reference(topic, Scope, Item, Topic),
    words_text(Name, Quality).
statement(Goal, Scope, Topic, be, Link) :-
    own_goal(Goal, Name, [From, To]),
    \+ memberchk(Name, [inside, member, memberchk]),
    reference(topic, Scope, From, Topic),
    reference(object, Scope, To, Other),
    atomic_list_concat(Parts, '_', Name),
    atomic_list_concat(Parts, ' ', Spaced),
    atom_string(Spaced, Words),
    format(string(Link), "linked to ~w by ~q", [Other, Words]).

verb(be, singular, so, "is").
verb(be, singular, not, "is not").
verb(be, plural, so, "are").
verb(be, plural, not, "are not").
verb(count, singular, so, "counts as").
verb(count, singular, not, "does not count as").
verb(count, plural, so, "count as").
verb(count, plural, not, "do not count as").

% `department(X, D)` is X's department. Which way `parent_of(X, Y)` or `owns(X, Y)` runs is not ours
% to guess.
attribute(Goal, _, Text, Value) :-
    builtin(Goal, attribute(_, Name, Value)),
    atom(Name),
    (   atom_concat('input.', Path, Name) -> true ; Path = Name ),
    words_text(Path, Noun),
    string_concat("the ", Noun, Text).
attribute(Goal, Scope, Text, Value) :-
    own_goal(Goal, Name, [Start, Value]),
    closure_name(Name, Relation, Direction, Reach),
    !,
    reference(object, Scope, Start, Whom),
    words_text(Relation, Link),
    memberchk(Direction-Reach-Format-Parts,
              [ forward-self-"~w or any ~w above that"-[Whom, Link],
                forward-through-"some ~w above ~w"-[Link, Whom],
                back-self-"~w or anything that leads to that by ~w links"-[Whom, Link],
                back-through-"something that leads to ~w by ~w links"-[Whom, Link]
              ]),
    format(string(Text), Format, Parts).
attribute(Goal, Scope, Text, Value) :-
    own_goal(Goal, Name, [Owner, Value]),
    atomic_list_concat(Words, '_', Name),
    last(Words, Word),
    \+ memberchk(Word, [a, of, to, by, in, at, on, for, with, from, member, memberchk, dif, inside]),
    \+ ( Words = [_], sub_atom(Word, _, _, 0, s), ( field(Value, Scope, _) ; atom(Value) ) ),
    words_text(Name, Noun),
    (   nonvar(Owner), Owner = '$phrase'(Phrase)
    ->  format(string(Text), "the ~w of ~w", [Noun, Phrase])
    ;   reference(possessive, Scope, Owner, Whose),
        format(string(Text), "~w ~w", [Whose, Noun])
    ).

own_goal(Goal, Name, Arguments) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Arguments),
    functor(Goal, Name, Arity),
    \+ current_predicate(system:Name/Arity),
    \+ condition_predicate(Name/Arity).

reference(Case, Scope, Term, Text) :-
    (   field(Term, Scope, subject)
    ->  memberchk(Case-Text, [topic-"they", object-"them", possessive-"their"])
    ;   noun(Scope, Term, Noun),
        (   Case == possessive
        ->  string_concat(Noun, "'s", Text)
        ;   Text = Noun
        )
    ).

noun(Scope, Term, Text) :-
    (   field(Term, Scope, Role)
    ->  arg(3, Scope, Nouns),
        (   memberchk(Role-Noun, Nouns) -> true ; Noun = Role ),
        string_concat("the ", Noun, Text)
    ;   nonvar(Term), Term = '$phrase'(Phrase)
    ->  Text = Phrase
    ;   atomic(Term)
    ->  name_text(Term, Text)
    ;   code(Scope, Term, Code),
        (   Code == "_" -> Text = "anything" ; Text = Code )
    ).

field(Variable, scope(_, Fields, _), Role) :-
    var(Variable),
    once(( member(First-Value, Fields), Value == Variable )),
    Role = First.

code(scope(Rule, Fields, _), Term, Text) :-
    variable_names(Rule, Names),
    ignore(memberchk(subject-Subject, Fields)),
    goal_text(['Subject'=Subject|Names], Term, Text).

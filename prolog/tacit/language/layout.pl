:- module(tacit_layout,
          [ clause_text/2,              % +Clause, -Text
            clause_text/3,              % +Clause, +VariableNames, -Text
            variable_names/2,           % +Clause, -VariableNames
            goal_text/3,                % +VariableNames, +Goal, -Text
            clock_text/2,               % +Time, -Text
            paragraph_text/2,           % +Paragraph, -Text
            comment_text/2              % +Paragraph, -Text
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [append/3, last/2, member/2, nth1/3, reverse/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(closures, [closure_name/4]).
:- use_module(rules, [clause_parts/3]).
:- use_module(shapes, [shape_condition/2]).

/** <module> Writing clauses for people

A clause goes on one line if it fits in 100 columns, and otherwise a condition to a line. Only its
start is in the first column.
*/

width(100).

%!  clause_text(+Clause, -Text:string) is det.
%!  clause_text(+Clause, +VariableNames, -Text:string) is det.
%
%   Text reads back as Clause. It ends with the full stop.

clause_text(Clause, Text) :-
    variable_names(Clause, Names),
    clause_text(Clause, Names, Text).

clause_text(Clause, Names, Text) :-
    clause_parts(Clause, Head, Goals),
    maplist(goal_text(Names), [Head|Goals], [HeadText|GoalTexts]),
    atomic_list_concat(GoalTexts, ', ', Body),
    format(string(Line), "~w :- ~w.", [HeadText, Body]),
    (   Goals == []
    ->  string_concat(HeadText, ".", Text)
    ;   fits(Line)
    ->  Text = Line
    ;   maplist(goal_lines(Names), Goals, Lines),
        atomic_list_concat(Lines, ',\n', Block),
        format(string(Text), "~w :-~n~w.", [HeadText, Block])
    ).

fits(Line) :-
    string_length(Line, Length),
    width(Width),
    Length =< Width.

goal_lines(Names, Goal, Text) :-
    goal_text(Names, Goal, Plain),
    string_concat("    ", Plain, Line),
    (   \+ fits(Line),
        member(Sign-Goal, ["\\+ "-(\+ Test), ""-Test]),
        Test =.. [Name, Item, Values],
        is_list(Values), Values \== [],
        maplist(term_text(Names), [Item|Values], [ItemText|ValueTexts])
    ->  format(string(Opening), "    ~w~q(~w, [", [Sign, Name, ItemText]),
        filled(ValueTexts, Opening, ", ", ",\n        ", Filled),
        string_concat(Filled, "])", Text)
    ;   Text = Line
    ).

%!  goal_text(+VariableNames, +Goal, -Text:string) is det.
%
%   Variables without a name are written `_`.

goal_text(Names, Goal, Text) :-
    (   subsumes_term(\+ _, Goal)
    ->  arg(1, Goal, Negated),
        goal_text(Names, Negated, Positive),
        string_concat("\\+ ", Positive, Text)
    ;   compound(Goal),
        compound_name_arguments(Goal, Operator, [Left, Right]),
        current_op(700, xfx, Operator)
    ->  maplist(operand_text(Names), [Left, Right], [LeftText, RightText]),
        format(string(Text), "~w ~w ~w", [LeftText, Operator, RightText])
    ;   ground(Goal),
        Goal = cuboid(Name, Where, weekly(Days, From, To)),
        maplist(term_text([]), [Name, Where, Days], Texts),
        maplist(clock_text, [From, To], Hours)
    ->  append(Texts, Hours, Arguments),
        format(string(Text), "cuboid(~w, ~w, weekly(~w, ~w, ~w))", Arguments)
    ;   term_text(Names, Goal, Text)
    ).

%!  clock_text(+Time, -Text:string) is semidet.
%
%   Writes `9:0` as 9:00.

clock_text(Hour:Minute, Text) :-
    integer(Hour), integer(Minute),
    format(string(Text), "~d:~|~`0t~d~2+", [Hour, Minute]).

% An atom that is an operator, such as `table`, needs brackets beside another.
operand_text(Names, Term, Text) :-
    written(Names, 699, Term, Bare),
    (   atom(Term),
        (   current_op(_, _, tacit_kb:Term)
        ;   \+ ( sub_atom(Term, _, 1, 0, Last), char_type(Last, csym) )
        )
    ->  format(string(Text), "(~w)", [Bare])
    ;   Text = Bare
    ).

term_text(Names, Term, Text) :-
    written(Names, 999, Term, Text).

written(Names, Priority, Term, Text) :-
    term_variables(Term, Variables),
    maplist(binding(Names), Variables, Bindings),
    format(string(Text), "~W",
           [Term, [ quoted(true), spacing(next_argument), priority(Priority), module(tacit_kb),
                    variable_names(Bindings)
                  ]]).

binding(Names, Variable, Name=Variable) :-
    (   named(Variable, Names, Name)
    ->  true
    ;   Name = '_'
    ).

named(Variable, Names, Name) :-
    member(Name=Other, Names),
    Other == Variable.

%!  variable_names(+Clause, -VariableNames:list) is det.
%
%   Names each variable that occurs twice: after its place in a policy rule's head, or else after
%   the attribute of which it is the value.

variable_names(Clause, Names) :-
    term_variables(Clause, Variables),
    term_singletons(Clause, Singletons),
    foldl(name_variable(Clause, Singletons), Variables, [], Reversed),
    reverse(Reversed, Names).

name_variable(Clause, Singletons, Variable, Names, More) :-
    (   member(Singleton, Singletons),
        Singleton == Variable
    ->  More = Names
    ;   once(stem(Clause, Variable, Stem)),
        once(( numbered(Stem, Name), \+ memberchk(Name=_, Names) )),
        More = [Name=Variable|Names]
    ).

numbered(Stem, Stem).
numbered(Stem, Name) :-
    between(2, inf, Number),
    atom_concat(Stem, Number, Name).

stem(Clause, Variable, Stem) :-
    clause_parts(Clause, Head, _),
    functor(Head, policy, _),
    arg(Position, Head, Argument),
    Argument == Variable,
    nth1(Position, ['Effect', 'X', 'Action', 'Target', 'Resource', 'Purpose', 'Context'], Stem).
stem(Clause, Variable, Stem) :-
    clause_parts(Clause, Head, _),
    functor(Head, Name, 2),
    closure_name(Name, _, _, _),
    (   arg(Position, Head, Argument), Argument == Variable
    ->  nth1(Position, ['From', 'To'], Stem)
    ;   Stem = 'Next'
    ).
stem(Clause, Variable, Stem) :-
    sub_term(Goal, Clause),
    compound(Goal),
    (   Goal = attribute(_, Attribute, Value), atom(Attribute)
    ;   compound_name_arity(Goal, Name, Arity), compound_name_arity(Template, Name, Arity),
        shape_condition(_, Template), arg(N, Template, Attribute), atom(Attribute), arg(N, Goal, Value)
    ;   compound_name_arguments(Goal, Attribute, [_, Value])
    ),
    Value == Variable,
    split_string(Attribute, "_.", "", Words),
    last(Words, Word),
    atom_codes(Word, [First, Second, Third|Rest]),
    forall(member(Code, [First, Second, Third|Rest]), ( Code < 128, code_type(Code, alnum) )),
    between(0'a, 0'z, First),
    Capital is First - 0'a + 0'A,
    atom_codes(Stem, [Capital, Second, Third|Rest]).
stem(Clause, Variable, 'Class') :-
    clause_parts(Clause, _, Goals),
    member(Goal, Goals),
    subsumes_term(is_a(_, _), Goal),
    arg(2, Goal, Class),
    Class == Variable.
stem(_, _, 'V').

%!  paragraph_text(+Paragraph, -Text:string) is det.
%
%   Text is Paragraph in lines that fit.

paragraph_text(Paragraph, Text) :-
    normalize_space(string(Line), Paragraph),
    split_string(Line, " ", "", Words),
    filled(Words, "", " ", "\n", Text).

%!  comment_text(+Paragraph, -Text:string) is det.
%
%   Text is a comment, whatever characters Paragraph holds.

comment_text(Paragraph, Text) :-
    split_string(Paragraph, " \n\r", "", Words),
    filled(Words, "% ", " ", "\n% ", Text).

% Words follow Opening with Gap between them, or Break where the line is full.
filled([First|Words], Opening, Gap, Break, Text) :-
    string_concat(Opening, First, Start),
    string_length(Start, Column),
    split_string(Break, "\n", "", [_, Indent]),
    string_length(Indent, Margin),
    foldl(placed(Gap, Break, Margin), Words, Column-Pieces, _-[]),
    atomics_to_string([Start|Pieces], Text).

placed(Gap, Break, Margin, Word, Column0-[Separator, Word|Pieces], Column-Pieces) :-
    maplist(string_length, [Gap, Word], [Space, Length]),
    width(Width),
    (   Column0 + Space + Length =< Width - 3
    ->  Separator = Gap,
        Column is Column0 + Space + Length
    ;   Separator = Break,
        Column is Margin + Length
    ).

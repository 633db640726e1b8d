:- module(tacit_names,
          [ plain_fact/2,               % @Term, +Place
            place_clause/4,             % +Place, -Clause, -VariableNames, -Notes
            nameable/1,                 % @Term
            given_name/1,               % +Value
            value_name/2,               % +Value, -Name
            subject_entries/2           % +Names, -Entries
          ]).
:- autoload(library(apply), [foldl/4, maplist/2, maplist/3]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module(diagnostics, [problem/3]).
:- use_module(native, [text_name/2]).
:- use_module(reader,
              [checking/2, layout_text/3, place_layout/4, place_location/2, place_text/2, sublayouts/3]).

/** <module> Names that never silently differ

A table has no quotes, so its `1001` and `1.5` are numbers and its `007`, `1.50` and `Location` are
atoms. A knowledge file must agree with it:

  - `'1001'` and `"1001"` become the number, and so does `1001.0`.
  - `007`, `0x1F` and `2 3` are refused, since Prolog would read another name than was typed.
  - `1.50`, `cs-101` and a lone `Location` have honest uses, so they are only noted as *lookalikes*.
    A request that uses such a name is an error.
  - A lone `Bob` in a fact or an allow rule is refused, since it would stand for everyone.
*/

%!  plain_fact(@Term, +Place) is semidet.
%
%   Term's arguments are all names, and are typed just as a table would have them. So
%   place_clause/4 would find nothing to change or to note.

plain_fact(Term, Place) :-
    compound(Term),
    compound_name_arity(Term, Name, Arity),
    Arity > 0,
    Name @>= a,
    plain_arguments(Arity, Term, Place, _).

plain_arguments(0, _, _, _) :- !.
plain_arguments(N, Term, Place, Typed) :-
    arg(N, Term, Argument),
    (   atom(Argument)
    ->  (   Argument @>= 'A'
        ->  true
        ;   text_name(Argument, Argument)
        )
    ;   number(Argument),
        typed_arguments(Term, Place, Typed),
        arg(N, Typed, Numeral),
        text_name(Numeral, Argument)
    ),
    M is N - 1,
    plain_arguments(M, Term, Place, Typed).

% A comma or a bracket within quotes makes too many pieces.
typed_arguments(_, _, Typed) :-
    nonvar(Typed),
    !.
typed_arguments(Term, Place, Typed) :-
    place_text(Place, Text),
    split_string(Text, "(,)", " ", [_|Pieces]),
    once(append(Arguments, [_], Pieces)),
    compound_name_arguments(Typed, typed, Arguments),
    functor(Term, _, Arity),
    functor(Typed, _, Arity).

%!  nameable(@Term) is semidet.
%
%   A request can hold Term.

nameable(Term) :-
    (   atom(Term)
    ->  Term \== ''
    ;   number(Term),
        text_name(Term, Name),
        Name == Term
    ).

%!  given_name(+Value) is det.
%
%   @throws tacit_doubt if Value is unknown, and so no name that a condition could read.

given_name(Value) :-
    (   atomic(Value)
    ->  true
    ;   must_be(nonvar, Value),
        throw(tacit_doubt)
    ).

%!  value_name(+Value, -Name) is det.
%
%   Name is what a table means by the text of Value.

value_name(Value, Name) :-
    (   (   atom(Value), Value @< 'A'
        ;   string(Value)
        )
    ->  text_name(Value, Name)
    ;   float(Value), abs(Value) < 1.0e15, Value =:= truncate(Value)
    ->  Name is truncate(Value)
    ;   Name = Value
    ).

%!  subject_entries(+Names:list, -Entries:ordset) is det.
%
%   In a list of subjects, `'$anyone'` and `'$nobody'` are marks. Someone who really has such a name
%   is listed as a string, which no name is.

subject_entries(Names, Entries) :-
    maplist(subject_entry, Names, Unordered),
    sort(Unordered, Entries).

subject_entry(Name, Entry) :-
    (   memberchk(Name, ['$anyone', '$nobody'])
    ->  atom_string(Name, Entry)
    ;   Entry = Name
    ).

%!  place_clause(+Place, -Clause, -VariableNames, -Notes:list) is det.
%
%   Clause is the term at Place with its names as a table means them. Notes are
%   `lookalike(Name, Location, Reading)` and `warning(Place, Culprit, Message, Hint)`.

place_clause(Place, Clause, VariableNames, Notes) :-
    place_layout(Place, Term, Layout, [variable_names(VariableNames), singletons(Singletons)]),
    checking(Place, ( check_depth(0, Term-Layout),
                      phrase(spelling(Place, Singletons, Term-Layout), Notes),
                      check_lone_names(Term, Notes)
                    )),
    normalised(names, Term, Clause).

% This comes first, since the notes on a deep term would repeat its text at each level.
check_depth(Depth, Term-Layout) :-
    (   Depth > 1000
    ->  problem('$layout'(Layout), "this term is nested more than 1,000 deep", "")
    ;   Layout = parentheses_term_position(_, _, Inner)
    ->  check_depth(Depth, Term-Inner)
    ;   compound(Term), \+ is_dict(Term)
    ->  sublayouts(Term, Layout, Pairs),
        Deeper is Depth + 1,
        maplist(check_depth(Deeper), Pairs)
    ;   true
    ).

check_lone_names(Clause, Notes) :-
    (   member(warning(_, Culprit, Format-[Name], Hint), Notes),
        \+ placeholder(Name),
        widens_access(Clause)
    ->  problem(Culprit, Format-[Name], Hint)
    ;   true
    ).

widens_access(Clause) :-
    (   subsumes_term((_ :- _), Clause)
    ->  arg(1, Clause, Head),
        nonvar(Head),
        functor(Head, policy, _),
        widens_access(Head)
    ;   compound(Clause),
        \+ functor(Clause, :-, _),
        \+ ( functor(Clause, policy, _), arg(1, Clause, Effect), Effect == deny )
    ).

% Variables that nobody would take for a name.
placeholder(Name) :-
    sub_atom(Name, 1, _, 0, Rest),
    (   Rest == ''
    ;   atom_number(Rest, _)
    ),
    !.
placeholder(Name) :-
    memberchk(Name, ['Subject', 'Action', 'Target', 'Resource', 'Purpose', 'Context']).

% The reals of a sum or of a box stay as they were typed.
normalised(Setting, Term, Normal) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        (   memberchk(Name, [is, <, =<, >=, >, =:=, =\=, box]) -> Inner = measures ; Inner = Setting ),
        maplist(normalised(Inner), Arguments, Normals),
        compound_name_arguments(Normal, Name, Normals)
    ;   Setting == measures, float(Term)
    ->  Normal = Term
    ;   value_name(Term, Normal)
    ).

spelling(Place, Singletons, Term-parentheses_term_position(_, _, Layout)) -->
    !,
    spelling(Place, Singletons, Term-Layout).
spelling(Place, Singletons, Variable-Layout) -->
    { var(Variable) },
    !,
    singleton(Place, Singletons, Variable, Layout).
spelling(Place, _, Number-Layout) -->
    { number(Number) },
    !,
    { layout_text(Place, Layout, Text) },
    numeral(Place, Layout, Text, Number).
spelling(_, _, Term-Layout) -->
    { is_dict(Term) ; compound(Term), compound_name_arity(Term, Name, Arity), ( Arity == 0 ; Name == [] ) },
    !,
    { problem('$layout'(Layout), "this is not a term of standard Prolog", "quote it") }.
spelling(_, _, Term-term_position(_, _, From, To, _)) -->
    { compound_name_arity(Term, '.', 2) },
    !,
    { problem('$layout'(From-To), "this full stop neither ends a clause nor lies within quotes",
              "put a space after it, or quote the whole name") }.
spelling(Place, _, (Hour:Minute)-Layout) -->
    { integer(Hour), integer(Minute) },
    !,
    lookalike(Place, Layout, "a time of day").
spelling(Place, Singletons, Term-Layout) -->
    (   { joined_by_operator(Term, Layout) }
    ->  lookalike(Place, Layout, "a compound term"),
        operands(Place, Singletons, Term-Layout)
    ;   { sublayouts(Term, Layout, Pairs) },
        foldl(spelling(Place, Singletons), Pairs)
    ).

% The `cs-101` of `cs-101-5` may be meant as a name too. But a long chain would repeat most of its text at
% each link, so only its short parts are noted.
operands(Place, Singletons, Term-Layout) -->
    { sublayouts(Term, Layout, Pairs) },
    foldl(operand(Place, Singletons), Pairs).

operand(Place, Singletons, Term-Layout) -->
    (   { Layout = term_position(From, To, _, _, _), To - From > 4096,
          compound_name_arity(Term, Name, _), Name \== '.', joined_by_operator(Term, Layout)
        }
    ->  operands(Place, Singletons, Term-Layout)
    ;   spelling(Place, Singletons, Term-Layout)
    ).

% A comparison is no name, but `cn=admin` may be.
joined_by_operator(Term, term_position(From, _, NameFrom, _, [Left|_])) :-
    NameFrom > From,
    functor(Term, Name, _),
    \+ memberchk(Name, [:-, ',', ;, ->, <, =<, >=, >, =:=, =\=, \=, \==, is]),
    \+ ( memberchk(Name, [=, ==]), arg(2, Left, End), End < NameFrom ).

singleton(Place, Singletons, Variable, Layout) -->
    { member(Name=Singleton, Singletons),
      Singleton == Variable,
      \+ sub_atom(Name, 0, _, _, '_')
    },
    !,
    [ warning(Place, '$layout'(Layout),
              "~w is a variable that is used once, so it matches anything"-[Name],
              "write _ for anything, or '~w' for the name"-[Name])
    ],
    lookalike(Place, Layout, "a variable").
singleton(_, _, _, _) -->
    [].

numeral(_, _, Text, Number) -->
    { text_name(Text, Name), value_name(Number, Name) },
    !.
numeral(_, Layout, Text, _) -->
    { split_string(Text, " \t\n", "", [_, _|_]) },
    !,
    { problem('$layout'(Layout), "Prolog would read these digits as one number",
              "is a comma missing?") }.
numeral(Place, Layout, _, Number) -->
    { float(Number) },
    !,
    { place_location(Place, Location),
      format(string(Reading), "the number ~w", [Number])
    },
    lookalike(Place, Layout, Reading),
    [lookalike(Number, Location, "a number that is spelt another way")].
numeral(_, Layout, Text, Number) -->
    { (   integer(Number),
          abs(Number) < 1 << 63
      ->  problem('$layout'(Layout), "Prolog would read ~w as the number ~w"-[Text, Number],
                  "quote it, as ~q, or write ~w"-[Text, Number])
      ;   problem('$layout'(Layout), "~w is not a 64-bit integer"-[Text],
                  "quote it, as ~q"-[Text])
      )
    }.

lookalike(Place, Layout, Reading) -->
    { layout_text(Place, Layout, Text),
      place_location(Place, Location)
    },
    [lookalike(Text, Location, Reading)].

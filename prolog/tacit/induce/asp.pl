:- module(tacit_asp,
          [ asp_model/3                 % +File, -Atoms, -Helpers
          ]).
:- autoload(library(apply), [maplist/2, partition/4]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [file_text/2]).
:- use_module(notes, [note_file/1, warn/3]).

/** <module> As much of answer set programming as a Popper bias needs

That is facts, and rules whose bodies are plain atoms. A tuple such as `(train,)` is read as a list.
Every other statement is named in a warning.
*/

%!  asp_model(+File, -Atoms:list(pair), -Helpers:list) is det.
%
%   Atoms holds `Atom-Location` for each atom that the facts and rules of File derive. Helpers
%   holds `Name/Arity` for each predicate that a rule calls.

asp_model(File, Atoms, Helpers) :-
    note_file(File),
    file_text(File, Text),
    string_codes(Text, Codes),
    phrase(tokens(File:1, Tokens), Codes),
    rules(Tokens, Rules),
    partition(is_fact, Rules, Facts, Others),
    findall(Atom-Location, member(rule(Atom, _, Location), Facts), Given),
    closure(Others, 1, Given, Atoms),
    findall(Name/Arity,
            ( member(rule(_, Body, _), Others), member(Goal, Body), functor(Goal, Name, Arity) ),
            Helpers).

is_fact(rule(_, [], _)).

closure(Rules, Round, Known, Atoms) :-
    findall(Head-Location,
            ( member(rule(Head, Body, Location), Rules),
              maplist(holds(Known), Body),
              \+ memberchk(Head-_, Known)
            ),
            Derived),
    sort(1, @<, Derived, New),
    (   New == []
    ->  Atoms = Known
    ;   New = [_-Location|_],
        ( Round > 20 ; length(New, Count), Count > 2000 )
    ->  input_error(Location, "this rule derives too many atoms", [])
    ;   append(Known, New, More),
        Next is Round + 1,
        closure(Rules, Next, More, Atoms)
    ).

holds(Known, Atom) :-
    member(Atom-_, Known).

% Tokens, each as Token-Location

tokens(At, Tokens) --> "%*", !, block_comment(At, At, Next), tokens(Next, Tokens).
tokens(At, Tokens) --> "%", !, span(\==(0'\n), _), tokens(At, Tokens).
tokens(At, Tokens) --> newline(At, Next), !, tokens(Next, Tokens).
tokens(At, Tokens) --> [Code], { code_type(Code, space) }, !, tokens(At, Tokens).
tokens(At, [Token-At|Tokens]) --> token(Token), !, tokens(At, Tokens).
tokens(_, []) --> [].

newline(File:Line, File:Next) --> "\n", { Next is Line + 1 }.

block_comment(_, At, At) --> "*%", !.
block_comment(Start, At, End) --> newline(At, Next), !, block_comment(Start, Next, End).
block_comment(Start, At, End) --> [_], !, block_comment(Start, At, End).
block_comment(Start, _, _) --> { input_error(Start, "this comment is never closed with *%", []) }.

token(Token) --> span(in_word, [Code|Codes]), !, { word_token([Code|Codes], Token) }.
token(name(Name)) --> "\"", span(in_string, Codes), "\"", !, { atom_codes(Name, Codes) }.
token(:-) --> ":-", !.
token(..) --> "..", !.
token(Char) --> [Code], { char_code(Char, Code) }.

span(Test, [Code|Codes]) --> [Code], { call(Test, Code) }, !, span(Test, Codes).
span(_, []) --> [].

in_word(Code) :- code_type(Code, csym).

in_string(Code) :- \+ memberchk(Code, `"\n`).

word_token(Codes, Token) :-
    Codes = [First|_],
    atom_codes(Word, Codes),
    (   forall(member(Code, Codes), between(0'0, 0'9, Code))
    ->  number_codes(Number, Codes),
        Token = number(Number)
    ;   code_type(First, prolog_var_start)
    ->  Token = variable(Word)
    ;   Token = name(Word)
    ).

% Statements

rules([], []).
rules([Token-Location|Tokens], Rules) :-
    statement([Token-Location|Tokens], Location, Statement, Rest),
    (   phrase(rule(_, Head, Body), Statement),
        term_variables(Body, Bound),
        term_variables(Bound-Head, Bound)
    ->  Rules = [rule(Head, Body, Location)|More]
    ;   pass_over(Statement, Location),
        Rules = More
    ),
    rules(Rest, More).

statement([], Location, _, _) :-
    input_error(Location, "this statement does not end with a full stop", []).
statement([Token-_|Tokens], Location, Statement, Rest) :-
    (   Token == '.'
    ->  Statement-Rest = []-Tokens
    ;   Statement = [Token|More],
        statement(Tokens, Location, More, Rest)
    ).

pass_over(Statement, Location) :-
    (   Statement = [:-|_]
    ->  Kind = constraint
    ;   member(Token, Statement),
        memberchk(Token, [:-, #, '{', ;, ..])
    ->  Kind = statement
    ;   input_error(Location, "this is not a fact such as body_pred(parent,2); \c
                               is a bracket, a comma or a full stop missing?", [])
    ),
    Location = _:Line,
    warn(Location, "the ASP ~w on line ~d is not honoured", [Kind, Line]).

rule(Variables, Head, Body) -->
    atom(Variables, Head),
    (   [:-]
    ->  atoms(Variables, Body)
    ;   { Body = [] }
    ).

atoms(Variables, [Atom|Atoms]) -->
    atom(Variables, Atom),
    (   [',']
    ->  atoms(Variables, Atoms)
    ;   { Atoms = [] }
    ).

atom(Variables, Atom) -->
    [name(Name)],
    (   ['(']
    ->  terms(Variables, Arguments, _),
        { Atom =.. [Name|Arguments] }
    ;   { Atom = Name }
    ).

term(_, Number) --> [number(Number)], !.
term(_, _) --> [variable('_')], !.
term(Variables, Variable) --> [variable(Name)], !, { memberchk(Name=Variable, Variables) }.
term(Variables, Term) -->
    ['('],
    !,
    terms(Variables, Items, Commas),
    { Commas == none, Items = [Only] -> Term = Only ; Term = Items }.
term(Variables, Term) --> atom(Variables, Term).

terms(_, [], none) --> [')'], !.
terms(Variables, [Term|Terms], Commas) -->
    term(Variables, Term),
    (   [',']
    ->  { Commas = some },
        terms(Variables, Terms, _)
    ;   [')'],
        { Terms-Commas = []-none }
    ).

:- module(tacit_diagnostics,
          [ input_error/3,              % +Location, +Format, +Arguments
            problem/3,                  % +Culprit, +Message, +Hint
            text_diagnostic/5,          % +Source, +Offset, +Message, +Hint, -Diagnostic
            nearest_name/3,             % +Name, +Candidates, -Nearest
            error_text/2,               % +Error, -Text
            problem_text/3              % +Message, +Hint, -Text
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [last/2, member/2, min_member/2, numlist/3]).

/** <module> Messages about input: where, what, and the way out

A location is `File`, `File:Line`, `File:Line:Column` or `nowhere`. A diagnostic is
`tacit_input(Location, Text)`; bad input raises `error(Diagnostic, _)`. A message or a hint is a
string or `Format-Arguments`.
*/

%!  input_error(+Location, +Format, +Arguments) is det.
%
%   Raises an error about the user's input.

input_error(Location, Format, Arguments) :-
    format(string(Text), Format, Arguments),
    throw(error(tacit_input(Location, Text), _)).

%!  problem(+Culprit, +Message, +Hint) is det.
%
%   Objects to a subterm of the clause being checked. checking/2 finds its place.

problem(Culprit, Message, Hint) :-
    throw(tacit_problem(Culprit, Message, Hint)).

%!  problem_text(+Message, +Hint, -Text:string) is det.
%
%   The words of a problem that has no place in a file.

problem_text(Message, Hint, Text) :-
    maplist(rendered, [Message, Hint], [What, WayOut]),
    (   WayOut == "" -> Text = What ; format(string(Text), "~w; ~w", [What, WayOut]) ).

%!  text_diagnostic(+Source, +Offset, +Message, +Hint, -Diagnostic) is det.
%
%   Diagnostic quotes the line of `source(File, Text)` that holds the character at Offset, with a
%   caret and the hint under that character.

text_diagnostic(source(File, Text), Offset, Message, Hint, tacit_input(File:Line:Column, Full)) :-
    sub_string(Text, 0, Offset, Remaining, Before),
    split_string(Before, "\n", "", Lines),
    length(Lines, Line),
    last(Lines, Left),
    string_length(Left, Width),
    Column is Width + 1,
    Shown is min(Width, 100),
    sub_string(Left, _, Shown, 0, Lead),
    Ahead is min(Remaining, 80),
    sub_string(Text, Offset, Ahead, _, After),
    split_string(After, "\n", "", [Right|_]),
    string_chars(Lead, Chars),
    maplist(blank, Chars, Indent),
    maplist(rendered, [Message, Hint], [What, WayOut]),
    format(string(Padded), "~w~n    ~w~w~n    ~s^ ~w", [What, Lead, Right, Indent, WayOut]),
    split_string(Padded, "", " ", [Full]).

blank('\t', '\t') :- !.
blank(_, ' ').

rendered(Format-Arguments, Text) :- !, format(string(Text), Format, Arguments).
rendered(Text, Text).

%!  nearest_name(+Name, +Candidates, -Nearest) is semidet.
%
%   Nearest is the candidate that Name is most likely a slip for.

nearest_name(Name, Candidates, Nearest) :-
    atom_length(Name, Length),
    Length =< 100,
    findall(Distance-Candidate,
            ( member(Candidate, Candidates),
              edit_distance(Name, Candidate, Distance),
              Distance =< min(2, (Length + 1) // 3)
            ),
            Scored),
    min_member(_-Nearest, Scored).

edit_distance(From, To, Distance) :-
    maplist(lower_chars, [From, To], [Xs, Ys]),
    length(Ys, Length),
    numlist(0, Length, First),
    foldl(next_row(Ys), Xs, First, Row),
    last(Row, Distance).

lower_chars(Name, Chars) :-
    downcase_atom(Name, Lower),
    atom_chars(Lower, Chars).

next_row(Ys, X, [Corner|Above], [Left|Row]) :-
    Left is Corner + 1,
    cells(Ys, X, [Corner|Above], Left, Row).

cells([], _, _, _, []).
cells([Y|Ys], X, [Corner, Up|Above], Left, [Cell|Row]) :-
    (   X == Y
    ->  Cell = Corner
    ;   Cell is 1 + min(Corner, min(Up, Left))
    ),
    cells(Ys, X, [Up|Above], Cell, Row).

%!  error_text(+Error, -Text:string) is det.
%
%   Text is Prolog's own message for Error, on one line.

error_text(error(resource_error(_), _), "the memory limit was reached") :- !.
error_text(Error, Text) :-
    (   Error = error(Formal, _)
    ->  Bare = error(Formal, _)
    ;   Bare = Error
    ),
    phrase('$messages':translate_message(Bare), Lines),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    normalize_space(string(Text), Printed).

:- multifile prolog:message//1.

prolog:message(error(tacit_input(Location, Text), _)) -->
    prolog:message(tacit_input(Location, Text)).
prolog:message(tacit_input(nowhere, Text)) -->
    !,
    ['~w'-[Text]].
prolog:message(tacit_input(Location, Text)) -->
    ['~w: ~w'-[Location, Text]].

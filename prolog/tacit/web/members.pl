:- module(tacit_review_members,
          [ refuse/2,                   % +Format, +Arguments
            given/3,                    % +Key, +Body, -Value
            text_member/3,              % +Key, +Body, -Text
            id_member/3,                % +Key, +Body, -Id
            number_member/3,            % +Key, +Body, -Number
            request_member/2,           % +Body, -Parts
            typed_name/2,               % +Text, -Name
            refusing/1                  % :Check
          ]).
:- autoload(library(apply), [foldl/4]).
:- use_module('../language/diagnostics', [input_error/3, problem_text/3]).
:- use_module('../language/native', [text_name/2]).
:- use_module('../language/requests', [request_column/1]).

/** <module> Reading what the page sends

Whatever is missing or of the wrong type is an input error.
*/

%!  refuse(+Format, +Arguments) is det.

refuse(Format, Arguments) :-
    input_error(nowhere, Format, Arguments).

%!  refusing(:Check) is det.
%
%   What Check would object to in a file is refused on the page.

:- meta_predicate refusing(0).

refusing(Check) :-
    catch(Check, tacit_problem(_, Message, Hint),
          ( problem_text(Message, Hint, Text), refuse("~w", [Text]) )).

%!  given(+Key, +Body, -Value) is semidet.
%
%   Body is an object whose member Key is not `null`.

given(Key, Body, Value) :-
    is_dict(Body),
    get_dict(Key, Body, Found),
    Found \== null,
    Value = Found.

%!  text_member(+Key, +Body, -Text:string) is det.
%!  id_member(+Key, +Body, -Id:atom) is det.
%!  number_member(+Key, +Body, -Number:positive_integer) is det.

text_member(Key, Body, Text) :-
    (   given(Key, Body, Text),
        string(Text)
    ->  true
    ;   refuse("the request must give its ~w as text", [Key])
    ).

id_member(Key, Body, Id) :-
    text_member(Key, Body, Text),
    atom_string(Id, Text).

number_member(Key, Body, Number) :-
    (   given(Key, Body, Value),
        (   string(Value) -> number_string(Number, Value) ; Number = Value ),
        integer(Number),
        between(1, 1_000_000_000, Number)
    ->  true
    ;   refuse("the request must give its ~w as a whole number", [Key])
    ).

%!  request_member(+Body, -Parts:list) is det.

request_member(Body, Parts) :-
    (   given(request, Body, Fields),
        is_dict(Fields),
        dict_pairs(Fields, _, [First|Others])
    ->  foldl(request_part(Fields), [First|Others], Parts, [])
    ;   refuse("say what is asked", [])
    ).

request_part(Fields, Key-Value) -->
    (   { request_column(Key) }
    ->  { text_member(Key, Fields, Text), Part =.. [Key, Text] },
        [Part]
    ;   { Key == attributes, is_dict(Value) }
    ->  { findall(attribute(Name, Text),
                  ( get_dict(Member, Value, _), text_member(Member, Value, Text), format(atom(Name), "~w", [Member]) ),
                  Parts)
        },
        Parts
    ;   { refuse("a request has no ~w", [Key]) }
    ).

%!  typed_name(+Text, -Name) is det.
%
%   Name is what Text would be in a table.

typed_name(Text, Name) :-
    (   string(Text),
        split_string(Text, "", " \t\r\n", [Trimmed]),
        string_length(Trimmed, Length),
        between(1, 200, Length)
    ->  text_name(Trimmed, Name)
    ;   refuse("a name has from 1 to 200 characters", [])
    ).

:- module(tacit_export_source,
          [ quoted/3,                   % +Escape, +Text, -Literal
            print_comment/2,            % +Marker, +Paragraph
            template/2                  % ?File, ?Text
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(readutil), [read_file_to_string/3]).
:- use_module('../language/layout', [comment_text/2]).

/** <module> Writing source code in which the user's text stays text
*/

%!  quoted(+Escape, +Text, -Literal:string) is det.
%
%   Literal is Text in double quotes. The format Escape writes a code that must not stand as it is.

quoted(Escape, Text, Literal) :-
    atom_codes(Text, Codes),
    foldl(escaped(Escape), Codes, Escaped, `"`),
    string_codes(Literal, [0'"|Escaped]).

escaped(Escape, Code, Codes, Tail) :-
    (   memberchk(Code, `"\\`)
    ->  Codes = [0'\\, Code|Tail]
    ;   invisible(Code)
    ->  format(string(Digits), "~|~`0t~16r~4+", [Code]),
        format(codes(Codes, Tail), Escape, [Digits])
    ;   Codes = [Code|Tail]
    ).

% Controls, line separators, changes of direction and the byte order mark.
invisible(Code) :-
    \+ between(0x20, 0x7E, Code),
    member(Low-High, [0-0x9F, 0x2028-0x202E, 0x2066-0x2069, 0xFEFF-0xFEFF]),
    between(Low, High, Code),
    !.

%!  print_comment(+Marker, +Paragraph) is det.

print_comment(Marker, Paragraph) :-
    string_codes(Paragraph, Codes),
    maplist(visible, Codes, Visible),
    string_codes(Plain, Visible),
    comment_text(Plain, Comment),
    split_string(Comment, "\n", "", Lines),
    forall(( member(Line, Lines), string_concat("%", Words, Line) ),
           format("~w~w~n", [Marker, Words])).

visible(Code, Shown) :-
    (   invisible(Code)
    ->  Shown = 0'\s
    ;   Shown = Code
    ).

%!  template(?File, ?Text:string) is nondet.
%
%   Text is that of a file beside this one, as it was when tacit was built.

term_expansion(template(File), template(File, Text)) :-
    prolog_load_context(directory, Folder),
    atomic_list_concat([Folder, File], /, Path),
    read_file_to_string(Path, Text, [encoding(utf8)]).

template('library.rego').
template('request.mjs').

:- module(tacit_review_contacts,
          [ file_contacts/3             % +File, -Contacts, -Warnings
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth1/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/native', [file_text/2, table_cells/3]).

/** <module> Reading an address book

It is a vCard file, or a table with a column of names and perhaps one of circles. Only names and
circles are read.
*/

%!  file_contacts(+File, -Contacts:list(pair), -Warnings:list) is det.
%
%   Contacts pair each name with its circles, as strings.

file_contacts(File, Contacts, Warnings) :-
    file_text(File, Text),
    (   sub_atom_icasechk(Text, _, 'begin:vcard')
    ->  card_contacts(Text, Found),
        Warnings = []
    ;   table_cells(File, [Headings|Rows], Warnings),
        table_contacts(File, Headings, Rows, Found)
    ),
    exclude(is_nameless, Found, Contacts),
    (   Contacts == []
    ->  input_error(File, "there is nobody's name in it", [])
    ;   true
    ).

is_nameless(""-_).

table_contacts(File, Headings, Rows, Contacts) :-
    maplist(heading_key, Headings, Keys),
    (   member(Wanted, [ [name], [fullname], [displayname], [who], [contact], [person], [subject],
                         [firstname, middlename, lastname], [givenname, familyname]
                       ]),
        columns(Keys, Wanted, [First|Others])
    ->  columns(Keys, [isa, circle, circles, group, groups, groupmembership, labels, category, categories],
                Groups),
        maplist(row_contact([First|Others], Groups), Rows, Contacts)
    ;   input_error(File, "its first row must have the heading `name`, and may have `circle`", [])
    ).

heading_key(Heading, Key) :-
    downcase_atom(Heading, Lower),
    split_string(Lower, " _-", "", Words),
    atomic_list_concat(Words, Key).

columns(Keys, Wanted, Columns) :-
    findall(Column, ( member(Key, Wanted), nth1(Column, Keys, Key) ), Columns).

% Google parts its labels with ` ::: `, and stars those that are not the owner's own.
row_contact(Names, Groups, Row, Name-Circles) :-
    findall(Cell, ( member(Column, Names), nth1(Column, Row, Cell) ), Parts),
    atomic_list_concat(Parts, ' ', Joined),
    normalize_space(string(Name), Joined),
    findall(Circle,
            ( member(Column, Groups),
              nth1(Column, Row, Cell),
              atomic_list_concat(Labels, ':::', Cell),
              member(Label, Labels),
              split_string(Label, ";|,\n", " ", Own),
              member(Circle, Own),
              is_circle(Circle)
            ),
            Circles).

is_circle(Text) :-
    \+ memberchk(Text, ["", "myContacts", "starred"]),
    \+ sub_string(Text, 0, _, _, "*").

card_contacts(Text, Contacts) :-
    foldl(replaced, ["\n "-"", "\n\t"-"", "=\n="-"="], Text, Unfolded),
    split_string(Unfolded, "\n", "\r", Lines),
    cards(Lines, ""-[], Contacts).

replaced(Old-New, Text, Changed) :-
    atomic_list_concat(Parts, Old, Text),
    atomic_list_concat(Parts, New, Changed).

cards([], _, []).
cards([Line|Lines], Name-Circles, Contacts) :-
    (   card_property(Line, Property, Values) -> true ; Property = none ),
    (   Property == end
    ->  Contacts = [Name-Circles|Rest],
        cards(Lines, ""-[], Rest)
    ;   Property == fn
    ->  atomic_list_concat(Values, ', ', Full),
        normalize_space(string(Named), Full),
        cards(Lines, Named-Circles, Contacts)
    ;   Property == categories
    ->  findall(Circle, ( member(Circle, Values), is_circle(Circle) ), Own),
        append(Circles, Own, More),
        cards(Lines, Name-More, Contacts)
    ;   cards(Lines, Name-Circles, Contacts)
    ).

% A line is `GROUP.PROPERTY;PARAMETERS:VALUE,VALUE`. Android spells what is not ASCII in hexadecimal.
card_property(Line, Property, Values) :-
    once(sub_string(Line, Before, 1, After, ":")),
    sub_string(Line, 0, Before, _, Head),
    downcase_atom(Head, Lower),
    atomic_list_concat([Grouped|Parameters], ;, Lower),
    atomic_list_concat(Path, '.', Grouped),
    append(_, [Property], Path),
    memberchk(Property, [end, fn, categories]),
    sub_string(Line, _, After, 0, Written),
    string_codes(Written, Codes),
    (   memberchk('encoding=quoted-printable', Parameters)
    ->  phrase(quoted_bytes(Bytes), Codes),
        string_bytes(Decoded, Bytes, utf8),
        string_codes(Decoded, Plain)
    ;   Plain = Codes
    ),
    phrase(card_values(Values), Plain).

quoted_bytes([Byte|Bytes]) -->
    `=`, [High, Low],
    { code_type(High, xdigit(Sixteens)), code_type(Low, xdigit(Units)) },
    !,
    { Byte is 16 * Sixteens + Units },
    quoted_bytes(Bytes).
quoted_bytes([Byte|Bytes]) --> [Byte], { Byte < 128 }, !, quoted_bytes(Bytes).
quoted_bytes([]) --> [].

card_values([Value|Values]) -->
    card_value(Codes),
    { string_codes(Text, Codes), normalize_space(string(Value), Text) },
    (   `,` -> card_values(Values) ; { Values = [] } ).

card_value([Code|Codes]) -->
    `\\`, [Escaped],
    !,
    { memberchk(Escaped, `nN`) -> Code = 32 ; Code = Escaped },
    card_value(Codes).
card_value([Code|Codes]) --> [Code], { Code \== 0', }, !, card_value(Codes).
card_value([]) --> [].

:- module(tacit_erasure,
          [ erase_name/1,               % +Name
            naming_clause/3             % +Name, -Location, -Clause
          ]).
:- autoload(library(apply), [exclude/3, foldl/4, maplist/3]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module('../language/native', [sql/3, text_name/2]).
:- use_module('../language/progress', [progress/2]).
:- use_module('../language/reader',
              [file_source/2, place_layout/4, place_location/2, source_terms/3, sublayouts/3]).
:- use_module('../language/rules', [clause_kind/2, clause_parts/3, rule_effect/2]).
:- use_module(folder, [knowledge_file/1, policy_file/1]).
:- use_module(source, [saved_terms/2]).

/** <module> Taking a person's name out of a policy's history

The name becomes `'(forgotten)'`, so an old version still loads, and takes that person for a stranger.
While the files in force name them, they are no stranger. Then a clause that is in force, or that may
hold them back, stays as it is, so that no undo lets them in.
*/

%!  naming_clause(+Name, -Location, -Clause) is nondet.
%
%   Clause is in the workspace's files, and has Name in it.

naming_clause(Name, Location, Clause) :-
    ( policy_file(File) ; knowledge_file(File) ),
    file_source(File, source(File, Text)),
    may_name(Name, Text),
    source_terms(source(File, Text), tacit_kb, Terms),
    member(Clause-Place, Terms),
    names(Name, Clause),
    place_location(Place, Location).

% However the name is spelt, it has its plain letters and digits, unless they are escaped.
may_name(Name, Text) :-
    (   sub_string(Text, _, _, _, "\\")
    ->  true
    ;   atom_codes(Name, Codes),
        exclude(is_plain, Codes, Separators),
        split_string(Name, Separators, "", Runs),
        forall(member(Run, Runs), sub_string(Text, _, _, _, Run))
    ).

is_plain(Code) :-
    Code < 128,
    code_type(Code, alnum).

names(Name, Term) :-
    sub_term(Leaf, Term),
    is_name(Name, Leaf),
    !.

is_name(Name, Leaf) :-
    ( atom(Leaf) ; number(Leaf) ; string(Leaf) ),
    text_name(Leaf, Name),
    !.

%!  erase_name(+Name) is det.
%
%   Erases it from the old versions and from every summary. Call it in a transaction.

erase_name(Name) :-
    findall(Clause, naming_clause(Name, _, Clause), InForce),
    sql('SELECT number FROM versions WHERE number < (SELECT max(number) FROM versions)', [], Old),
    forall(member([Number], Old), erase_from_version(Name, InForce, Number)),
    forall(member(Table, [versions, suggestions]), erase_from_summaries(Name, Table)).

erase_from_summaries(Name, Table) :-
    format(string(Select), "SELECT rowid, summary FROM ~w", [Table]),
    format(string(Update), "UPDATE ~w SET summary = ?2 WHERE rowid = ?1", [Table]),
    sql(Select, [], Rows),
    forall(( member([Row, Summary], Rows), without_word(Name, Summary, Erased), Erased \== Summary ),
           sql(Update, [Row, Erased], _)).

% A version that cannot be read is no policy, so it is all taken for words.
erase_from_version(Name, InForce, Number) :-
    progress("erasing the name from version ~D", [Number]),
    sql('SELECT text FROM versions WHERE number = ?', [Number], [[Text]]),
    may_name(Name, Text),
    !,
    catch(saved_terms(Text, Terms), error(tacit_input(_, _), _), Terms = []),
    foldl(clause_spans(Name, InForce), Terms, Spans-0, []-_),
    phrase(pieces(Spans, Name, Text, 0), Pieces),
    atomics_to_string(Pieces, Erased),
    (   Erased == Text
    ->  true
    ;   sql('UPDATE versions SET text = CAST(?2 AS BLOB) WHERE number = ?1', [Number, Erased], _)
    ).
erase_from_version(_, _, _).

% A span is `keep(From, To)` or `erase(From, To)`. What lies between spans is comments and punctuation.
clause_spans(Name, InForce, Clause-Place, Spans-Previous, Tail-End) :-
    Place = place(source(_, Text), _, _, Start, End),
    (   (   part(Text, Previous, End, Written), \+ may_name(Name, Written)
        ;   names(Name, Clause), must_stay(Name, InForce, Clause)
        )
    ->  Spans = [keep(Previous, End)|Tail]
    ;   place_layout(Place, Term, Layout, []),
        findall(Span, leaf_span(Name, Start, Term, Layout, Span), Spans, Tail)
    ).

must_stay(Name, InForce, Clause) :-
    InForce \== [],
    (   member(Other, InForce), Other =@= Clause
    ->  true
    ;   \+ only_grants(Name, Clause)
    ).

only_grants(Name, Clause) :-
    clause_kind(Clause, rule),
    \+ rule_effect(Clause, deny),
    clause_parts(Clause, _, Goals),
    forall(( member(Goal, Goals), names(Name, Goal) ), subsumes_term(member(_, _), Goal)).

leaf_span(Name, Start, Term, Layout, Span) :-
    (   \+ is_impersonal(Term),
        sublayouts(Term, Layout, [First|Others])
    ->  member(Part-Inner, [First|Others]),
        leaf_span(Name, Start, Part, Inner, Span)
    ;   maplist(offset(Start, Layout), [1, 2], [From, To]),
        (   is_name(Name, Term) -> Span = erase(From, To) ; Span = keep(From, To) )
    ).

% A person may be called as a place is, or by a number.
is_impersonal(Term) :-
    compound(Term),
    compound_name_arity(Term, Functor, Arity),
    memberchk(Functor/Arity, [cuboid/3, inside/2, time_zone/1, (<)/2, (=<)/2, (>)/2, (>=)/2]).

offset(Start, Layout, Position, Offset) :-
    arg(Position, Layout, Relative),
    Offset is Start + Relative.

pieces([], Name, Text, At) -->
    { sub_string(Text, At, _, 0, Rest), without_word(Name, Rest, Erased) },
    [Erased].
pieces([Span|Spans], Name, Text, At) -->
    { Span =.. [Fate, From, To],
      part(Text, At, From, Between),
      without_word(Name, Between, Erased),
      (   Fate == keep -> part(Text, From, To, Code) ; Code = "'(forgotten)'" )
    },
    [Erased, Code],
    pieces(Spans, Name, Text, To).

part(Text, From, To, Part) :-
    Length is To - From,
    sub_string(Text, From, Length, _, Part).

% A sentence may have the name with spaces for underscores, or across two lines of a comment.
without_word(Name, Text, Erased) :-
    atom_codes(Name, Word),
    string_codes(Text, Codes),
    phrase(words(Word, 0'\s, Kept), Codes),
    !,
    string_codes(Erased, Kept).

words(Word, Before, Kept) -->
    { \+ code_type(Before, csym) },
    word(Word),
    \+ ( [Next], { code_type(Next, csym) ; Next == 0'( } ),
    !,
    { string_codes("(forgotten)", Mark), append(Mark, Rest, Kept) },
    words(Word, 0'), Rest).
words(Word, _, [Code|Kept]) --> [Code], !, words(Word, Code, Kept).
words(_, _, []) --> [].

word([]) --> [].
word([Code|Codes]) -->
    (   { memberchk(Code, ` _`) }
    ->  ( ` ` ; `_` ; `\n% ` ; `\r\n% ` )
    ;   { memberchk(Code, `'"\\`) }
    ->  ( [Code] ; `\\`, [Code] )
    ;   [Code]
    ),
    word(Codes).

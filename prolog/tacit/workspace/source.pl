:- module(tacit_source,
          [ changed_text/3,             % +Text, +Changes, -Changed
            saved_terms/2,              % +Text, -Terms
            split_knowledge/3,          % +Source, -Policy, -Background
            text_clauses/2,             % +Text, -Clauses
            text_changes/3              % +Before, +After, -Changes
          ]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/3, maplist/4, partition/4]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../english/edits', [as_changed/2]).
:- use_module('../english/english', [rule_sentence/2]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/layout', [clause_text/2, comment_text/2]).
:- use_module('../language/native', [sql/3]).
:- use_module('../language/reader', [source_terms/3]).
:- use_module('../language/rules', [clause_kind/2, plain_clause/2, rule_cuboid/2, rule_effect/2]).
:- use_module(folder, [editable_rule/2, policy_file/1]).
:- use_module(patch, [code_clause/3, patched/3]).

/** <module> Editing the text of a policy

Only the clauses concerned are rewritten, and the sentences that tacit itself put above the rules that
they bear on. Every other character stays as its owner saved it.
*/

%!  changed_text(+Text:string, +Changes:list, -Changed:string) is det.
%
%   Text is that of the policy in force. Call it in the workspace.

changed_text(Text, Changes, Changed) :-
    (   sub_string(Text, _, _, _, "\r\n")
    ->  Newline = "\r\n"
    ;   Newline = "\n"
    ),
    findall(replace(Rule, Rule), reworded_rule(Changes, Rule), Reworded),
    findall(Change, ( member(Change, Changes), Change \= add(_) ), Edits, Reworded),
    located(Edits, Text, LastFirst),
    findall(Clause, member(add(Clause), Changes), Added),
    as_changed(Changes, ( foldl(change_text(Newline), LastFirst, Text, Edited),
                          appended(Added, Newline, Edited, Changed)
                        )).

% A sentence spells out the rule's places and hours.
reworded_rule(Changes, Rule) :-
    editable_rule(_, Rule),
    once(( member(replace(cuboid(Name, _, _), _), Changes), rule_cuboid(Rule, Name) )),
    \+ ( member(Change, Changes), change_clause(Change, before, Old), plain_clause(Old, Same), Same =@= Rule ).

% Pairs each edit with the span of the first such clause that no other edit has taken.
located([], _, []) :- !.
located(Edits, Text, LastFirst) :-
    text_clauses(Text, Clauses),
    findall(Key-Span, ( member(Clause-Span, Clauses), variant_sha1(Clause, Key) ), Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Spans),
    foldl(edit_span, Edits, Located, Spans, _),
    sort(1, @>=, Located, LastFirst).

edit_span(Edit, Span-Edit, Spans0, Spans) :-
    arg(1, Edit, Clause),
    plain_clause(Clause, Plain),
    variant_sha1(Plain, Key),
    (   get_assoc(Key, Spans0, [Span|Later])
    ->  put_assoc(Key, Spans0, Later, Spans)
    ;   policy_file(File),
        clause_text(Clause, Missing),
        input_error(File, "it does not hold this clause:~n    ~w", [Missing])
    ).

change_text(Newline, Span-delete(_), Text, Changed) :-
    !,
    around(Text, Span, Lead, Code, Trail),
    without_sentence(Lead, Before),
    inner_comments(Code, Comments),
    (   Comments == "",
        starts_line(Before),
        string_concat(Newline, Rest, Trail)
    ->  (   string_concat(Newline, After, Rest),
            ends_paragraph(Newline, Before)
        ->  true
        ;   After = Rest
        )
    ;   line_ends(Newline, Comments, Kept),
        string_concat(Kept, Trail, After)
    ),
    string_concat(Before, After, Changed).
change_text(Newline, Span-replace(_, New), Text, Changed) :-
    around(Text, Span, Lead, Code, After),
    without_sentence(Lead, Before),
    (   Before \== Lead
    ->  sentence_comment(Newline, New, Sentence)
    ;   Sentence = ""
    ),
    (   patched(Code, New, Written)
    ->  true
    ;   inner_comments(Code, Comments),
        clause_text(New, Fresh),
        string_concat(Comments, Fresh, Lines),
        line_ends(Newline, Lines, Written)
    ),
    atomics_to_string([Before, Sentence, Written, After], Changed).

around(Text, From-To, Before, Code, After) :-
    Length is To - From,
    sub_string(Text, 0, From, _, Before),
    sub_string(Text, From, Length, _, Code),
    sub_string(Text, To, _, 0, After).

%!  text_clauses(+Text:string, -Clauses:list(pair)) is det.
%
%   Clauses pairs each plain clause of a policy with its span, `From-To`.

text_clauses(Text, Clauses) :-
    findall(Clause-(From-To),
            ( clause_span(Text, From, To),
              Length is To - From,
              sub_string(Text, From, Length, _, Code),
              code_clause(Code, Clause, _)
            ),
            Clauses).

%!  text_changes(+Before:string, +After:string, -Changes:list) is det.
%
%   Changes make the one policy decide as the other does. An allow rule counts for less after one that
%   goes wrong, so any that must come later than a new one are written again.

text_changes(Before, After, Changes) :-
    maplist(stated_clauses, [Before, After], [OldAllows-Old, NewAllows-New]),
    in_order(OldAllows, NewAllows, Dropped, Appended),
    maplist(lacking, [Old, New], [New, Old], [Gone, Come]),
    findall(Change,
            (   member(Was, Gone),
                (   successor(Was, Come, Is) -> Change = replace(Was, Is) ; Change = delete(Was) )
            ;   member(Is, Come), \+ successor(Is, Gone, _), Change = add(Is)
            ;   member(Was, Dropped), Change = delete(Was)
            ;   member(Is, Appended), Change = add(Is)
            ),
            Changes).

stated_clauses(Text, Allows-Others) :-
    text_clauses(Text, Pairs),
    findall(Clause, ( member(Clause-_, Pairs), \+ is_declaration(Clause) ), Clauses),
    partition(is_allow_rule, Clauses, Allows, Others).

is_declaration(Clause) :-
    memberchk(Clause, [(:- _), (?- _), modeh(_, _), modeb(_, _)]).

is_allow_rule(Clause) :-
    rule_effect(Clause, allow).

% New is Old without the Dropped, and then the Appended.
in_order([], New, [], New).
in_order([Rule|Old], New, Dropped, Appended) :-
    (   New = [Same|Later], Same =@= Rule
    ->  in_order(Old, Later, Dropped, Appended)
    ;   Dropped = [Rule|Rest],
        in_order(Old, New, Rest, Appended)
    ).

lacking(These, Those, Lacking) :-
    maplist(variant_sha1, Those, Keys),
    findall(Key-true, member(Key, Keys), Pairs),
    sort(Pairs, Distinct),
    list_to_assoc(Distinct, Known),
    findall(Clause, ( member(Clause, These), variant_sha1(Clause, Key), \+ get_assoc(Key, Known, _) ), Lacking).

successor(Clause, Others, Next) :-
    member(Clause-Next, [ cuboid(Name, _, _)-cuboid(Name, _, _), time_zone(_)-time_zone(_),
                          policy_owner(_)-policy_owner(_)
                        ]),
    memberchk(Next, Others),
    !.

%!  saved_terms(+Text:string, -Terms:list(pair)) is det.
%
%   As source_terms/3, for a policy just as it was saved. Offsets must be those of Text, so a character
%   is replaced by just one other.

saved_terms(Text, Terms) :-
    policy_file(File),
    foldl(replaced, ["\r"-"\n", "\uFEFF"-" "], Text, Readable),
    source_terms(source(File, Readable), tacit_kb, Terms).

clause_span(Text, From, To) :-
    saved_terms(Text, Terms),
    member(_-place(_, _, _, From, End), Terms),
    (   Last is End - 1, sub_string(Text, Last, 1, _, ".")     % string_code/3 would copy Text.
    ->  To = End
    ;   To is End - 1
    ).

replaced(Old-New, Text, Changed) :-
    atomic_list_concat(Parts, Old, Text),
    atomic_list_concat(Parts, New, Joined),
    atom_string(Joined, Changed).

line_ends(Newline, Text, Converted) :-
    replaced("\n"-Newline, Text, Converted).

starts_line(Before) :-
    (   Before == ""
    ->  true
    ;   sub_string(Before, _, 1, 0, "\n")
    ).

ends_paragraph(Newline, Before) :-
    string_concat(Newline, Newline, Gap),
    sub_string(Before, _, _, 0, Gap).

% A line of comment is tacit's own if it first appeared in a version that tacit wrote. So it is known
% even after its wording or its cuboids have changed.
without_sentence(Lead, Before) :-
    (   last_line(Lead, 80, Line),
        sub_string(Line, 0, _, _, "% "),
        sql("SELECT event FROM versions WHERE instr(text, CAST(? AS BLOB)) ORDER BY number LIMIT 1",
            [Line], [[Event]]),
        memberchk(Event, ["accept", "edit"])
    ->  string_concat(Earlier, Line, Lead),
        without_sentence(Earlier, Before)
    ;   Before = Lead
    ).

% Text ends with the whole Line. Only as much of its end is split as need be.
last_line(Text, Reach, Line) :-
    (   sub_string(Text, _, Reach, 0, End) -> true ; string_concat("\n", Text, End) ),
    split_string(End, "\n", "", Lines),
    (   append([_|_], [Last, After], Lines)
    ->  After == "",
        string_concat(Last, "\n", Line)
    ;   string_length(Text, Length), Length >= Reach,
        Further is Reach * 2,
        last_line(Text, Further, Line)
    ).

sentence_comment(Newline, Clause, Comment) :-
    (   clause_kind(Clause, rule)
    ->  rule_sentence(Clause, Sentence),
        comment_text(Sentence, Lines),
        string_concat(Lines, "\n", Text),
        line_ends(Newline, Text, Comment)
    ;   Comment = ""
    ).

inner_comments(Code, Text) :-
    code_clause(Code, _, Comments),
    findall(Piece, ( member(Comment, Comments), member(Piece, [Comment, "\n"]) ), Pieces),
    atomics_to_string(Pieces, Text).

appended([], _, Text, Text) :- !.
appended(Clauses, Newline, Text, Longer) :-
    (   ( Text == "" ; ends_paragraph(Newline, Text) )
    ->  Gap = ""
    ;   starts_line(Text)
    ->  Gap = Newline
    ;   string_concat(Newline, Newline, Gap)
    ),
    maplist(added_text(Newline), Clauses, Texts),
    atomics_to_string([Text, Gap|Texts], Longer).

added_text(Newline, Clause, Text) :-
    sentence_comment(Newline, Clause, Comment),
    clause_text(Clause, Lines),
    line_ends(Newline, Lines, Code),
    atomics_to_string([Comment, Code, Newline], Text).

%!  split_knowledge(+Source, -Policy:string, -Background:string) is det.
%
%   Parts the rules, cuboids, time zone and owner of Source from the rest. A clause takes with it the
%   comments above it and beside it.

split_knowledge(Source, Policy, Background) :-
    Source = source(_, Text),
    source_terms(Source, tacit_kb, Terms),
    pieces(Terms, Text, 0, Pieces),
    maplist(side_text(Pieces), [policy, background], [Policy, Background]).

pieces([], _, _, []).
pieces([Term-place(_, _, _, _, To)|Terms], Text, From, [Side-Piece|Pieces]) :-
    (   clause_kind(Term, background)
    ->  Side = background
    ;   Side = policy
    ),
    (   Terms = [_-place(_, _, _, Next, _)|_]
    ->  Length is Next - To + 1,
        Stop is To - 1,
        sub_string(Text, Stop, Length, _, Between),
        (   sub_string(Between, Break, 1, _, "\n"),
            \+ ( sub_string(Between, Opening, _, _, "/*"), Opening < Break )
        ->  End is To + Break
        ;   End = To
        )
    ;   string_length(Text, End)
    ),
    Size is End - From,
    sub_string(Text, From, Size, _, Piece),
    pieces(Terms, Text, End, Pieces).

side_text(Pieces, Side, Text) :-
    findall(Piece, member(Side-Piece, Pieces), Own),
    atomics_to_string(Own, Joined),
    split_string(Joined, "", "\n ", [Trimmed]),
    (   Trimmed == ""
    ->  Text = ""
    ;   atomics_to_string(["\n", Trimmed, "\n"], Text)
    ).

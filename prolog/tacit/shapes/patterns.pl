:- module(tacit_patterns,
          [ matches/2,                  % +Name, +Pattern
            matches/3,                  % +Name, +Pattern, ?Values
            pattern_expressions/3       % +Pattern, -Exact, -Loose
          ]).
:- autoload(library(apply), [foldl/4, maplist/3, maplist/4, partition/4]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(error), [domain_error/2, must_be/2]).
:- autoload(library(lists), [append/2, append/3, member/2, same_length/2]).
:- autoload(library(ordsets), [ord_intersection/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../language/bitsets', [indexes_set/2]).
:- use_module('../language/names', [given_name/1]).
:- use_module('../language/native',
              [loose_pattern/2, pattern_candidates/3, pattern_match/3, pattern_pieces/2, text_name/2]).
:- use_module('../language/shapes', []).
:- use_module(cells, [representatives/4, shaped_cells/3]).
:- use_module(holes, [loose_tie/3, tied_names/5]).
:- use_module(overlaps, [overlap_text/3, pattern_overlaps/4]).

/** <module> Patterns of names

    matches(Path, '/api/orders/{number}')

The shape is `pattern(Pattern)`. No name matches the empty pattern, but it is in doubt for those that may
lead elsewhere, as every pattern is. They make the cell `doubtful`, and the others are `names(In, Out)`.
`holes.pl` is about what stands in the holes.
*/

%!  matches(+Name, +Pattern:atom) is semidet.
%!  matches(+Name, +Pattern:atom, ?Values:list) is semidet.
%
%   Values has the name in each hole of Pattern. A path that may lead elsewhere is in doubt, and so is a
%   name that matches only if it is spelt loosely.

matches(Name, Pattern) :-
    hole_texts(Name, Pattern, _).

matches(Name, Pattern, Values) :-
    hole_texts(Name, Pattern, Texts),
    maplist(text_name, Texts, Names),
    Values = Names.

hole_texts(Name, Pattern, Texts) :-
    given_name(Name),
    must_be(atom, Pattern),
    pattern_match(Pattern, Name, Outcome),
    (   Outcome = values(Texts)
    ->  true
    ;   Outcome = fault(_)
    ->  domain_error(pattern, Pattern)
    ;   throw(tacit_doubt)
    ).

tacit_shapes:shape_condition(tacit_patterns, matches(_, pattern)).
tacit_shapes:shape_condition(tacit_patterns, matches(_, _, _)).

tacit_shapes:shape_mistake(matches(Name, Pattern), Culprit, Message, Hint) :-
    tacit_shapes:shape_mistake(matches(Name, Pattern, _), Culprit, Message, Hint).
tacit_shapes:shape_mistake(matches(_, Pattern, _), Pattern, "a pattern is text", "put it in single quotes") :-
    nonvar(Pattern), \+ atom(Pattern).
tacit_shapes:shape_mistake(matches(_, Pattern, _), Pattern, "~w"-[Text], "") :-
    atom(Pattern),
    pattern_match(Pattern, '', fault(Text)).
tacit_shapes:shape_mistake(matches(_, Pattern, Values), Values,
                           "this needs a list with one item for each hole", "") :-
    atom(Pattern), nonvar(Values),
    pattern_pieces(Pattern, Pieces),
    findall(Hole, member(hole(Hole), Pieces), Holes),
    \+ same_length(Holes, Values).

tacit_shapes:shape_formula(matches(X, Pattern), X, F, shape(F, pattern(Pattern))) :-
    atom(Pattern),
    \+ pattern_match(Pattern, '', fault(_)).

may_lead_elsewhere(Name) :-
    pattern_match('', Name, unknown).

% For each of Names, the `Outcome-Pattern` of pattern_match/3 that do not fail.
outcomes(Patterns, Names, Lists) :-
    pattern_candidates(Patterns, Names, Candidates),
    compound_name_arguments(Table, patterns, Patterns),
    maplist(confirmed(Table), Names, Candidates, Lists).

confirmed(Table, Name, Positions, Outcomes) :-
    findall(Outcome-Pattern,
            ( member(Position, Positions), arg(Position, Table, Pattern), pattern_match(Pattern, Name, Outcome) ),
            Outcomes).

% Cells

tacit_shapes:shape_cells(Cuts, Individuals, Taken, Cells, Loose) :-
    setof(Pattern, F^member(shape(F, pattern(Pattern)), Cuts), Patterns),
    Most = 50_000,
    (   pattern_overlaps(Patterns, Most, Automaton, Pairs)
    ->  pairs_keys_values(Pairs, Overlaps, Ends),
        maplist(overlap_names(Automaton, Taken), Ends, Lists),
        representatives(Taken, Name, ( between(1, inf, N), atom_concat('../', N, Name) ), Doubtful),
        MostTied = 250_000,
        (   tied_names(Cuts, Lists, Taken, MostTied, Tied)
        ->  Untried = []
        ;   Tied = [],
            findall(Tie-fillings(MostTied), ( member(Tie, Cuts), Tie = tie(_, _, _) ), Untried)
        ),
        templates(Cuts, Individuals, Texts),
        append(Lists, Typical),
        append([Typical, Tied, Doubtful, Texts], Names),
        sorted_into_cells(Patterns, Names, Cells),
        findall(Cut-Reason, ( loose_cut(Cuts, Overlaps, Cut, Reason), \+ memberchk(Cut-_, Untried) ), Loose, Untried)
    ;   Cells = [],
        findall(Cut-overlaps(Most), ( member(Cut, Cuts), Cut = shape(_, pattern(_)) ), Loose)
    ).

overlap_names(Automaton, Taken, Ends, Names) :-
    trie_property(Taken, value_count(Count)),
    Enough is Count + 1000,
    representatives(Taken, Name,
                    ( limit(Enough, overlap_text(Automaton, Ends, Text)),
                      \+ may_lead_elsewhere(Text),
                      text_name(Text, Name)
                    ),
                    Names).

% These are among the known names, but are nobody's, so they join the representatives.
templates(Cuts, Individuals, Texts) :-
    findall(Text, ( member(shape(_, Shape), Cuts), tacit_shapes:shape_template(Shape, Text) ), Written),
    sort(Written, Templates),
    ord_intersection(Templates, Individuals, Texts).

tacit_shapes:shape_template(pattern(Pattern), Pattern) :-
    pattern_pieces(Pattern, Pieces),
    memberchk(hole(_), Pieces).

sorted_into_cells(Patterns, Names, Cells) :-
    partition(may_lead_elsewhere, Names, Doubtful, Plain),
    outcomes(Patterns, Plain, Lists),
    maplist(matched_shapes, Lists, Ins),
    pairs_keys_values(Pairs, Ins, Plain),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Filled),
    shaped_cells(names, Filled, Sure),
    append(Sure, [cell(doubtful, Doubtful)], Cells).

matched_shapes(Outcomes, Shapes) :-
    findall(pattern(Pattern), member(values(_)-Pattern, Outcomes), Shapes).

% No representative is sought that has both a pattern and a shape of another kind.
loose_cut(Cuts, _, shape(F, pattern(Pattern)), mixed) :-
    setof(Characters, Shape^( member(shape(F, Shape), Cuts), tacit_shapes:shape_characters(Shape, Characters) ),
          Alphabets),
    member(shape(F, pattern(Pattern)), Cuts),
    pattern_pieces(Pattern, Pieces),
    once(( member(Characters, Alphabets),
           forall(member(text(Text), Pieces), split_string(Text, "", Characters, [""]))
         )).
loose_cut(Cuts, Overlaps, Tie, tied) :-
    loose_tie(Cuts, Overlaps, Tie).

tacit_shapes:cell_shapes(names(In, Out), In, [pattern('')|Out]).
tacit_shapes:cell_shapes(doubtful, [might(pattern(''))], []).

% Sets of names

tacit_shapes:shape_index(Shapes, Numbered, patterns(Matches, Doubtful)) :-
    setof(Pattern, member(pattern(Pattern), Shapes), Patterns),
    partition(is_doubtful, Numbered, Wayward, Plain),
    pairs_values(Wayward, WaywardBits),
    indexes_set(WaywardBits, Doubtful),
    pairs_keys_values(Plain, Names, Bits),
    outcomes(Patterns, Names, Lists),
    pairs_keys_values(Found, Bits, Lists),
    findall(Pattern-Match,
            (   member(Bit-Outcomes, Found), member(Outcome-Pattern, Outcomes), functor(Outcome, How, _),
                Match = How-Bit
            ;   member(Pattern, [''|Patterns]), Match = none
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Matches).

is_doubtful(Name-_) :-
    may_lead_elsewhere(Name).

tacit_shapes:shape_sets(patterns(Matches, Doubtful), pattern(Pattern), Sure, Unsure) :-
    get_assoc(Pattern, Matches, Own),
    maplist(matched_set(Own), [values, nearly], [Sure, Nearly]),
    Unsure is Doubtful \/ Nearly.

matched_set(Matches, How, Set) :-
    findall(Bit, member(How-Bit, Matches), Bits),
    indexes_set(Bits, Set).

% Exports

tacit_shapes:rego_call(pattern(Pattern), Mode, _, Function, [Key]) :-
    memberchk(Mode-Function, [sure-matches, maybe-may_match]),
    atom_string(Pattern, Key).

tacit_shapes:cedar_test(pattern(Pattern), Mode, Member, "~w.contains(~w)"-[member(Member), Key]) :-
    member(Mode-Member, [sure-matches, maybe-nearly]),
    atom_string(Pattern, Key).

tacit_shapes:cedar_guard(matches, "(!(~w has matches) || !~w.matches.contains(0))").
tacit_shapes:cedar_guard(nearly, "(!(~w has nearly) || !~w.nearly.contains(0))").

%!  pattern_expressions(+Pattern, -Exact:string, -Loose:string) is det.
%
%   Regular expressions for the names that match, and for their loose spellings. RE2 and JavaScript read
%   them alike. A hole is a group.

pattern_expressions(Pattern, Exact, Loose) :-
    loose_pattern(Pattern, Looser),
    maplist(pattern_expression, [Pattern, Looser], [Exact, Loose]).

pattern_expression(Pattern, Expression) :-
    pattern_pieces(Pattern, Pieces),
    phrase(( "^", foldl(piece_expression, Pieces), "$" ), Codes),
    string_codes(Expression, Codes).

piece_expression(text(Text)) -->
    { atom_codes(Text, Codes) },
    foldl(literal_code, Codes).
piece_expression(hole(Hole)) -->
    "(", hole_expression(Hole), ")".

literal_code(Code) -->
    (   { memberchk(Code, `\\^$.*+?()[]{}|`) } -> "\\" ; [] ),
    [Code].

hole_expression('{date}') --> "\\d{8}|\\d{4}-\\d\\d-\\d\\d".
hole_expression('{number}') --> "\\d+".
hole_expression('{uuid}') --> "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}".
hole_expression('{hex}') --> "[0-9a-fA-F]+".
hole_expression('{name}') --> "[^/]+".
hole_expression(**) --> "[\\s\\S]+".

:- module(tacit_overlaps,
          [ pattern_overlaps/4,         % +Patterns, +Most, -Automaton, -Overlaps
            overlap_text/3              % +Automaton, +Ends, -Text
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../language/native', [pattern_states/3]).

/** <module> Which patterns can match the same name

The patterns run side by side, as one deterministic automaton. Its states say which sets of them, or
*overlaps*, some name matches, and its paths spell such names. It only proposes names: matches/2 says
what they match.
*/

%!  pattern_overlaps(+Patterns:ordset, +Most, -Automaton, -Overlaps:list(pair)) is semidet.
%
%   Overlaps pair each overlap with the states at which it is matched. Fails if overlaps add more than
%   Most states.

pattern_overlaps(Patterns, Most, Automaton, Overlaps) :-
    pattern_states(Patterns, Most, States),
    compound_name_arguments(Automaton, states, States),
    compound_name_arguments(Table, patterns, Patterns),
    findall(Overlap-State,
            ( arg(State, Automaton, state(_, Positions, _)), maplist(at(Table), Positions, Overlap) ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Overlaps).

at(Table, Position, Pattern) :-
    arg(Position, Table, Pattern).

%!  overlap_text(+Automaton, +Ends:list, -Text:atom) is nondet.
%
%   Texts that lead to one of the states Ends, the shortest first.

overlap_text(Automaton, Ends, Text) :-
    between(0, 40, Detour),
    member(State, Ends),
    arg(State, Automaton, state(Depth, _, _)),
    Length is Depth + Detour,
    Length > 0,
    path(Automaton, State, Length, [], Choices),
    maplist(member, Codes, Choices),
    atom_codes(Text, Codes).

path(_, 1, 0, Choices, Choices).
path(Automaton, State, Length, Later, Choices) :-
    arg(State, Automaton, state(_, _, Entries)),
    member(From-Characters, Entries),
    arg(From, Automaton, state(Depth, _, _)),
    Depth < Length,
    Shorter is Length - 1,
    string_codes(Characters, Codes),
    path(Automaton, From, Shorter, [Codes|Later], Choices).

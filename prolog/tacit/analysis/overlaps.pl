:- module(tacit_overlaps,
          [ pattern_automaton/2,        % +Patterns, -Automaton
            automaton_overlaps/2,       % +Automaton, -Overlaps
            overlap_text/3              % +Automaton, +Overlap, -Text
          ]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(assoc), [assoc_to_keys/2, get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../language/native', [pattern_pieces/2]).

/** <module> Which patterns can match the same name

The patterns run side by side, as one deterministic automaton. Its states say which sets of them, or
*overlaps*, some name matches, and its paths spell such names. It only proposes names: matches/2 says
what they match.

A state is the ordered set of `Pattern-Steps` that are still to be taken. A step is a character's
code, a class of them, or `more(Class)` for any number.
*/

%!  pattern_automaton(+Patterns:ordset, -Automaton) is semidet.
%
%   Fails if it would have more than 50,000 states.

pattern_automaton(Patterns, automaton(Entries, Ends)) :-
    findall(Pattern-Steps,
            ( member(Pattern, Patterns), pattern_pieces(Pattern, Pieces), foldl(steps, Pieces, Steps, []) ),
            Threads),
    sort(Threads, Start),
    trie_new(Numbers),
    number_state(Numbers, Start, 0, 1, _, _),
    explored([node(0, 0, Start)|Tail], Tail, Numbers, 1, Edges, Found),
    maplist(grouped, [Edges, Found], [Entries, Ends]).

steps(text(Text), Steps, Tail) :-
    atom_codes(Text, Codes),
    append(Codes, Tail, Steps).
steps(hole(Hole), Steps, Tail) :-
    (   memberchk(Hole-Class, ['{number}'-digit, '{hex}'-hex, '{name}'-name, (**)-any])
    ->  Steps = [Class, more(Class)|Tail]
    ;   shape(Hole, Shape),
        foldl(shape_step, Shape, Steps, Tail)
    ).

shape('{date}', `####-##-##`).
shape('{date}', `########`).
shape('{uuid}', `xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx`).

shape_step(0'#) --> [digit].
shape_step(0'x) --> [hex].
shape_step(0'-) --> `-`.

grouped(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Assoc).

% Breadth first, so that a node's depth is its distance from the start.
explored(Queue, Tail, _, _, [], []) :-
    Queue == Tail,
    !.
explored([node(Number, Depth, State)|Queue], Tail0, Numbers, Count0, Edges,
         [Overlap-(Number-Depth)|Ends]) :-
    Count0 =< 50_000,
    findall(Pattern, ( member(Pattern-Steps, State), memberchk(Steps, [[], [more(_)]]) ), Matched),
    sort(Matched, Overlap),
    moves(State, Moves),
    foldl(followed(Numbers, Number, Depth), Moves, Count0-Tail0-Edges, Count-Tail-Later),
    explored(Queue, Tail, Numbers, Count, Later, Ends).

followed(Numbers, From, Depth, State-Codes, Count0-Queue-[To-edge(From, Depth, Codes)|Edges],
         Count-Tail-Edges) :-
    number_state(Numbers, State, Count0, Count, To, IsNew),
    (   IsNew == true
    ->  Deeper is Depth + 1,
        Queue = [node(To, Deeper, State)|Tail]
    ;   Queue = Tail
    ).

number_state(Numbers, State, Count0, Count, Number, IsNew) :-
    variant_sha1(State, Key),
    (   trie_lookup(Numbers, Key, Number)
    ->  Count-IsNew = Count0-false
    ;   trie_insert(Numbers, Key, Count0),
        Number-IsNew = Count0-true,
        Count is Count0 + 1
    ).

% Each next state, with characters that lead to it. A few letters stand for all that no pattern names.
moves(State, Moves) :-
    findall(Step-(Pattern-Rest), ( member(Pattern-Steps, State), first_step(Steps, Step, Rest) ), Taken),
    findall(Code, ( member(Code-_, Taken), integer(Code) ), Found),
    sort(Found, Named),
    findall(Code, limit(5, ( other_letter(Code), \+ memberchk(Code, Named) )), Others),
    (   member(Class-_, Taken), atom(Class)
    ->  Classed = `1234567890abcdefABCDEF/`
    ;   Classed = []
    ),
    findall(Next-Code,
            ( (   member(Code, Others)
              ;   member(Code, Classed)
              ;   member(Code, Named), \+ memberchk(Code, Classed)
              ),
              findall(Thread, ( member(Step-Thread, Taken), takes(Step, Code) ), Threads),
              sort(Threads, Next)
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Moves).

first_step([Step|Steps], Taken, Rest) :-
    (   Step = more(Class)
    ->  (   Taken-Rest = Class-[Step|Steps]
        ;   first_step(Steps, Taken, Rest)
        )
    ;   Taken-Rest = Step-Steps
    ).

other_letter(Code) :-
    (   member(Code, `xyzwvutsrq`)
    ;   between(0x4E00, 0x9FA5, Code)
    ).

takes(Code, Code).
takes(digit, Code) :- between(0'0, 0'9, Code).
takes(hex, Code) :- memberchk(Code, `0123456789abcdefABCDEF`).
takes(name, Code) :- Code \== 0'/.
takes(any, _).

%!  automaton_overlaps(+Automaton, -Overlaps:list(ordset)) is det.

automaton_overlaps(automaton(_, Ends), Overlaps) :-
    assoc_to_keys(Ends, Overlaps).

%!  overlap_text(+Automaton, +Overlap:ordset, -Text:atom) is nondet.
%
%   Texts that just these patterns match, the shortest first.

overlap_text(automaton(Entries, Ends), Overlap, Text) :-
    get_assoc(Overlap, Ends, States),
    between(0, 40, Detour),
    member(State-Depth, States),
    Length is Depth + Detour,
    Length > 0,
    path(Entries, State, Length, [], Choices),
    maplist(member, Codes, Choices),
    atom_codes(Text, Codes).

path(_, 0, 0, Choices, Choices).
path(Entries, State, Length, Later, Choices) :-
    get_assoc(State, Entries, Edges),
    member(edge(From, Depth, Codes), Edges),
    Depth < Length,
    Shorter is Length - 1,
    path(Entries, From, Shorter, [Codes|Later], Choices).

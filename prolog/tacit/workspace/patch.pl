:- module(tacit_patch,
          [ code_clause/3,              % +Code, -Clause, -Comments
            patched/3                   % +Code, +New, -Patched
          ]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/3]).
:- autoload(library(lists), [member/2, reverse/2]).
:- autoload(library(pairs), [pairs_values/2]).
:- use_module('../language/layout', [clock_text/2, goal_text/3]).
:- use_module('../language/names', [place_clause/4]).
:- use_module('../language/native', [plain_text/2]).
:- use_module('../language/reader', [place_layout/4, sublayouts/3]).
:- use_module('../language/rules', [body_goals/2, plain_clause/2]).

/** <module> Changing a clause by retyping as little of it as will do

    ?- patched("cuboid(gym,  anywhere,  weekly([sat], 09:00, 11:00)).",
               cuboid(gym, anywhere, weekly([sat], 9:0, 12:30)), Patched).
    Patched = "cuboid(gym,  anywhere,  weekly([sat], 09:00, 12:30))."
*/

%!  code_clause(+Code:string, -Clause, -Comments:list(string)) is det.
%
%   Code, which has these Comments within it, is what the loader reads as the plain Clause.

code_clause(Code, Clause, Comments) :-
    plain_text(Code, Plain),
    code_place(Plain, Place),
    place_clause(Place, Read, _, _),
    plain_clause(Read, Clause),
    place_layout(Place, _, _, [comments(Placed)]),
    pairs_values(Placed, Comments).

code_place(Code, place(source(clause, Code), tacit_kb, 1, 0, Length)) :-
    string_length(Code, Length).

%!  patched(+Code:string, +New, -Patched:string) is semidet.
%
%   Patched reads as New, and keeps Code's comments, variable names and the layout of all that they
%   share. Fails if the two are too unlike for that.

patched(Code, New, Patched) :-
    plain_clause(New, Wanted),
    copy_term(Wanted, Aligned),
    code_place(Code, Place),
    place_layout(Place, Old, Layout, [variable_names(Names)]),
    term_variables(Old, Variables),
    share_variables(Variables, Old, Aligned),
    phrase(differences(Names, Old-Layout, Aligned), Patches),
    reverse(Patches, Backwards),
    foldl(apply_patch, Backwards, Code, Patched),
    catch(code_clause(Patched, Result, Comments), error(_, _), fail),
    Result =@= Wanted,
    code_clause(Code, _, Comments),
    \+ gains_singleton(Code, Patched).

% Each variable of New becomes the variable of Old in whose place it first stands.
share_variables(Own, Old, New) :-
    (   var(Old), var(New),
        \+ ( member(Variable, Own), Variable == New )
    ->  New = Old
    ;   same_shape(Old, New, Olds, News)
    ->  maplist(share_variables(Own), Olds, News)
    ;   true
    ).

same_shape(Old, New, Olds, News) :-
    compound(Old), compound(New),
    compound_name_arguments(Old, Name, Olds),
    compound_name_arguments(New, Name, News),
    compound_name_arity(Old, _, Arity),
    compound_name_arity(New, _, Arity).

differences(_, Old-_, New) -->
    { Old == New },
    !.
differences(Names, Old-parentheses_term_position(_, _, Layout), New) -->
    !,
    differences(Names, Old-Layout, New).
differences(Names, Old-Layout, New) -->
    { \+ is_list(Old),
      \+ subsumes_term(_:_, Old),
      same_shape(Old, New, _, News),
      sublayouts(Old, Layout, Pairs)
    },
    !,
    foldl(differences(Names), Pairs, News).
differences(Names, _-Layout, New) -->
    { arg(1, Layout, From),
      arg(2, Layout, To),
      part_text(Names, New, Text)
    },
    [patch(From, To, Text)].

part_text(_, Term, Text) :-
    ground(Term),
    clock_text(Term, Text),
    !.
part_text(Names, Term, Text) :-
    \+ subsumes_term((_ :- _), Term),
    body_goals(Term, Goals),
    maplist(goal_text(Names), Goals, Texts),
    atomic_list_concat(Texts, ', ', Text).

apply_patch(patch(From, To, Text), Code, Patched) :-
    sub_string(Code, 0, From, _, Before),
    sub_string(Code, To, _, 0, After),
    atomics_to_string([Before, Text, After], Patched).

gains_singleton(Code, Patched) :-
    maplist(singletons, [Code, Patched], [Before, After]),
    member(Name=_, After),
    \+ memberchk(Name=_, Before).

singletons(Code, Singletons) :-
    code_place(Code, Place),
    place_layout(Place, _, _, [singletons(Singletons)]).

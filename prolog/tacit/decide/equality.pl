:- module(tacit_equality,
          [ unified/3,                  % ?Left, ?Right, -Truth
            both/3,                     % +Truth1, +Truth2, -Truth
            loosened/2,                 % +Goal, -Pattern
            respelt/2,                  % +Goal, -Pattern
            has_loose_name/1            % +Term
          ]).
:- autoload(library(apply), [foldl/5, maplist/3]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module('../knowledge/spellings', [alike/2, loose_names/2, twin/2]).

/** <module> Whether two names are the same, with three truth values

`spellings.pl` says which names are alike, and which are marked.
*/

%!  unified(?Left, ?Right, -Truth) is semidet.
%
%   Truth is `true` if they unify, and `unknown` if they only might. A variable keeps a name's mark.

unified(Left, Right, Truth) :-
    (   Left = Right
    ->  Truth = true
    ;   ( Left = '$name'(Kind, Name), Other = Right ; Right = '$name'(Kind, Name), Other = Left )
    ->  (   unified(Name, Other, Found)
        ->  Truth = Found
        ;   Kind == path,
            Truth = unknown
        )
    ;   compound(Left)
    ->  compound(Right),
        compound_name_arguments(Left, Name, Lefts),
        compound_name_arguments(Right, Name, Rights),
        foldl(also_unified, Lefts, Rights, true, Truth)
    ;   alike(Left, Right),
        Truth = unknown
    ).

also_unified(Left, Right, Truth0, Truth) :-
    unified(Left, Right, Found),
    both(Truth0, Found, Truth).

%!  both(+Truth1, +Truth2, -Truth) is det.

both(true, Truth, Truth).
both(unknown, _, unknown).

%!  loosened(+Goal, -Pattern) is det.
%!  respelt(+Goal, -Pattern) is multi.
%
%   Any head that is unified/3 with Goal unifies with Pattern, which shares its variables. respelt/2 is
%   for ground facts, and keeps the use of their index.

loosened(Goal, Pattern) :-
    Goal =.. [Name|Arguments],
    loose_names(Arguments, Loose),
    maplist(loosened_argument(Loose), Arguments, Patterns),
    Pattern =.. [Name|Patterns].

loosened_argument(Loose, Argument, Pattern) :-
    (   ( subsumes_term('$name'(_, _), Argument) ; atomic(Argument), memberchk(Argument, Loose) )
    ->  true
    ;   Pattern = Argument
    ).

respelt(Goal, Pattern) :-
    Goal =.. [Name|Arguments],
    maplist(respelt_argument, Arguments, Patterns),
    Pattern =.. [Name|Patterns].

respelt_argument(Argument, Pattern) :-
    (   subsumes_term('$name'(_, _), Argument)
    ->  Argument = '$name'(Kind, Name),
        (   Kind == path -> true ; respelt_argument(Name, Pattern) )
    ;   ( Pattern = Argument ; twin(Argument, Pattern) )
    ).

%!  has_loose_name(+Term) is semidet.
%
%   Some name in Term is marked, or has a twin.

has_loose_name(Term) :-
    sub_term(Part, Term),
    ( compound(Part), Part = '$name'(_, _) ; twin(Part, _) ),
    !.

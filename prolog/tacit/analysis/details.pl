:- module(tacit_details,
          [ details/4,                  % +Space, +Changes, +Grants, -Details
            set_subjects/3              % +Universe, +Set, -Subjects
          ]).
:- autoload(library(apply), [include/3, maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(ordsets), [ord_union/3]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../language/names', [subject_entries/2]).
:- use_module(cubes, [merged/2, place_test/1, solid/2, within_effort/2]).
:- use_module(space, [space_universe/2]).
:- use_module(summaries, [change/5, policy_words/4, summaries/3]).
:- use_module(universe, [named_set/3, set_names/3, without_classes/3]).

/** <module> What each person gains and loses, and by which rule

`diff` tells a difference by classes, for someone who reads policies. An owner wants to know what each
person will see, so here a rule that ties its subject to other fields is taken apart, person by person.
*/

%   A grant that falls into more parts than this is told as a whole.

most_parts(40).

%!  details(+Space, +Changes:list, +Grants:pair, -Details:pair) is det.
%
%   Grants are those of new_grants/4 that Changes give and withdraw. Details has two lists of changes, as
%   change/5 makes them, each with its `subjects` and its `clause`.

details(_, _, []-[], []-[]) :- !.
details(Space, Changes, Granted-Withdrawn, Gained-Lost) :-
    causes(deny-Granted, allow-Withdrawn, OldCauses),
    causes(allow-Granted, deny-Withdrawn, NewCauses),
    policy_words(Space, old, OldCauses, Old),
    supposing(Changes, policy_words(Space, new, NewCauses, New)),
    maplist(side_details(setting(Space, [], [Old, New])), [New-Granted, Old-Withdrawn], [Gained, Lost]).

causes(One, Other, Clauses) :-
    findall(Clause,
            ( member(Effect-Grants, [One, Other]), member(grant(cause(Effect, _, Clause), _, _), Grants) ),
            Clauses).

side_details(Setting, Granting-Grants, Details) :-
    Setting = setting(Space, _, _),
    space_universe(Space, Universe),
    findall(Detail,
            ( member(grant(Cause, Cubes, Others), Grants),
              part(Cubes, Part),
              within_effort(summaries(Part, Others, Summaries), true),
              member(Summary, Summaries),
              arg(1, Summary, [Set|_]),
              set_subjects(Universe, Set, Subjects),
              change(Setting, Granting, Cause, Summary, Change),
              arg(3, Cause, Clause),
              put_dict(_{subjects: Subjects, clause: Clause}, Change, Detail)
            ),
            Details).

part(Cubes, Part) :-
    most_parts(Most),
    TooMany is Most + 1,
    findall(Solid, limit(TooMany, ( member(Cube, Cubes), untied(Cube, Solid) )), Solids),
    (   member(Found, [Solids, Cubes]), length(Found, Count), Count =< Most
    ->  merged(Found, Parts),
        member(One, Parts),
        Part = [One]
    ;   Part = Cubes
    ).

untied(Cube, cube(Sets, Places)) :-
    arg(2, Cube, Links),
    include(place_test, Links, Places),
    solid(Cube, Sets).

%!  set_subjects(+Universe, +Set, -Subjects:ordset) is semidet.
%
%   Subjects are the individuals in Set, as subject_entries/2 gives them, with `'$anyone'` for strangers, or
%   else `'$nobody'` for a request that names none. Fails if there are none.

set_subjects(Universe, Set, Subjects) :-
    named_set(Universe, strangers, Strangers),
    without_classes(Universe, Set, Individuals),
    named_set(Universe, representatives, Standing),
    Known is Individuals /\ \ (Strangers \/ Standing \/ 1),
    set_names(Universe, Known, Names),
    (   Set /\ Strangers =\= 0
    ->  Others = ['$anyone']
    ;   getbit(Set, 0) =:= 1
    ->  Others = ['$nobody']
    ;   Others = []
    ),
    subject_entries(Names, Entries),
    ord_union(Others, Entries, Subjects),
    Subjects \== [].

:- module(tacit_ceiling,
          [ file_ceiling/4,             % +File, +Memberships, -Ceiling, -Warnings
            ceiling_effects/3,          % +Ceiling, +Requests, -Effects
            exceeding_clauses/3,        % +Ceiling, +Clauses, -Positions
            stays_within/2              % +Ceiling, +Changes
          ]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth1/3]).
:- use_module('../decide/decide', [requests_verdicts/2, verdict_effect/2]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../knowledge/loader', [with_sources/4]).
:- use_module('../knowledge/store', [policy_rule/4, remove_policy_rule/1, restoring_knowledge/1, trusted/0]).
:- use_module('../language/attribute_tables', [knowledge_source/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/documents', [lined_text/2]).
:- use_module('../language/native', [text_name/2]).
:- use_module(cubes, [overlaps/3, uncovered/3, with_effort/2]).
:- use_module(extents, [rule_extents/2]).
:- use_module(gains, [new_grants/4]).
:- use_module(space, [reloaded_space/2, space/2, vocabulary/2]).

/** <module> A policy that a change must stay within

A ceiling is a list of sources. It is read with the knowledge in force, in place of the policy. Whether
a change stays within it is settled over all possible requests, as `diff` would.
*/

:- meta_predicate under(+, -, 0), loading(+, -, 0), excesses(+, 1, -).

%!  file_ceiling(+File, +Memberships:list(pair), -Ceiling, -Warnings:list) is det.
%
%   Memberships are `User-Group`, as text. They are classes to the ceiling, and to nothing else.

file_ceiling(File, Memberships, [Source, source('the groups of the log', Text)], Warnings) :-
    atom_string(Name, File),
    knowledge_source(Name, Source, Notes),
    findall(1-is_a(User, Group),
            ( member(Who-Where, Memberships),
              maplist(text_name, [Who, Where], [User, Group]),
              \+ memberchk(Where-_, Memberships)
            ),
            Edges),
    lined_text(Edges, Text),
    under([Source], Others, true),
    append(Notes, Others, Warnings).

under(Ceiling, Warnings, Goal) :-
    restoring_knowledge(( forall(policy_rule(Id, _, _, _), remove_policy_rule(Id)),
                          loading(Ceiling, Warnings, Goal)
                        )).

loading(Sources, Warnings, Goal) :-
    (   trusted -> Trust = true ; Trust = false ),
    with_sources(Sources, Trust, Warnings, Goal).

%!  ceiling_effects(+Ceiling, +Requests:list, -Effects:list) is det.

ceiling_effects(Ceiling, Requests, Effects) :-
    under(Ceiling, _, requests_verdicts(Requests, Verdicts)),
    maplist(verdict_effect, Verdicts, Effects).

%!  exceeding_clauses(+Ceiling, +Clauses:list, -Positions:ordset) is det.
%
%   Once all Clauses are added, those at Positions grant, or may grant, what the ceiling does not.

exceeding_clauses(Ceiling, Clauses, Positions) :-
    findall(Position-Clause, nth1(Position, Clauses, Clause), Lined),
    lined_text(Lined, Text),
    File = 'the learned rules',
    excesses(Ceiling, loading([source(File, Text)], _), Locations),
    findall(Position, member(File:Position, Locations), Positions).

%!  stays_within(+Ceiling, +Changes:list) is semidet.
%
%   The ceiling allows all that anyone would gain by Changes.

stays_within(Ceiling, Changes) :-
    excesses(Ceiling, supposing(Changes), []).

% `call(Changed, Goal)` calls Goal with the change made. A rule that is not exact may grant anything.
excesses(Ceiling, Changed, Locations) :-
    vocabulary([], OldWords),
    under(Ceiling, _, vocabulary([], TopWords)),
    call(Changed, tacit_ceiling:( vocabulary([], NewWords),
                                  space([OldWords, TopWords, NewWords], Space),
                                  rule_extents(Space, New)
                                )),
    maplist(reloaded_space, [Space, Space], [OldSpace, TopSpace]),
    rule_extents(OldSpace, Old),
    under(Ceiling, _, rule_extents(TopSpace, Top)),
    maplist(require_exact, Top),
    new_grants(Space, Old, New, Gains),
    new_grants(Space, Top, New, Beyond),
    findall(Location,
            (   member(grant(cause(_, Location, _), Cubes, Others), Gains),
                with_effort(Location, reaches(Cubes, Others, Beyond, Reaches)),
                Reaches == true
            ;   member(rule(allow, Location, Clause, _, Gap), New),
                Gap \== none,
                \+ ( member(rule(_, _, Same, _, _), Old), Same =@= Clause )
            ),
            Found),
    sort(Found, Locations).

reaches(Cubes, Others, Beyond, Reaches) :-
    (   member(grant(_, Higher, Covered), Beyond),
        overlaps(Cubes, Higher, Common),
        Common \== [],
        append(Covered, Others, Excluded),
        member(Cube, Common),
        uncovered(Cube, Excluded, _)
    ->  Reaches = true
    ;   Reaches = false
    ).

require_exact(rule(_, Location, _, _, Gap)) :-
    (   Gap =.. [_, Cause]
    ->  input_error(Location, "this rule cannot be part of a ceiling, because of ~w", [Cause])
    ;   true
    ).

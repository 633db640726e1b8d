:- module(tacit_grants,
          [ standing_grants/4,          % +System, +Fields, -Grants, -Losses
            standing_grants/5,          % +System, +Fields, -Grants, -Denials, -Losses
            possible_grants/3           % +Fields, -Grants, -Unchecked
          ]).
:- autoload(library(apply), [convlist/3, exclude/3, include/3, maplist/2, maplist/3]).
:- autoload(library(lists), [member/2, nth1/3, subtract/3]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(terms), [mapsubterms/3]).
:- use_module('../analysis/cubes',
              [inhabited/1, meet/3, merged/2, piece/3, place_test/1, solid/2, with_effort/2]).
:- use_module('../analysis/extents', [effect_cubes/3, rule_extents/2]).
:- use_module('../analysis/kinds', [kind_items/5, space_kinds/2]).
:- use_module('../analysis/neighbours', [cubes_index/3, neighbours/3]).
:- use_module('../analysis/positions', [passes/2]).
:- use_module('../analysis/space',
              [ everything/2, field_axis/3, shape_set/4, space/2, space_cuts/2, space_universe/2, vocabulary/2
              ]).
:- use_module('../analysis/universe', [named_set/3, names_set/3, set_names/3]).
:- use_module('../english/phrases', [abridged/3]).
:- use_module('../knowledge/store', [lookalike/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/progress', [progress/2]).

/** <module> A policy as lists of what is allowed

Kubernetes' roles and IAM's statements are lists of names, with no knowledge and no context. What they
may grant is what the policy allows to a request that gives only some fields: by the rules of doubt, it
is then allowed at any place and time, and with any other attributes. The deny rules are cut out beforehand.

A grant is `grant(Location, Reaches)`, with a reach for each field. It allows every combination of
their values. A reach is `reach(Given, Missing)`, where Missing is a boolean and Given is one of

  | `only(Names, Items)`    | those, and the strangers of the items of kind_items/5 |
  | `all_but(Names, Items)` | |

A loss is something that is allowed and not exported: `Location-unsaid(Format, Arguments)`, or
`Location-lacks(Reason, Value)`. `Location-because(Format, Arguments)` is a remark that loses nothing.
*/

%!  standing_grants(+System, +Fields:list, -Grants:list, -Losses:list) is det.
%!  standing_grants(+System, +Fields:list, -Grants:list, -Denials:list, -Losses:list) is det.
%
%   System, which the losses name, knows just these Fields of a request, such as `subject` or
%   `attribute(name)`. Denials have the form of grants, and say what the deny rules are about.

standing_grants(System, Fields, Grants, Losses) :-
    standing_grants(System, Fields, Grants, _, Losses).

standing_grants(System, Fields, Grants, Denials, Losses) :-
    vocabulary([], Vocabulary),
    space([Vocabulary], Space),
    rule_extents(Space, All),
    exclude(subsumes_term(rule(ask, _, _, _, _)), All, Whole),
    maplist(require_exact, Whole),
    maplist(sliced_rule(Space, Fields), Whole, Rules),
    rules_grants(Space, Fields, Rules, Grants),
    space_kinds(Space, Kinds),
    findall(Denial,
            ( member(rule(deny, Location, Clause, Cubes, _), Rules),
              cube_grant(Space, Kinds, Fields, Location-Clause, Cubes, Denial)
            ),
            Denials),
    findall(Loss, ( member(Rule, Whole), context_loss(System, Space, Fields, Rule, Loss) ), Losses).

%!  possible_grants(+Fields:list, -Grants:list, -Unchecked:list(pair)) is det.
%
%   Grants are of what the policy allows at some place and time, and with some other attributes.
%   Unchecked has `Location-Cause` for each rule that they do not follow exactly.

possible_grants(Fields, Grants, Unchecked) :-
    vocabulary([], Vocabulary),
    space([Vocabulary], Space),
    rule_extents(Space, Rules),
    rules_grants(Space, Fields, Rules, Grants),
    findall(Location-Cause,
            ( member(rule(Effect, Location, _, _, Gap), Rules), Effect \== ask, Gap =.. [_, Cause] ),
            Unchecked).

rules_grants(Space, Fields, Rules, Grants) :-
    effect_cubes(deny, Rules, AllDenied),
    cubes_index(Space, AllDenied, Index),
    space_kinds(Space, Kinds),
    findall(Grant,
            ( member(rule(allow, Location, Clause, Cubes, _), Rules),
              progress("listing the rights of the rule at ~w", [Location]),
              Cubes \== [],
              neighbours(Index, Cubes, Denied),
              with_effort(Location, solids(Cubes, Denied, Solids)),
              cube_grant(Space, Kinds, Fields, Location-Clause, Solids, Grant)
            ),
            Grants).

cube_grant(Space, Kinds, Fields, Location-Clause, Cubes, grant(Location, Reaches)) :-
    unwanted(Space, Clause, Unwanted),
    member(cube(Sets, _), Cubes),
    maplist(reach(Space, Kinds, Unwanted, Sets), Fields, Reaches).

require_exact(rule(_, Location, _, _, Gap)) :-
    (   Gap =.. [_, Cause]
    ->  input_error(Location, "cannot export this rule, because of ~w", [Cause])
    ;   true
    ).

sliced_rule(Space, Fields, rule(Effect, Location, Clause, Extent, Gap),
            rule(Effect, Location, Clause, Cubes, Gap)) :-
    everything(Space, cube(Domains, _)),
    findall(Set,
            ( nth1(Axis, Domains, Domain),
              field_axis(Space, Field, Axis),
              (   memberchk(Field, Fields) -> Set = Domain ; Set = 1 )
            ),
            Sets),
    convlist(sliced(cube(Sets, [])), Extent, Cubes).

sliced(Slice, cube(Sets, Links), Cube) :-
    include(place_test, Links, Places),
    maplist(passes('$unknown'(position)), Places),
    subtract(Links, Places, Joins),
    meet(Slice, cube(Sets, Joins), Cube),
    inhabited(Cube).

solids(Cubes, Denied, Solids) :-
    findall(cube(Sets, []), ( member(Cube, Cubes), piece(Cube, Denied, Piece), solid(Piece, Sets) ), Found),
    merged(Found, Solids).

% A class is a member of itself, but is nobody's name unless the rule uses it as one.
unwanted(Space, Clause, Unwanted) :-
    mapsubterms(without_class, Clause, Plain),
    findall(Name, ( sub_term(Name, Plain), atomic(Name) ), Written),
    findall(Name, lookalike(Name, _, _), Undecidable),
    space_universe(Space, Universe),
    maplist(names_set(Universe), [Written, Undecidable], [Used, Refused]),
    named_set(Universe, classes, Classes),
    Unwanted is Classes /\ \Used \/ Refused.

without_class(is_a(Member, _), Member).

% An attribute that no rule tests has no axis.
reach(Space, _, _, _, Field, reach(all_but([], []), true)) :-
    \+ field_axis(Space, Field, _),
    !.
% This pattern fits every plain stranger, and is better told as itself than by all that it does not fit.
reach(Space, _, Unwanted, Sets, Field, reach(only(Names, [pattern('{name}')]), false)) :-
    space_cuts(Space, Cuts),
    memberchk(shape(_, pattern('{name}')), Cuts),
    field_axis(Space, Field, Axis),
    everything(Space, cube(Domains, _)),
    maplist(nth1(Axis), [Domains, Sets], [All, Set]),
    shape_set(Space, sure, pattern('{name}'), Fitting),
    Set =:= Fitting /\ All,
    !,
    space_universe(Space, Universe),
    maplist(named_set(Universe), [strangers, representatives], [Plain, Standing]),
    Listed is Set /\ \ (Plain \/ Standing \/ Unwanted),
    set_names(Universe, Listed, Names).
reach(Space, Kinds, Unwanted, Sets, Field, reach(Given, Missing)) :-
    field_axis(Space, Field, Axis),
    everything(Space, cube(Domains, _)),
    maplist(nth1(Axis), [Domains, Sets], [All, Set]),
    space_universe(Space, Universe),
    maplist(named_set(Universe), [strangers, representatives], [Plain, Standing]),
    (   getbit(Set, 0) =:= 1 -> Missing = true ; Missing = false ),
    (   Set /\ Plain =:= Plain
    ->  Told is All /\ \ (Set \/ 1),
        Listed is Told /\ \Standing,
        Given = all_but(Names, Items)
    ;   Told is Set /\ \ (Plain \/ 1),
        Listed is Told /\ \ (Standing \/ Unwanted),
        Given = only(Names, Items)
    ),
    kind_items(Kinds, All, Told, Shaped, _),
    (   Set /\ Plain =\= 0, Given = only(_, _)
    ->  Items = [kind(some, names([], []))|Shaped]
    ;   Items = Shaped
    ),
    set_names(Universe, Listed, Names).

context_loss(System, Space, Fields, rule(Effect, Location, _, Extent, _),
             Location-unsaid(Format, [System, Text])) :-
    findall(Part, ( member(Cube, Extent), unseen_part(Space, Fields, Cube, Part) ), Found),
    sort(Found, Parts),
    Parts \== [],
    abridged(or, Parts, Text),
    memberchk(Effect-Format,
              [ allow-"~w is not told the ~w of a request, so what depends on that is left out",
                deny-"~w is not told the ~w of a request, so this rule denies wherever it might hold"
              ]).

unseen_part(Space, Fields, cube(Sets, Links), Part) :-
    everything(Space, cube(Domains, _)),
    field_axis(Space, Field, Axis),
    \+ memberchk(Field, Fields),
    maplist(nth1(Axis), [Domains, Sets], [Domain, Set]),
    (   Set \== Domain, ( Set \== 1 ; Field == time ; Field = attribute(_) )
    ;   member(Link, Links), arg(1, Link, pairs(F, G, _)), memberchk(Axis, [F, G])
    ),
    (   Field = attribute(Part) -> true ; Part = Field ).
unseen_part(_, _, cube(_, Links), place) :-
    member(Link, Links),
    place_test(Link).

:- module(tacit_review_exceptions,
          [ placed_denials/1,           % -Denials
            rule_exception/3,           % +Denials, +Rule, -Exception
            followed/4,                 % +Exception, +Unplaced, +Inside, -Deny
            rebuilt_rule/4              % +Unplaced, +Inside, +Outside, -Rule
          ]).
:- autoload(library(apply), [foldl/4, maplist/2]).
:- autoload(library(lists), [append/3, member/2, subset/2, subtract/3]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/rules', [parts_rule/5, placed_rule/3, rule_parts/5, rule_places/4]).

/** <module> The deny rules that carve an allow rule

An exception repeats the conditions of its allow rule, and adds some of its own. If the allow rule
were widened alone, the exception would lapse in all that was added. So it follows.
*/

%!  placed_denials(-Denials:list) is det.
%
%   The deny rules in force that test a cuboid, taken apart for rule_exception/3.

placed_denials(Denials) :-
    findall(denial(Deny, Its, Fields-Context-Goals),
            ( rule_in_force(deny, Deny),
              rule_places(Deny, Its, _, Own),
              Its \== [],
              rule_parts(Own, deny, Fields, Context, Goals)
            ),
            Denials).

%!  rule_exception(+Denials:list, +Rule, -Exception) is nondet.
%
%   Exception is `exception(Deny, Names, Repeated)`. Names is `same` if the rules differ only in their
%   places and times, or else `narrower`. Repeated are Rule's cuboids, if Deny tests them all.

rule_exception(Denials, Rule, exception(Deny, Names, Repeated)) :-
    rule_places(Rule, Inside, _, Unplaced),
    rule_parts(Unplaced, allow, Fields, Context, Goals),
    member(denial(Deny, Its, OwnFields-OwnContext-OwnGoals), Denials),
    (   subset(Inside, Its) -> Repeated = Inside ; Repeated = [] ),
    (   Fields-Context-Goals =@= OwnFields-OwnContext-OwnGoals
    ->  Names = same
    ;   Repeated \== [],
        \+ \+ ( numbervars(OwnFields-OwnContext-OwnGoals, 0, _),
                Fields-Context = OwnFields-OwnContext,
                maplist(among(OwnGoals), Goals)
              ),
        Names = narrower
    ).

among(Goals, Goal) :-
    member(Goal, Goals).

%!  followed(+Exception, +Unplaced, +Inside:list, -Deny) is det.
%
%   Deny is to the allow rule Unplaced, within the cuboids Inside, as Exception was to its own.

followed(exception(Old, Names, Repeated), Unplaced, Inside, Deny) :-
    rule_places(Old, Its, Outside, Own),
    (   Names == same
    ->  rule_parts(Unplaced, _, Fields, Context, Goals),
        parts_rule(deny, Fields, Context, Goals, Bare)
    ;   Bare = Own
    ),
    (   ( Repeated == [] ; Repeated == Inside )
    ->  Within = Its
    ;   append(Repeated, Inside, Shared),
        subtract(Its, Shared, Extra),
        append(Inside, Extra, Within)
    ),
    (   Bare-Within =@= Own-Its
    ->  Deny = Old
    ;   rebuilt_rule(Bare, Within, Outside, Deny)
    ).

%!  rebuilt_rule(+Unplaced, +Inside:list, +Outside:list, -Rule) is det.
%
%   The reverse of rule_places/4.

rebuilt_rule(Unplaced, Inside, Outside, Rule) :-
    placed_rule(Unplaced, Inside, Placed),
    rule_parts(Placed, Effect, Fields, Context, Goals),
    foldl(outside(Context), Outside, Tests, []),
    append(Goals, Tests, All),
    parts_rule(Effect, Fields, Context, All, Rule).

outside(Context, Name) -->
    [\+ inside(Context, Name)].

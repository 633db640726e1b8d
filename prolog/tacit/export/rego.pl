:- module(tacit_rego,
          [ rego_files/2                % +Plan, -Files
          ]).
:- autoload(library(apply), [foldl/5, maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- autoload(library(unicode), [unicode_nfd/2]).
:- use_module('../analysis/timeline', [zone_offset/3]).
:- use_module('../analysis/universe', [known_names/1]).
:- use_module('../language/json', [box_json/2, json_text/2, week_json/2]).
:- use_module('../language/regions', [window_week/2]).
:- use_module(source, [print_comment/2, quoted/3, template/2]).

/** <module> A plan as Rego and data, for Open Policy Agent
*/

%!  rego_files(+Plan:dict, -Files:list(pair)) is det.

rego_files(Plan, ['policy.rego'-Policy, 'library.rego'-Library, 'data.json'-Data]) :-
    with_output_to(string(Policy), print_policy(Plan)),
    template('library.rego', Library),
    facts_json(Plan, Facts),
    json_text(json([tacit=json([facts=Facts])]), Data).

print_policy(Plan) :-
    format("# Exported by tacit. Query data.tacit.allow, with an input that has any of subject, action,~n\c
            # target, resource, purpose, time, lat and lon.~n\c
            package tacit~n~nimport rego.v1~n~n\c
            default allow := false~n~ndefault granted := false~n~ndefault denied := false~n~n\c
            # Without its own data.json, a deny rule might not hold where it should.~n\c
            allow if {~n\tknowledge.digest == \"~w\"~n\tgranted~n\tnot denied~n}~n", [Plan.digest]),
    foldl(print_rule, Plan.rules, _, 1, _).

print_rule(rule(Effect, Comment, Condition), _, Number0, Number) :-
    memberchk(Effect-Head, [allow-granted, deny-denied]),
    nl,
    print_comment(#, Comment),
    print_definition(Head, Condition, Number0, Number).

% Rego has no `or`, so each becomes a numbered rule with several definitions.
print_definition(Head, Condition, Number0, Number) :-
    (   Condition = and(Items)
    ->  true
    ;   Items = [Condition]
    ),
    foldl(expression, Items, Lines, Number0-Choices, Number1-[]),
    (   Lines == []
    ->  format("~w if true~n", [Head])
    ;   atomic_list_concat(Lines, '\n\t', Body),
        format("~w if {~n\t~w~n}~n", [Head, Body])
    ),
    foldl(print_choice, Choices, _, Number1, Number).

print_choice(Head-Condition, _, Number0, Number) :-
    nl,
    print_definition(Head, Condition, Number0, Number).

expression(or([]), false, State, State) :-
    !.
expression(or(Conditions), Head, Number-Choices, Next-Tail) :-
    Next is Number + 1,
    atom_concat(either_, Number, Head),
    findall(Head-Condition, member(Condition, Conditions), Choices, Tail).
expression(holds(Test), Text, State, State) :-
    test_text(Test, Text).
expression(fails(Test), Text, State, State) :-
    test_text(Test, Positive),
    string_concat("not ", Positive, Text).

test_text(Test, Text) :-
    once(form(Test, Format, Arguments)),
    maplist(argument_text, Arguments, Texts),
    format(string(Text), Format, Texts).

form(among(F, [Name]), "~w == ~w", [F, Name]).
form(among(_, []), "false", []).
form(among(F, Names), "~w in {~w}", [F, Names]).
form(absent(F), "absent(~w)", [Name]) :- atom_string(F, Name).
form(class(sure, F, Class), "is_a(~w, ~w)", [F, Class]).
form(class(maybe, F, Class), "may_be_a(~w, ~w)", [F, Class]).
form(below(sure, F, G), "is_a(~w, ~w)", [F, G]).
form(below(maybe, F, G), "may_be_a(~w, ~w)", [F, G]).
form(same(sure, F, G), "same(~w, ~w)", [F, G]).
form(same(maybe, F, G), "may_be_same(~w, ~w)", [F, G]).
form(inside(sure, Cuboid), "inside(~w)", [Cuboid]).
form(inside(maybe, Cuboid), "may_be_inside(~w)", [Cuboid]).
form(listed(F, Label), "listed(~w, ~w)", [Label, F]).
form(meets(F-Left, G-Right), "meets(keys(~w, ~w), keys(~w, ~w))", [Left, F, Right, G]).
form(within(F-Left, G-Right), "within(keys(~w, ~w), keys(~w, ~w))", [Left, F, Right, G]).

argument_text(Argument, Text) :-
    (   string(Argument)
    ->  quoted("\\u~w", Argument, Text)
    ;   is_list(Argument)
    ->  maplist(argument_text, Argument, Texts),
        atomic_list_concat(Texts, ', ', Text)
    ;   atom_concat('request.', Argument, Text)
    ).

facts_json(Plan, json([ digest=Plan.digest, zone=Zone, offset=Offset, cuboids=json(Cuboids),
                        parents=json(Parents), sets=json(Sets), keys=json(Keys),
                        spellings=json(Spellings)
                      ])) :-
    zone_offset(Plan.zone, Zone, Offset),
    maplist(cuboid_member, Plan.cuboids, Cuboids),
    parents(Plan.edges, Parents),
    Tables = Plan.tables,
    findall(Label=json(Members),
            ( member(Label-set(Names), Tables), findall(Name=true, member(Name, Names), Members) ),
            Sets),
    findall(Label=json([rows=json(Rows), otherwise=Otherwise]),
            member(Label-keys(Rows, Otherwise), Tables),
            Keys),
    spellings(Spellings).

cuboid_member(cuboid(Name, Where, When), Name=json([box=Box, minutes=Minutes])) :-
    (   Where == anywhere
    ->  Box = anywhere
    ;   box_json(Where, Edges),
        Box = json(Edges)
    ),
    (   When == always
    ->  Minutes = always
    ;   window_week(When, Week),
        week_json(Week, Minutes)
    ).

% graph.reachable drops a class that has no key of its own.
parents(Edges, Parents) :-
    group_pairs_by_key(Edges, Members),
    findall(Class-[], member(_-Class, Edges), Classes),
    append(Members, Classes, All),
    sort(1, @<, All, Parents).

% Rego cannot compose accents, so each name that has any is also known with them apart.
spellings(Spellings) :-
    known_names(Names),
    findall(Apart=Composed,
            ( member(Name, Names),
              atom(Name),
              atom_codes(Name, Codes),
              \+ maplist(>(128), Codes),
              unicode_nfd(Name, Apart),
              Apart \== Name,
              atom_string(Name, Composed)
            ),
            Spellings).

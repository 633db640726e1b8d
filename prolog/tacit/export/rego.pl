:- module(tacit_rego,
          [ rego_files/3                % +Plan, +Paths, -Files
          ]).
:- autoload(library(apply), [convlist/3, foldl/4, foldl/5, maplist/3]).
:- autoload(library(lists), [append/3, member/2, nth1/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, transpose_pairs/2]).
:- use_module('../analysis/timeline', [zone_offset/3]).
:- use_module('../analysis/universe', [known_names/1]).
:- use_module('../language/json', [box_json/2, json_line/2, json_text/2, week_json/2]).
:- use_module('../language/native', [text_decomposed/2, unicode_tables/2]).
:- use_module('../language/regions', [window_week/2]).
:- use_module('../language/requests', [request_column/1]).
:- use_module('../language/shapes', [rego_call/5]).
:- use_module(plan, [plan_patterns/2]).
:- use_module(source, [print_comment/2, quoted/3, template/2]).

/** <module> A plan as Rego and data, for Open Policy Agent

The text is laid out as `opa fmt` would leave it.
*/

%!  rego_files(+Plan:dict, +Paths:list(pair), -Files:list(pair)) is det.
%
%   Paths say where some parts of a request are in a decision log, as `subject-'input.user.id'`.

rego_files(Plan, Paths, ['policy.rego'-Policy, 'library.rego'-Library, 'data.json'-Data]) :-
    with_output_to(string(Policy), print_policy(Plan, Paths)),
    template('library.rego', Library),
    facts_json(Plan, Facts),
    json_text(json([tacit=json([facts=Facts])]), Data).

print_policy(Plan, Paths) :-
    format("# Exported by tacit. Query data.tacit.allow.~n\c
            # regal ignore:directory-package-mismatch~npackage tacit~n~nimport rego.v1~n~n\c
            # Where the input has each part of a request.~ngiven := {~n"),
    forall(request_column(Part), print_part(Paths, Part)),
    format("}~n~n# METADATA~n# description: Some rule grants the request, and none might deny it.~n\c
            # entrypoint: true~ndefault allow := false~n~n\c
            # Without its own data.json, a deny rule might not hold where it should.~n\c
            allow if {~n\tis_object(input)~n\tknowledge.digest == \"~w\"~n\tgranted~n\tnot denied~n}~n",
           [Plan.digest]),
    foldl(print_rules(Plan.rules), [allow-granted, deny-denied], 1-Helpers, Number-[]),
    print_helpers(Helpers, Number).

% A log's timestamp is the time at which OPA was asked.
print_part(Paths, Part) :-
    (   memberchk(Part-Given, Paths) -> true ; Given = Part ),
    (   Given == ''
    ->  Value = null
    ;   Part-Given == time-timestamp
    ->  Value = 'time.format([time.now_ns(), "UTC"])'
    ;   ( atom_concat('input.', Path, Given) -> true ; Path = Given ),
        string_literal(Path, Literal),
        (   sub_atom(Path, _, _, _, '.') -> Format = "at(~w)" ; Format = "object.get(input, ~w, null)" ),
        format(string(Value), Format, [Literal])
    ),
    format("\t\"~w\": ~w,~n", [Part, Value]).

% The state is the number of the next helper, and an open list of those still to be defined.
print_rules(Rules, Effect-Head) -->
    { format("~ndefault ~w := false~n", [Head]),
      findall(Condition-(Place-Comment), nth1(Place, Rules, rule(Effect, Comment, Condition)), Pairs),
      keysort(Pairs, Sorted),
      group_pairs_by_key(Sorted, Groups),
      transpose_pairs(Groups, InOrder)
    },
    foldl(print_rule(Head), InOrder).

% Rules that ask just the same share a definition.
print_rule(Head, Comments-Condition) -->
    { nl, forall(member(_-Comment, Comments), print_comment(#, Comment)) },
    print_definition(Head, Condition).

print_definition(_, or([])) -->
    !,
    { format("# This can never hold.~n") }.
print_definition(Head, Condition) -->
    { Condition = and(Items) -> true ; Items = [Condition] },
    foldl(expression, Items, Lines),
    {   Lines == []
    ->  format("~w := true~n", [Head])
    ;   Lines = [Line], string_length(Line, Length), Length < 90
    ->  format("~w if ~w~n", [Head, Line])
    ;   atomic_list_concat(Lines, '\n\t', Body),
        format("~w if {~n\t~w~n}~n", [Head, Body])
    }.

print_helpers([], _).
print_helpers([Head-Helper|Helpers], Number0) :-
    print_helper(Helper, Head, Number0-Nested, Number-Helpers),
    print_helpers(Nested, Number).

% Rego has no `or`, so each is a rule with several definitions.
print_helper(or(Conditions), Head) -->
    foldl(print_choice(Head), Conditions).
print_helper(names(Names), Head) -->
    { maplist(string_literal, Names, Literals),
      atomic_list_concat(Literals, ',\n\t', Items),
      format("~n~w := {~n\t~w,~n}~n", [Head, Items])
    }.

print_choice(Head, Condition) -->
    { nl },
    print_definition(Head, Condition).

helper(Stem, Helper, Head, Number-[Head-Helper|Tail], Next-Tail) :-
    Next is Number + 1,
    format(string(Head), "~w_~d", [Stem, Number]).

expression(or(Conditions), Head) -->
    helper(either, or(Conditions), Head).
expression(holds(Test), Text) -->
    test_text(Test, Text).
expression(fails(Test), Text) -->
    (   { Test = among(F, [Name]) }
    ->  { formatted("~w != ~w", [F, Name], Text) }
    ;   test_text(Test, Positive),
        { string_concat("not ", Positive, Text) }
    ).

test_text(Test, Text) -->
    { once(form(Test, Format, Arguments)), formatted(Format, Arguments, Line) },
    (   { string_length(Line, Length), Length =< 100 }
    ->  { Text = Line }
    ;   { memberchk(Test-Among, [among(F, Names)-"~w in ~w", like(F, Names)-"likeness(~w) in ~w"]),
          Names = [_, _|_]
        }
    ->  helper(names, names(Names), Head),
        { formatted(Among, [F, code(Head)], Text) }
    ;   { arg(1, Test, _-_) }
    ->  { formatted("~w(~n\t\tkeys(tables.~w, ~w),~n\t\tkeys(tables.~w, ~w),~n\t)", Arguments, Text) }
    ;   { Text = Line }
    ).

form(among(F, [Name]), "~w == ~w", [F, Name]).
form(among(F, Names), "~w in {~w}", [F, Names]).
form(absent(attribute(Name)), "~w == \"\"", [attribute(Name)]).
form(absent(F), "absent(~w)", [Name]) :- atom_string(F, Name).
form(like(F, Likenesses), "likeness(~w) in {~w}", [F, Likenesses]).
form(class(F, Class), "is_a(~w, ~w)", [F, Class]).
form(below(F, G), "is_a(~w, ~w)", [F, G]).
form(same(sure, F, G), "same(~w, ~w)", [F, G]).
form(same(maybe, F, G), "may_be_same(~w, ~w)", [F, G]).
form(inside(sure, Cuboid), "inside(~w)", [Cuboid]).
form(inside(maybe, Cuboid), "may_be_inside(~w)", [Cuboid]).
form(dates(sure, From, To), "between_dates(~w, ~w)", [From, To]).
form(dates(maybe, From, To), "may_be_between_dates(~w, ~w)", [From, To]).
form(shape(Mode, F, Shape), "~w(~w)", [code(Function), [F|Constants]]) :-
    rego_call(Shape, Mode, F, Function, Constants).
form(hole(sure, F, Pattern, N, G), "same(hole(~w, ~w, ~w), ~w)", [F, Pattern, code(N), G]).
form(hole(maybe, F, Pattern, N, G), "may_fill(~w, ~w, ~w, ~w)", [F, Pattern, code(N), G]).
form(listed(F, Label), "sets.~w[row(~w)]", [code(Label), F]).
form(Join, "~w(keys(tables.~w, ~w), keys(tables.~w, ~w))", [code(Name), code(Left), F, code(Right), G]) :-
    Join =.. [Name, F-Left, G-Right].

formatted(Format, Arguments, Text) :-
    maplist(argument_text, Arguments, Texts),
    format(string(Text), Format, Texts).

argument_text(Argument, Text) :-
    (   string(Argument)
    ->  string_literal(Argument, Text)
    ;   is_list(Argument)
    ->  maplist(argument_text, Argument, Texts),
        atomic_list_concat(Texts, ', ', Text)
    ;   Argument = code(Code)
    ->  Text = Code
    ;   Argument = attribute(Name)
    ->  string_literal(Name, Literal),
        format(string(Text), "attribute(~w)", [Literal])
    ;   atom_concat('request.', Argument, Text)
    ).

string_literal(Text, Literal) :-
    quoted("\\u~w", Text, Literal).

facts_json(Plan, json([ digest=Plan.digest, zone=Zone, offset=Offset, cuboids=json(Cuboids),
                        parents=json(Parents), sets=json(Sets), keys=json(Keys), stand_ins=json(StandIns),
                        patterns=json(Patterns), spellings=json(Spellings), unicode=column(Unicode)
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
    findall(Likeness=json([row=Row, known=Names]), member(stand_in(Likeness, Row, Names), Plan.stand_ins),
            StandIns),
    plan_patterns(Plan, Expressions),
    maplist(pattern_member, Expressions, Patterns),
    known_names(Known),
    convlist(spelling, Known, Spellings),
    unicode_tables(Decompositions, Classes),
    json_line(json([decompositions=json(Decompositions), classes=json(Classes)]), Unicode).

pattern_member(Pattern-(Exact-Loose), Pattern=json([exact=Apart, loose=Loose])) :-
    text_decomposed(Exact, Apart).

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
spelling(Name, Apart=Composed) :-
    atom(Name),
    atom_string(Name, Composed),
    text_decomposed(Name, Apart),
    Apart \== Composed.

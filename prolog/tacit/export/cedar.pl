:- module(tacit_cedar,
          [ cedar_files/2               % +Plan, -Files
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../analysis/timeline', [zone_offset/3]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/json', [json_line/2]).
:- use_module('../language/regions', [box_edges/2, box_parts/2, week_spans/2, window_week/2]).
:- use_module('../language/requests', [field_position/2]).
:- use_module('../language/shapes', [cedar_guard/2, cedar_test/4]).
:- use_module(plan, [plan_patterns/2, plan_test/2]).
:- use_module(source, [print_comment/2, quoted/3, template/2]).

/** <module> A plan as Cedar policies and entities

A name is the entity `Name::"..."`, or `Action::"..."`. Classes are parents, and tables are
attributes. Cedar skips a policy that meets an error, so no `forbid` here can meet one in a request
that some `permit` survives.

An expression is text, or `and/1`, `or/1` or `not/1` over expressions.
*/

%!  cedar_files(+Plan:dict, -Files:list(pair)) is det.

cedar_files(Given, ['policy.cedar'-Policy, 'entities.json'-Entities, 'request.mjs'-Helper]) :-
    shifts(Given, Shifts),
    Plan = Given.put(shifts, Shifts),
    with_output_to(string(Policy), print_policies(Plan)),
    entities_text(Plan, Entities),
    template('request.mjs', Helper).

print_policies(Plan) :-
    format("// Exported by tacit. request.mjs builds the request that these policies expect:~n\c
            //   principal, resource              Name::\"...\", or Name::\"\" if left out~n\c
            //   action                           Action::\"...\", or Action::\"\" if left out~n\c
            //   context.target, context.purpose  Name::\"...\"; optional~n\c
            //   context.lat, context.lon         whole billionths of a degree; optional~n\c
            //   context.minute                   minutes since Monday 0:00 in ~w; optional~n\c
            //   context.date                     the day there, as in 20270131; optional~n\c
            //   context.attributes, .fields      a record for each that the Export entity reads:~n\c
            //     name                           Name::\"...\", or Name::\"\" if left out~n\c
            //     likeness                       its loose spelling, or \"\" if it may be any name~n\c
            //     floor, ceiling                 of a number, shifted by `places` digits; optional~n\c
            //     ip                             an address; optional~n\c
            //     matches                        its patterns, and {pattern, hole, name} for their~n\c
            //                                    holes; left out if the name may lead elsewhere~n\c
            //     nearly                         the same with those that it nearly matches, and with~n\c
            //                                    {pattern, hole, likeness}~n\c
            // A stranger with the likeness of a Likeness entity takes the attributes of its row.~n~n\c
            // Without its own entities, a forbid might not hold where it should.~n\c
            forbid (principal, action, resource)~n\c
            unless {~n  Export::\"~w\" has zone &&~n  \c
            principal is Name && action is Action && resource is Name~n};~n",
           [Plan.zone, Plan.digest]),
    findall(Guard, ( plan_test(Plan, deny-Test), guard(Test, Plan.cuboids, Guard) ), Found),
    sort(Found, Guards),
    forall(member(Rule, Plan.rules), print_rule(Plan, Guards, Rule)).

% What a permit must ask of the parts of the context that a forbid reads.
guard(Test, _, or([Absent, Typed])) :-
    test_field(Test, Field),
    memberchk(Field, [target, purpose]),
    format(string(Absent), "!(context has ~w)", [Field]),
    format(string(Typed), "context.~w is Name", [Field]).
guard(inside(_, Name), Cuboids, or([Absent, Range])) :-
    memberchk(cuboid(Name, Where, When), Cuboids),
    (   Where \== anywhere,
        member(Part-Low-High, [lat-(-90e9)-90e9, lon-(-180e9)-180e9])
    ;   When \== always,
        Part-Low-High = minute-0-10079
    ),
    format(string(Absent), "!(context has ~w)", [Part]),
    range(Part, Low, High, Range).

guard(dates(_, _, _), _, or(["!(context has date)", "0 <= context.date"])).
guard(Test, _, Guard) :-
    test_reading(Test, Field, Reading),
    (   memberchk(Reading-Format, [name-"~w.name is Name", likeness-"~w.likeness like \"*\""])
    ;   cedar_guard(Reading, Format)
    ),
    record(Field, Record),
    atomic_list_concat(Pieces, '~w', Format),
    atomic_list_concat(Pieces, Record, Guard).

test_field(Test, Field) :-
    arg(_, Test, Argument),
    ( Argument = Field-_ ; Argument = Field ),
    ( Field = attribute(_) ; atom(Field), field_position(Field, _) ).

% What request.mjs must work out from a field or an attribute.
test_reading(Test, attribute(Name), name) :-
    test_field(Test, attribute(Name)).
test_reading(shape(Mode, F, Shape), F, Member) :-
    cedar_test(Shape, Mode, Member, _).
test_reading(like(F, _), F, likeness).
test_reading(same(maybe, F, G), Field, likeness) :-
    member(Field, [F, G]).
test_reading(hole(Mode, F, Pattern, _, _), F, Member) :-
    cedar_test(pattern(Pattern), Mode, Member, _).
test_reading(hole(maybe, _, _, _, G), G, likeness).

record(Field, Text) :-
    (   Field = attribute(Name)
    ->  string_literal(Name, Key),
        format(string(Text), "context.attributes[~w]", [Key])
    ;   format(string(Text), "context.fields.~w", [Field])
    ).

% Cedar's numbers are whole, so a field's are shifted until all its limits are.
shifts(Plan, Shifts) :-
    findall(Field-Digits,
            ( plan_test(Plan, _-shape(Mode, Field, Shape)),
              cedar_test(Shape, Mode, _, _-Arguments),
              member(shifted(Limit), Arguments),
              once(( between(0, inf, Digits), Shifted is rationalize(Limit) * 10^Digits, integer(Shifted) ))
            ),
            Found),
    sort(0, @>, Found, Shifts).

places(Plan, Field, Places) :-
    (   memberchk(Field-Most, Plan.shifts) -> Places = Most ; Places = 0 ).

print_rule(Plan, Guards, rule(Effect, Comment, Condition)) :-
    nl,
    print_comment(//, Comment),
    memberchk(Effect-Verb, [allow-permit, deny-forbid]),
    format("~w (principal, action, resource)", [Verb]),
    expression(Plan, Condition, Expression),
    print_when(Expression),
    (   Effect == allow
    ->  print_when(and(Guards))
    ;   true
    ),
    format(";~n").

print_when(and([])) :-
    !.
print_when(Expression) :-
    (   Expression = and(Items)
    ->  maplist(text, Items, Lines)
    ;   maplist(text, [Expression], Lines)
    ),
    atomic_list_concat(Lines, ' &&\n  ', Body),
    format("~nwhen {~n  ~w~n}", [Body]).

text(and([]), true) :- !.
text(or([]), false) :- !.
text(not(Expression), Text) :-
    !,
    text(Expression, Inner),
    format(string(Text), "!(~w)", [Inner]).
text(Expression, Text) :-
    (   Expression =.. [Junction, Items]
    ->  memberchk(Junction-Operator, [and-' && ', or-' || ']),
        shallow(Junction, Items, Few),
        maplist(text, Few, Texts),
        atomic_list_concat(Texts, Operator, Joined),
        (   Few = [_]
        ->  Text = Joined
        ;   format(string(Text), "(~w)", [Joined])
        )
    ;   Text = Expression
    ).

% Cedar recurses once for each operator in a chain, and a long one overflows its stack.
shallow(Junction, Items, Few) :-
    length(Items, Count),
    (   Count > 16
    ->  Half is Count // 2,
        length(Front, Half),
        append(Front, Back, Items),
        findall(Group, ( member(Part, [Front, Back]), Group =.. [Junction, Part] ), Few)
    ;   Few = Items
    ).

expression(Plan, Condition, Expression) :-
    (   Condition = holds(Test)
    ->  once(test(Test, Plan, Expression))
    ;   Condition = fails(Test)
    ->  expression(Plan, holds(Test), Positive),
        Expression = not(Positive)
    ;   Condition =.. [Junction, Items],
        maplist(expression(Plan), Items, Expressions),
        Expression =.. [Junction, Expressions]
    ).

test(among(F, [Name]), _, Expression) :-
    entity(F, Name, Entity),
    about(F, Name \== "", "~w == ~w", [Entity], Expression).
test(among(F, Names), _, Expression) :-
    maplist(entity(F), Names, Entities),
    atomic_list_concat(Entities, ', ', List),
    field(F, Field),
    format(string(Expression), "[~w].contains(~w)", [List, Field]).
test(absent(F), Plan, Expression) :-
    left_out(Plan, F, Expression).
test(like(F, Likenesses), _, Expression) :-
    maplist(string_literal, Likenesses, Literals),
    atomic_list_concat(Literals, ', ', List),
    reading(F, likeness, _, Likeness),
    format(string(Expression), "[~w].contains(~w)", [List, Likeness]).
test(class(F, Class), _, Expression) :-
    entity(F, Class, Entity),
    about(F, true, "~w in ~w", [Entity], Expression).
test(same(sure, F, G), Plan, Expression) :-
    compared(Plan, F, ==, G, Expression).
test(same(maybe, F, G), Plan, or([Alike, First, Second])) :-
    reading(F, likeness, _, Left),
    reading(G, likeness, _, Right),
    format(string(Alike), "~w == ~w", [Left, Right]),
    test(like(F, [""]), Plan, First),
    test(like(G, [""]), Plan, Second).
test(below(F, G), Plan, Expression) :-
    compared(Plan, F, in, G, Expression).
test(dates(Mode, From, To), _, Expression) :-
    maplist(day_number, [From, To], [First, Last]),
    range(date, First, Last, Range),
    (   Mode == sure
    ->  Expression = and(["context has date", Range])
    ;   Expression = or(["!(context has date)", Range])
    ).
test(shape(Mode, F, Shape), Plan, Expression) :-
    cedar_test(Shape, Mode, Member, Test),
    derived(Plan, Mode, F, Member, Test, Expression).
test(hole(maybe, F, Pattern, N, G), Plan, or([Filled, and([Matched, Unsure])])) :-
    reading(G, likeness, _, Likeness),
    filled(Plan, hole(maybe, F, Pattern, N), likeness-Likeness, Filled),
    test(shape(maybe, F, pattern(Pattern)), Plan, Matched),
    test(like(G, [""]), Plan, Unsure).
test(hole(sure, F, Pattern, N, G), Plan, Expression) :-
    field(G, Name),
    filled(Plan, hole(sure, F, Pattern, N), name-Name, Expression).
test(listed(F, Label), _, Expression) :-
    string_literal(Label, Attribute),
    about(F, fail, "~w has ~w", [Attribute], Expression).
test(meets(Left, Right), Plan, Expression) :-
    maplist(keys(Plan), [Left, Right], Sets),
    format(string(Expression), "~w.containsAny(~w)", Sets).
test(within(Left, Right), Plan, Expression) :-
    maplist(keys(Plan), [Right, Left], Sets),
    format(string(Expression), "~w.containsAll(~w)", Sets).
test(inside(Mode, Name), Plan, and(Expressions)) :-
    memberchk(cuboid(Name, Where, When), Plan.cuboids),
    findall(Expression,
            ( ( in_box(Where, Given, Within) ; in_window(When, Given, Within) ),
              (   Mode == sure
              ->  member(Expression, [Given, Within])
              ;   Expression = or([not(Given), Within])
              )
            ),
            Expressions).

day_number(Date, Number) :-
    split_string(Date, "-", "", Parts),
    atomics_to_string(Parts, Digits),
    number_string(Number, Digits).

reading(Field, Member, Given, Value) :-
    record(Field, Record),
    format(string(Given), "~w has ~w", [Record, Member]),
    format(string(Value), "~w.~w", [Record, Member]).

% Member and Test are as cedar_test/4 gives them.
derived(Plan, Mode, Field, Member, Test, Expression) :-
    reading(Field, Member, Given, _),
    (   Test = Format-Arguments
    ->  maplist(argument_text(Plan, Field), Arguments, Texts),
        format(string(Passed), Format, Texts),
        (   Mode == sure -> Expression = and([Given, Passed]) ; Expression = or([not(Given), Passed]) )
    ;   Expression = Given
    ).

argument_text(Plan, Field, Argument, Text) :-
    (   Argument = code(Code)
    ->  Text = Code
    ;   Argument = member(Member)
    ->  reading(Field, Member, _, Text)
    ;   Argument = shifted(Limit)
    ->  places(Plan, Field, Places),
        Text is rationalize(Limit) * 10^Places,
        (   abs(Text) < 10^15
        ->  true
        ;   input_error(nowhere, "cannot export a comparison with ~w: Cedar's numbers are whole, and this \c
                                  one would need more than 15 digits", [Limit])
        )
    ;   string_literal(Argument, Text)
    ).

filled(Plan, hole(Mode, Field, Pattern, N), Key-Value, Expression) :-
    cedar_test(pattern(Pattern), Mode, Member, _),
    Test = "~w.contains({pattern: ~w, hole: ~w, ~w: ~w})"-[member(Member), Pattern, code(N), code(Key), code(Value)],
    derived(Plan, Mode, Field, Member, Test, Expression).

% A test of one field. One that NeedsField has a shorter form, where the field may be absent.
about(F, NeedsField, Format, Arguments, Expression) :-
    (   memberchk(F, [target, purpose]),
        call(NeedsField)
    ->  atomics_to_string(["context has ~w && context.", Format], Whole),
        format(string(Expression), Whole, [F, F|Arguments])
    ;   field(F, Field),
        format(string(Expression), Format, [Field|Arguments])
    ).

field(subject, principal) :- !.
field(action, action) :- !.
field(resource, resource) :- !.
field(attribute(Name), Text) :-
    !,
    reading(attribute(Name), name, _, Text).
field(Field, Text) :-
    format(string(Text), "(if context has ~w then context.~w else Name::\"\")", [Field, Field]).

field_type(Field, Type) :-
    (   Field == action
    ->  Type = 'Action'
    ;   Type = 'Name'
    ).

entity(Field, Name, Text) :-
    field_type(Field, Type),
    string_literal(Name, Literal),
    format(string(Text), "~w::~w", [Type, Literal]).

string_literal(Text, Literal) :-
    quoted("\\u{~w}", Text, Literal).

left_out(Plan, Field, Expression) :-
    expression(Plan, holds(among(Field, [""])), Expression).

compared(Plan, F, Operator, G, and([not(Missing), Comparison])) :-
    maplist(field, [F, G], [Left, Right]),
    format(string(Comparison), "~w ~w ~w", [Left, Operator, Right]),
    left_out(Plan, F, Missing).

keys(Plan, F-Label, Text) :-
    memberchk(Label-keys(_, Otherwise), Plan.tables),
    field(F, Field),
    maplist(string_literal, [Label|Otherwise], [Attribute|Literals]),
    atomic_list_concat(Literals, ', ', List),
    format(string(Text), "(if ~w has ~w then ~w[~w] else [~w])",
           [Field, Attribute, Field, Attribute, List]).

in_box(Box, "context has lat && context has lon", and([Lats, or(Lons)])) :-
    box_edges(Box, [South, West, North, East]),
    degree_range(lat, South, North, Lats),
    findall(Range,
            (   box_parts(Box, Parts), member(box(_, From, _, To), Parts),
                degree_range(lon, From, To, Range)
            ;   West =< East, member(Edge, [West, East]), abs(Edge) =:= 180,
                degree_range(lon, -Edge, -Edge, Range)
            ;   member(Edge, [South, North]), abs(Edge) =:= 90, degree_range(lat, Edge, Edge, Range)
            ),
            Lons).

degree_range(Part, From, To, Range) :-
    Low is ceiling(rationalize(From) * 10^9),
    High is floor(rationalize(To) * 10^9),
    range(Part, Low, High, Range).

range(Part, Low, High, Range) :-
    format(string(Range), "~0f <= context.~w && context.~w <= ~0f", [Low, Part, Part, High]).

in_window(Window, "context has minute", or(Ranges)) :-
    Window \== always,
    window_week(Window, Week),
    week_spans(Week, Spans),
    findall(Range, ( member(From-To, Spans), Last is To - 1, range(minute, From, Last, Range) ),
            Ranges).

% An entity to a line.
entities_text(Plan, Text) :-
    findall(Use, ( plan_test(Plan, _-Test), use(Test, Use) ), Found),
    sort(Found, Uses),
    findall(Type-Name-Detail,
            (   member(Type-Use, Uses), detail(Use, Plan, Type, Name, Detail)
            ;   memberchk(_-table(_), Uses),
                member(stand_in(Name, Row, Known), Plan.stand_ins),
                member(Type-Detail, ['Likeness'-(row=Row), 'Likeness'-(known=Known)])
            ),
            Pairs),
    zone_offset(Plan.zone, Zone, Offset),
    atom_string(Zone, ZoneText),
    Digest = Plan.digest,
    readings(Plan, Readings),
    findall('Export'-Digest-Setting, member(Setting, [zone=ZoneText, offset=Offset|Readings]), All, Pairs),
    keysort(All, Sorted),
    group_pairs_by_key(Sorted, Entities),
    maplist(entity_line, Entities, Lines),
    atomic_list_concat(Lines, ',\n', Body),
    format(string(Text), "[~n~w~n]~n", [Body]).

readings(Plan, [fields=json(Fields), attributes=json(Attributes), patterns=json(Patterns)]) :-
    findall(Field, ( plan_test(Plan, _-Test), test_reading(Test, Field, _) ), Found),
    sort(Found, Read),
    findall(Field=json([places=Places]), ( member(Field, Read), places(Plan, Field, Places) ), Members),
    findall(Field=Json, ( member(Field=Json, Members), atom(Field) ), Fields),
    findall(Name=Json, member(attribute(Name)=Json, Members), Attributes),
    plan_patterns(Plan, Expressions),
    findall(Pattern=json([exact=Exact, loose=Loose]), member(Pattern-(Exact-Loose), Expressions), Patterns).

use(Test, Type-Use) :-
    (   ( Test = class(Field, _) ; Test = below(Field, _) ), Use = hierarchy
    ;   Test = listed(Field, Label), Use = table(Label)
    ;   arg(_, Test, Field-Label), Use = table(Label)
    ),
    field_type(Field, Type).

detail(hierarchy, Plan, Type, Name, parent(json([type=Type, id=Class]))) :-
    member(Name-Class, Plan.edges).
detail(table(Label), Plan, _, Name, Label=Value) :-
    memberchk(Label-Table, Plan.tables),
    (   Table = set(Names)
    ->  member(Name, Names),
        Value = true
    ;   Table = keys(Rows, _),
        member(Name-Value, Rows)
    ).

entity_line(Type-Name-Details, Line) :-
    findall(Key=Value, member(Key=Value, Details), Attributes),
    findall(Parent, member(parent(Parent), Details), Parents),
    json_line(json([uid=json([type=Type, id=Name]), attrs=json(Attributes), parents=Parents]), Line).

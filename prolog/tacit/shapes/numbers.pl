:- module(tacit_numbers, []).
:- autoload(library(apply), [include/3]).
:- autoload(library(lists), [append/2, member/2, nextto/3]).
:- use_module('../language/names', [nameable/1]).
:- use_module('../language/shapes', []).
:- use_module(cells, [representatives/4]).
:- use_module(scale, [leading_set/3, scale/2]).

/** <module> Limits on numbers

    attribute(Context, amount, Amount), Amount =< 2000

The shapes are `number`, and `compares(Operator, Limit)` by `<`, `=<`, `>=` or `>`, which is in doubt for
what is no number. A cell is `numbers(Shapes)`: those between two neighbouring limits, or at one.
*/

tacit_shapes:shape_formula(number(X), X, F, shape(F, number)).
tacit_shapes:shape_formula(tacit_guards:numeric(Operands, Comparison), X, F, Formula) :-
    sent_comparison(Operands, Comparison, X, Operator, Limit),
    Equal = and([shape(F, compares(>=, Limit)), shape(F, compares(=<, Limit))]),
    memberchk(Operator-Formula, [(=:=)-Equal, (=\=)-not(Equal), Operator-shape(F, compares(Operator, Limit))]).

% The guarded Comparison is `Value Operator Limit`, and is in doubt unless Value is a number.
sent_comparison(Operands, Comparison, Value, Operator, Limit) :-
    Comparison =.. [Written, Left, Right],
    memberchk(Written-Converse, [(<)-(>), (=<)-(>=), (>=)-(=<), (>)-(<), (=:=)-(=:=), (=\=)-(=\=)]),
    member(Value-Operator-Limit, [Left-Written-Right, Right-Converse-Left]),
    number(Limit),
    abs(Limit) < inf,
    member(Operand, Operands),
    Operand == '$sent'(Value),
    !.

is_numeric(number).
is_numeric(compares(_, _)).

contrary(<, >=).
contrary(=<, >).
contrary(>=, <).
contrary(>, =<).

% Cells

tacit_shapes:shape_cells(Cuts, _, Taken, Cells, Loose) :-
    once(( member(shape(_, Shape), Cuts), is_numeric(Shape) )),
    findall(Limit, ( member(shape(_, compares(_, Written)), Cuts), Limit is rationalize(Written) ), Found),
    sort(Found, Limits),
    append([[none], Limits, [none]], Edges),
    findall(Cell,
            ( nextto(Low, High, Edges),
              ( interval_cell(Taken, Low, High, Cell) ; High \== none, point_cell(Taken, High, Cell) )
            ),
            Cells),
    findall(Cut-unspelt(Limit),
            ( member(Cut, Cuts), Cut = shape(_, compares(_, Limit)), \+ nameable(Limit) ),
            Loose).

interval_cell(Taken, Low, High, cell(numbers([number|Shapes]), Names)) :-
    findall(compares(Operator, Limit),
            ( member(Operator-Edge, [(>)-Low, (<)-High]), Edge \== none, written(Edge, Limit) ),
            Shapes),
    representatives(Taken, Number, number_between(Low, High, Number), Names).

point_cell(Taken, Edge, cell(numbers([number, compares(>=, Limit), compares(=<, Limit)]), Names)) :-
    written(Edge, Limit),
    representatives(Taken, Limit, true, Names).

written(Rational, Number) :-
    (   integer(Rational) -> Number = Rational ; Number is float(Rational) ).

% Whole numbers first, and those nearest to a limit.
number_between(Low, High, Number) :-
    between(0, 14, Places),
    Scale is 10^Places,
    (   High == none
    ->  (   Low == none -> Start = 0 ; Start is floor(Low * Scale) ),
        between(1, 1_000_000, Step),
        Scaled is Start + Step
    ;   Start is ceiling(High * Scale),
        (   Low == none -> Most = 1_000_000 ; Most is min(1_000_000, Start - floor(Low * Scale) - 1) ),
        between(1, Most, Step),
        Scaled is Start - Step
    ),
    Exact is Scaled rdiv Scale,
    written(Exact, Number).

tacit_shapes:cell_shapes(numbers(In), In, []).

tacit_shapes:joined_cells(numbers(Lower), numbers(Upper), numbers([number|Shapes])) :-
    findall(compares(Operator, Limit),
            ( member(Side-Operators, [Lower-[>, >=], Upper-[<, =<]]),
              member(compares(Operator, Limit), Side),
              memberchk(Operator, Operators)
            ),
            Shapes).

tacit_shapes:shape_characters(Shape, "0123456789eE.+-") :-
    is_numeric(Shape).

% Sets of names

tacit_shapes:shape_index(Shapes, Numbered, numbers(Scale, All)) :-
    once(( member(Shape, Shapes), is_numeric(Shape) )),
    include(is_number, Numbered, Pairs),
    scale(Pairs, Scale),
    leading_set(Scale, number, All).

is_number(Name-_) :-
    number(Name).

tacit_shapes:shape_sets(numbers(_, All), number, All, 0).
tacit_shapes:shape_sets(numbers(Scale, All), compares(Operator, Limit), Sure, Unsure) :-
    (   memberchk(Operator, [<, =<])
    ->  leading_set(Scale, compares(Operator, Limit), Sure)
    ;   contrary(Operator, Contrary),
        leading_set(Scale, compares(Contrary, Limit), Others),
        Sure is All xor Others
    ),
    Unsure is \All.

compares(Operator, Limit, Number) :-
    call(Operator, Number, Limit).

% Exports

tacit_shapes:doubted_shape(number, F, or([holds(shape(sure, F, number)), holds(among(F, [""]))])).
tacit_shapes:doubted_shape(compares(Operator, Limit), F, fails(shape(sure, F, compares(Contrary, Limit)))) :-
    contrary(Operator, Contrary).

tacit_shapes:rego_call(number, sure, Field, Function, []) :-
    (   Field = attribute(_) -> Function = numeric ; Function = plain_number ).
tacit_shapes:rego_call(compares(Operator, Limit), sure, _, Function, [code(Limit)]) :-
    memberchk(Operator-Function, [(<)-under, (=<)-at_most, (>=)-at_least, (>)-over]).

tacit_shapes:cedar_test(number, sure, floor, true).
tacit_shapes:cedar_test(compares(Operator, Limit), sure, floor,
                        "~w ~w ~w"-[member(Bound), code(Written), shifted(Limit)]) :-
    memberchk(Operator-Written-Bound, [(<)-(<)-floor, (=<)-'<='-ceiling, (>=)-(>=)-floor, (>)-(>)-ceiling]).

tacit_shapes:cedar_guard(floor, "(!(~w has floor) || ~w.floor <= ~w.ceiling)").

:- module(tacit_bias,
          [ impose_bias/2,              % +Module, +Source
            biased/1,                   % ?Module
            forget_bias/1,              % +Module
            bias_forbids/2,             % +Module, +Programs
            type_limits/4               % +Module, +Heads, +Bodies, -Limits
          ]).
:- autoload(library(apply), [foldl/4]).
:- autoload(library(lists), [max_list/2, member/2, nth0/3, nth1/3]).
:- autoload(library(prolog_code), [comma_list/2]).
:- use_module(asp, [asp_possible/3, asp_rules/2]).

/** <module> The constraints in Popper's bias

They speak of a program through atoms such as `body_literal(Clause, Name, Arity, Variables)`, with
clauses and variables numbered from 0. A program is forbidden if the bias has no answer set once
those atoms are added.
*/

:- dynamic constraining/2.

%!  impose_bias(+Module, +Source) is det.
%
%   The problem in Module is bound by the constraints of Source, if it has any.

impose_bias(Module, Source) :-
    asp_rules(Source, Rules),
    (   member(Rule, Rules),
        (   sub_string(Rule, 0, _, _, ":-")
        ;   member(Word, ["#false", "bad_body", "literal", "clause(", "_var(", "var_type"]),
            sub_string(Rule, _, _, _, Word)
        )
    ->  assertz(constraining(Module, Source))
    ;   true
    ).

%!  biased(?Module) is semidet.

biased(Module) :-
    constraining(Module, _).

%!  forget_bias(+Module) is det.

forget_bias(Module) :-
    retractall(constraining(Module, _)).

%!  bias_forbids(+Module, +Programs:list(list)) is semidet.
%
%   The bias forbids one of the programs. Clingo takes longer to start than to solve, so it is asked
%   once which of them some answer set may have.

bias_forbids(Module, Programs) :-
    constraining(Module, Source),
    findall(Arity,
            ( member(Clauses, Programs),
              member(Clause, Clauses),
              literal(Clause, _, Goal),
              functor(Goal, _, Arity)
            ),
            Arities),
    length(Programs, Count),
    with_output_to(string(More),
                   ( vocabulary(Source, Arities),
                     format("1 { tacit_program(1..~d) } 1. #show tacit_program/1.~n", [Count]),
                     forall(( nth1(Program, Programs, Clauses), nth0(Number, Clauses, Clause) ),
                            describe(Program, Number, Clause))
                   )),
    asp_possible(Source, More, Atoms),
    between(1, Count, Program),
    \+ memberchk(tacit_program(Program), Atoms),
    !.

literal(Clause, Kind, Goal) :-
    (   Clause = (Head :- Body)
    ->  comma_list(Body, Goals)
    ;   Head-Goals = Clause-[]
    ),
    (   Kind-Goal = head_literal-Head
    ;   Kind = body_literal,
        member(Written, Goals),
        plain_goal(Written, Goal)
    ).

% To a constraint, a negated goal is one of another predicate.
plain_goal(Written, Goal) :-
    (   Written = (\+ Negated)
    ->  Negated =.. [Name|Arguments],
        atom_concat(not_, Name, Negative),
        Goal =.. [Negative|Arguments]
    ;   Goal = Written
    ).

% A constant is a variable of its own, as a magic value is.
describe(Program, Number, Clause) :-
    numbervars(Clause, 0, Count),
    findall(Kind-Goal, literal(Clause, Kind, Goal), Literals),
    foldl(describe_literal(Program, Number), Literals, Count, _).

describe_literal(Program, Number, Kind-Goal, Next, Later) :-
    Goal =.. [Name|Arguments],
    numbered(Arguments, Variables, Next, Later),
    length(Variables, Arity),
    tuple(Variables, Tuple),
    symbol(Name, Symbol),
    format("~w(~d,~w,~d,~w) :- tacit_program(~d).~n", [Kind, Number, Symbol, Arity, Tuple, Program]).

numbered([], [], Next, Next).
numbered([Argument|Arguments], [Variable|Variables], Next, Last) :-
    (   Argument = '$VAR'(Variable)
    ->  Later = Next
    ;   Variable = Next,
        Later is Next + 1
    ),
    numbered(Arguments, Variables, Later, Last).

symbol(Name, Symbol) :-
    atom_codes(Name, [First|Codes]),
    (   between(0'a, 0'z, First),
        forall(member(Code, Codes), ( Code < 128, code_type(Code, csym) ))
    ->  Symbol = Name
    ;   atom_string(Name, String),
        format(atom(Symbol), "~q", [String])
    ).

tuple(Items, Tuple) :-
    atomic_list_concat(Items, ',', Joined),
    (   Items = [_]
    ->  format(atom(Tuple), "(~w,)", [Joined])
    ;   format(atom(Tuple), "(~w)", [Joined])
    ).

general_tuple(Arity, Variables, Tuple) :-
    findall(Variable, ( between(1, Arity, Position), atom_concat('X', Position, Variable) ),
            Variables),
    tuple(Variables, Tuple).

% What constraints may say of a program, given its literals.
vocabulary(asp(_, Text), Arities) :-
    sort(Arities, Distinct),
    forall(( member(Arity, Distinct),
             general_tuple(Arity, Variables, Tuple),
             nth0(Position, Variables, Variable)
           ),
           ( format("var_pos(~w,~w,~d) :- vars(_,~w).~n", [Variable, Tuple, Position, Tuple]),
             format("type_pos(~w,~d,~w) :- type(_,~w).~n", [Tuple, Position, Variable, Tuple])
           )),
    forall(definition(Rule), writeln(Rule)),
    forall(( dear_definition(Name, Rule), \+ \+ sub_string(Text, _, _, _, Name) ), writeln(Rule)).

definition("tacit_literal(C,P,A,Vs) :- head_literal(C,P,A,Vs).").
definition("tacit_literal(C,P,A,Vs) :- body_literal(C,P,A,Vs).").
definition("vars(A,Vs) :- tacit_literal(_,_,A,Vs).").
definition("clause(C) :- head_literal(C,_,_,_).").
definition("var_member(V,Vs) :- var_pos(V,Vs,_).").
definition("head_var(C,V) :- head_literal(C,_,_,Vs), var_member(V,Vs).").
definition("body_var(C,V) :- body_literal(C,_,_,Vs), var_member(V,Vs).").
definition("clause_var(C,V) :- head_var(C,V).").
definition("clause_var(C,V) :- body_var(C,V).").
definition("var(V) :- clause_var(_,V).").
definition("var_type(C,V,T) :- tacit_literal(C,P,_,Vs), var_pos(V,Vs,I), type(P,Ts), \c
                               type_pos(Ts,I,T).").
definition("recursive_clause(C,P,A) :- head_literal(C,P,A,_), body_literal(C,P,A,_).").
definition("base_clause(C,P,A) :- head_literal(C,P,A,_), not body_literal(C,P,A,_).").
definition("recursive :- recursive_clause(_,_,_).").
definition("invented(P,A) :- head_literal(_,P,A,_), not head_pred(P,A).").
definition(":- body_literal(_,P,_,Vs), bad_body(P,Vs).").
definition(":- body_literal(_,P,A,Vs), bad_body(P,A,Vs).").

% These are slow to ground, so they are left out unless the bias mentions them.
dear_definition("var_in_literal",
                "var_in_literal(C,P,Vs,V) :- tacit_literal(C,P,_,Vs), var_member(V,Vs).").
dear_definition("size",
                "body_size(C,N) :- clause(C), N = 0..16, #count{P,Vs : body_literal(C,P,_,Vs)} = N.").
dear_definition("size",
                "size(N) :- N = 1..64, #sum{K+1,C : body_size(C,K)} = N.").

%!  type_limits(+Module, +Heads:list, +Bodies:list, -Limits:list) is det.
%
%   Limits holds `variables_of_type(Type, Most)` where the constraints allow a clause only a few
%   variables of a type, so that the search need not try more. Clingo finds them among all the
%   clauses that have three variables besides the head's.

type_limits(Module, Heads, Bodies, Limits) :-
    findall(Arity, ( member(_/Arity, Heads) ; member(_/Arity, Bodies) ), Arities),
    (   constraining(Module, Source),
        Heads = [Name/Own],
        Last is Own + 2,
        max_list(Arities, Widest),
        (Last + 1) ** Widest =< 5000
    ->  with_output_to(string(More), every_clause(Source, Name/Own, Last, Arities)),
        asp_possible(Source, More, Atoms),
        findall(variables_of_type(Type, Most),
                ( member(tacit_limit(Type, Most), Atoms),
                  \+ ( member(tacit_count(Type, Count), Atoms), Count > Most ),
                  memberchk(tacit_count(Type, Most), Atoms)
                ),
                Limits)
    ;   Limits = []
    ).

every_clause(Source, Name/Own, Last, Arities) :-
    vocabulary(Source, Arities),
    findall(Variable, ( between(1, Own, Position), Variable is Position - 1 ), InHead),
    tuple(InHead, Head),
    symbol(Name, Symbol),
    format("head_literal(0,~w,~d,~w).~n", [Symbol, Own, Head]),
    sort(Arities, Distinct),
    forall(( member(Arity, Distinct), general_tuple(Arity, Variables, Tuple) ),
           ( format("{ body_literal(0,P,~d,~w) } :- body_pred(P,~d)", [Arity, Tuple, Arity]),
             forall(member(Variable, Variables), format(", ~w = 0..~d", [Variable, Last])),
             format(".~nvars(~d,~w) :- body_pred(_,~d)", [Arity, Tuple, Arity]),
             forall(member(Variable, Variables), format(", ~w = 0..~d", [Variable, Last])),
             writeln(".")
           )),
    forall(counting(Rule), writeln(Rule)).

counting(":- var_type(0,V,T), var_type(0,V,U), T < U.").
counting("tacit_type(T) :- type_pos(_,_,T).").
counting("tacit_own(T,N) :- tacit_type(T), head_pred(P,_), type(P,Ts), \c
                            N = #count{I : type_pos(Ts,I,T)}.").
counting("tacit_limit(T,N..N+2) :- tacit_own(T,N).").
counting("tacit_count(T,K) :- tacit_own(T,N), K = N..N+3, #count{V : var_type(0,V,T)} >= K.").
counting("#show tacit_limit/2. #show tacit_count/2.").

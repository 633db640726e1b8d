:- module(tacit_near_names,
          [ near_name_warnings/2        % +Asked, -Warnings
          ]).
:- autoload(library(lists), [member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module('../knowledge/hierarchy', [edge/2]).
:- use_module('../knowledge/store', [called_names/2, knowledge_predicate/2, policy_rule/4]).
:- use_module('../language/native', [name_likeness/2]).

/** <module> Names that a rule misses by a letter's case

`Contractor` in a table is not `contractor` in a rule. In an allow rule such a slip denies, and
someone complains. In a deny rule, or under a negation, it allows, and nobody does.
*/

%!  near_name_warnings(+Asked:list, -Warnings:list) is det.
%
%   There is a warning for each name that a rule which withholds access tests, and that is nearly
%   another: one that is Asked in a request, or one in the facts that such a rule consults.

near_name_warnings(Names, Warnings) :-
    findall(Rule-Location, withholding_rule(Rule, Location), Rules),
    (   Rules == []
    ->  Warnings = []
    ;   sort(Names, Asked),
        setup_call_cleanup(trie_new(Watched),
                           findall(Warning, near_name(Rules, Asked, Watched, Warning), Found),
                           trie_destroy(Watched)),
        sort(Found, Warnings)
    ).

withholding_rule(Rule, Location) :-
    policy_rule(_, Rule, _, Location),
    Rule = (Head :- Body),
    (   arg(1, Head, deny)
    ->  true
    ;   called_names(Body, Called),
        once(( member(Name, Called), negates(Name) ))
    ).

negates(Name) :-
    memberchk(Name, [\+, not, \=, \==, \=@=, dif, forall, ->, *->, exclude, subtract, delete]).

% Watched holds the names of the rules, and then of the requests, by what they look like.
near_name(Rules, Asked, Watched, tacit_input(Location, Text)) :-
    forall(( member(Rule-Where, Rules), clause_name(Rule, Tested) ),
           watch(Watched, Tested, 'this rule'-Where)),
    forall(( member(Given, Asked), atom(Given) ), watch(Watched, Given, 'a request'-nowhere)),
    (   member(Name, Asked), atom(Name), Source = 'a request'
    ;   consulted_name(Rules, Name, Source)
    ),
    rival(Watched, Name, First-(Origin-Location)),
    Origin \== Source,
    format(string(Text), "~q in ~w is a different name from ~q in ~w; spell them alike if they are one",
           [First, Origin, Name, Source]).

watch(Watched, Name, Origin) :-
    name_likeness(Name, Likeness),
    (   trie_lookup(Watched, Likeness, _)
    ->  true
    ;   trie_insert(Watched, Likeness, Name-Origin)
    ).

rival(Watched, Name, Other-Origin) :-
    name_likeness(Name, Likeness),
    trie_lookup(Watched, Likeness, Other-Origin),
    Other \== Name.

consulted_name(Rules, Name, Functor/Arity) :-
    findall(Body, member((_ :- Body)-_, Rules), Bodies),
    called_names(Bodies, Called),
    member(Functor, Called),
    (   Functor == is_a
    ->  Arity = 2,
        edge(Member, Class),
        member(Name, [Member, Class]),
        atom(Name)
    ;   knowledge_predicate(Functor, Arity),
        functor(Head, Functor, Arity),
        clause(tacit_kb:Head, Body),
        clause_name((Head :- Body), Name)
    ).

clause_name((Head :- Body), Name) :-
    (   compound(Head),
        arg(Position, Head, Part),
        \+ ( Position == 1, functor(Head, policy, _) )
    ;   compound(Body),
        Part = Body
    ),
    sub_term(Name, Part),
    atom(Name).

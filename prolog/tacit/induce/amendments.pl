:- module(tacit_amendments,
          [ declaration_dialect/2,      % @Declaration, -Dialect
            added/3,                    % +Options, ?Dialect, -Declarations
            remaining/3,                % +Options, +Given, -Kept
            lettered/4,                 % +Variable, -Binding, +Number, -Next
            terms_source/3              % +Name, +Terms, -Source
          ]).
:- autoload(library(apply), [exclude/3, foldl/5]).
:- autoload(library(lists), [member/2, nth1/3]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module('../language/diagnostics', [input_error/3]).

/** <module> Declarations that are given as terms

The option `bias(Declarations)` adds to those of a problem's files, and `without(Pattern)` takes some
away.
*/

%!  declaration_dialect(@Declaration, -Dialect) is semidet.
%
%   Declaration has the form of one of `aleph`'s, or of `popper`'s.

declaration_dialect(Declaration, Dialect) :-
    callable(Declaration),
    functor(Declaration, Name, Arity),
    declarations(Dialect, Indicators),
    memberchk(Name/Arity, Indicators),
    !.

declarations(aleph, [modeh/2, modeb/2, mode/2, determination/2, set/2, noset/1, aleph_set/2]).
declarations(popper,
             [ head_pred/2, body_pred/2, type/2, direction/2, max_vars/1, max_body/1, max_clauses/1,
               max_rules/1, magic_value_type/1, magic_value/2, magic_value_all/0, numerical_pred/2,
               neg_bk/1, enable_recursion/0, enable_pi/0, enable_nepi/0, disable_joins/0,
               non_datalog/0, allow_singletons/0
             ]).

%!  added(+Options, ?Dialect, -Declarations:list(pair)) is det.
%
%   Declarations holds `Declaration-Location` for those of Dialect that Options add.

added(Options, Dialect, Declarations) :-
    findall(Declaration-(bias:Number),
            ( memberchk(bias(All), Options),
              nth1(Number, All, Declaration),
              declaration_dialect(Declaration, Dialect)
            ),
            Declarations).

%!  remaining(+Options, +Given:list, -Kept:list) is det.
%
%   Kept are the items of Given that Options do not take away. The first argument of each is its
%   declaration. It is an error if a pattern takes nothing away.

remaining(Options, Given, Kept) :-
    findall(Pattern, member(without(Pattern), Options), Patterns),
    forall(( member(Pattern, Patterns),
             \+ ( member(Item, Given), is_removed([Pattern], Item) )
           ),
           input_error(nowhere, "without(~q) matches nothing in the bias", [Pattern])),
    exclude(is_removed(Patterns), Given, Kept).

is_removed(Patterns, Item) :-
    arg(1, Item, Term),
    member(Pattern, Patterns),
    \+ \+ matches(Pattern, Term).

matches(Term, Term).
matches(Name/Arity, body_pred(Name, Arity)).
matches(Name/Arity, Mode) :-
    memberchk(Mode, [modeb(_, Body), mode(_, Body)]),
    calls(Body, Name/Arity).

calls(Body, Name/Arity) :-
    sub_term(Goal, Body),
    callable(Goal),
    functor(Goal, Name, Arity).

%!  terms_source(+Name, +Terms:list, -Source) is det.
%
%   Source is a text that has one of Terms on each line, so that they mean what they would in a file.

terms_source(Name, Terms, text(Name, Text)) :-
    with_output_to(string(Text),
                   forall(member(Term, Terms), write_line(Term))).

% Only the system's operators are sure to be known to the reader.
write_line(Term) :-
    copy_term(Term, Copy, _),
    term_variables(Copy, Variables),
    foldl(lettered, Variables, Names, 0, _),
    write_term(Copy, [ quoted(true), module(system), variable_names(Names), spacing(next_argument),
                       fullstop(true), nl(true)
                     ]).

%!  lettered(+Variable, -Binding, +Number, -Next) is det.
%
%   Names the variable `A`, `B` and so on.

lettered(Variable, Name=Variable, Number, Next) :-
    format(atom(Name), "~W", ['$VAR'(Number), [numbervars(true)]]),
    Next is Number + 1.

:- module(tacit_catalogue,
          [ empty_catalogue/2,          % -Catalogue, -StandIns
            catalogue_tables/2,         % +Catalogue, -Tables
            known_table//1,             % -Label
            class_table//1,             % -Label
            members_table//2,           % +Class, -Label
            test_table//5,              % +Mode, +Field, +Test, -Sign, -Label
            join_tables//5,             % +Modes, +Left, +Right, -LeftLabel, -RightLabel
            name_key/2                  % +Name, -Key
          ]).
:- autoload(library(apply), [include/3, maplist/2, maplist/3, maplist/4]).
:- autoload(library(assoc), [assoc_to_list/2, empty_assoc/1, get_assoc/3, put_assoc/4]).
:- autoload(library(lists), [list_to_set/2, member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(ordsets), [ord_memberchk/2, ord_subtract/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3, pairs_keys/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../analysis/formula', [refuse/2]).
:- use_module('../analysis/tabulate', [join_rows/6, possible_members/3, test_rows/5]).
:- use_module('../analysis/universe',
              [class_names/1, known_names/1, missing/1, universe/4, universe_names/2, universe_strangers/2]).
:- use_module('../knowledge/spellings', [policy_watch/1, watched_name/2]).
:- use_module('../knowledge/store', [knowledge_predicate/2, mentioned/1]).
:- use_module('../language/names', [nameable/1]).
:- use_module('../language/native', [name_likeness/2]).
:- use_module('../language/safety', [unguarded/2]).

/** <module> The background theory, worked out into tables

A table is `set(Names)` or `keys(Rows, Otherwise)`. Rows pair names with their keys, and any other
name has the keys Otherwise. Each table is labelled with an identifier, after the goal that it
stands for. The nonterminals pass the catalogue of tables along.
*/

%!  empty_catalogue(-Catalogue, -StandIns:list) is det.
%!  catalogue_tables(+Catalogue, -Tables:list(pair)) is det.
%
%   A stranger that is nearly a watched name, or is a wayward path, has a row of its own. For each
%   `stand_in(Likeness, Row, Known)`, that of a name with Likeness is Row, unless it is among Known.

empty_catalogue(catalogue(Universe, Memo, Tables), StandIns) :-
    known_names(Names),
    (   policy_watch(watch(never, _)) -> Groups = [] ; watched_groups(Names, Groups) ),
    maplist(stand_in, Groups, Rows, StandIns),
    universe(Rows, Names, [], Universe),
    trie_new(Memo),
    empty_assoc(Tables).

watched_groups(Names, Groups) :-
    map_list_to_pairs(name_likeness, [''|Names], Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, All),
    include(is_watched, All, Groups).

is_watched(Likeness-_) :-
    once(( Likeness == "" ; watched_name(Likeness, _) )).

stand_in(Likeness-[First|Others], Row, stand_in(Likeness, Key, Known)) :-
    (   Likeness == "" -> Row = '\t/..' ; atom_concat('\t', First, Row) ),
    maplist(atom_string, [Row, First|Others], [Key|Known]).

catalogue_tables(catalogue(_, _, Tables), Pairs) :-
    assoc_to_list(Tables, Pairs).

%!  name_key(+Name, -Key:string) is det.
%
%   Key is Name as a table spells it. A term that no request can hold starts with a tab, which no
%   name in a table does.

name_key(Name, Key) :-
    (   nameable(Name)
    ->  atom_string(Name, Key)
    ;   missing(Name)
    ->  Key = ""
    ;   format(string(Key), "\t~q", [Name])
    ).

% Make is called with the universe, unless the answer to Question is known.
remembered(Question, Answer, Make, Catalogue0, Catalogue) :-
    Catalogue0 = catalogue(Universe, Memo, _),
    (   trie_lookup(Memo, Question, Answer)
    ->  Catalogue = Catalogue0
    ;   call(Make, Universe, Catalogue0, Catalogue),
        trie_insert(Memo, Question, Answer)
    ).

filed(Title, Table, Label, catalogue(Universe, Memo, Tables0), catalogue(Universe, Memo, Tables)) :-
    between(1, inf, Number),
    (   Number == 1
    ->  Label = Title
    ;   format(string(Label), "~w_~d", [Title, Number])
    ),
    \+ ( get_assoc(Label, Tables0, Other), Other \== Table ),
    !,
    put_assoc(Label, Tables0, Table, Tables).

filed_set(Title, Names, Label) -->
    { maplist(name_key, Names, Keys) },
    filed(Title, set(Keys), Label).

% The first words of the goal, as in `team_red`.
title(Mode, Guarded, Title) :-
    unguarded(Guarded, Goal),
    findall(Word, ( sub_term(Part, Goal), word(Part, Word) ), Found),
    list_to_set(Found, Distinct),
    include(identifier, Distinct, Plain),
    findall(Word, limit(2, member(Word, Plain)), Few),
    (   Few == [] -> Words = [names] ; Words = Few ),
    (   Mode == maybe -> Shown = [maybe|Words] ; Shown = Words ),
    atomic_list_concat(Shown, '_', Joined),
    atom_string(Joined, Title).

word(Part, Word) :-
    callable(Part),
    functor(Part, Word, Arity),
    (   Arity =:= 0 -> true ; knowledge_predicate(Word, Arity) ).

identifier(Word) :-
    atom_codes(Word, [First|Codes]),
    between(0'a, 0'z, First),
    maplist(identifier_code, Codes),
    \+ memberchk(Word, [ as, contains, default, else, every, false, if, import, in, not, null, package,
                         some, true, with
                       ]).

identifier_code(Code) :-
    Code < 128,
    code_type(Code, csym).

%!  known_table(-Label)// is det.
%!  class_table(-Label)// is det.
%
%   The set of names that the knowledge mentions, and of those that have members.

class_table(Label) -->
    remembered(classes, Label, class_set(Label)).

class_set(Label, _) -->
    { class_names(Names) },
    filed_set("classes", Names, Label).

known_table(Label) -->
    remembered(known, Label, known_set(Label)).

known_set(Label, _) -->
    { findall(Name, ( mentioned(Name), nameable(Name) ), Names) },
    filed_set("known", Names, Label).

%!  members_table(+Class, -Label)// is det.
%
%   The set of values that are in Class, or might be.

members_table(Class, Label) -->
    remembered(members(Class), Label, members_set(Class, Label)).

members_set(Class, Label, Universe) -->
    { possible_members(Universe, Class, Names), title(maybe, is_a(_, Class), Title) },
    filed_set(Title, Names, Label).

%!  test_table(+Mode, +Field, +Test, -Sign, -Label)// is det.
%
%   The set of names for which Test `holds` or, if it holds for strangers, of those for which it
%   `fails`.

test_table(Mode, Field, Test, Sign, Label) -->
    { standing(Field, Standing) },
    remembered(Mode-Standing-Test, Sign-Label, test_set(Mode, Field, Test, Sign, Label)).

% Only a subject is in doubt for having the name of a class, so it cannot share another field's table.
standing(Field, Standing) :-
    (   Field == subject -> Standing = subject ; Standing = other ).

test_set(Mode, Field, X^Goal, Sign, Label, Universe) -->
    { test_rows(Universe, Mode, Field, X^Goal, Passed),
      universe_strangers(Universe, [Stranger|_]),
      title(Mode, Goal, Plain),
      (   ord_memberchk(Stranger, Passed)
      ->  all_values(Universe, All),
          ord_subtract(All, Passed, Names),
          string_concat("not_", Plain, Title),
          Sign = fails
      ;   Sign-Names-Title = holds-Passed-Plain
      )
    },
    filed_set(Title, Names, Label).

all_values(Universe, Values) :-
    universe_names(Universe, Names),
    missing(Missing),
    sort([Missing|Names], Values).

%!  join_tables(+Modes:pair, +Left:pair, +Right:pair, -LeftLabel, -RightLabel)// is det.

join_tables(Modes, F-Left, G-Right, LeftLabel, RightLabel) -->
    { maplist(standing, [F, G], Standings) },
    remembered(Modes-Standings-Left-Right, LeftLabel-RightLabel,
               joined_tables(Modes, F-Left, G-Right, LeftLabel, RightLabel)).

joined_tables(LeftMode-RightMode, F-Left, G-Right, LeftLabel, RightLabel, Universe) -->
    { join_rows(Universe, LeftMode-RightMode, F-Left, G-Right, LeftRows, RightRows),
      universe_strangers(Universe, Strangers),
      (   member(_-Key, RightRows),
          strange(Strangers, Key)
      ->  refuse("it compares names that the knowledge does not mention", [])
      ;   true
      )
    },
    side_table(Universe, LeftMode, Left, LeftRows, LeftLabel),
    side_table(Universe, RightMode, Right, RightRows, RightLabel).

strange(Strangers, Key) :-
    sub_term(Part, Key),
    atom(Part),
    memberchk(Part, Strangers),
    !.

side_table(Universe, Mode, Side, Pairs, Label) -->
    { universe_strangers(Universe, Strangers),
      maplist(spelt_row(Strangers), Pairs, Spelt),
      group_pairs_by_key(Spelt, Groups),
      Strangers = [Stranger|_],
      (   memberchk(Stranger-Otherwise, Groups)
      ->  pairs_keys(Groups, Listed),
          all_values(Universe, All),
          ord_subtract(All, Listed, Keyless)
      ;   Otherwise-Keyless = []-[]
      ),
      findall(Key-Keys,
              ( ( member(Name-Keys, Groups), Keys \== Otherwise ; member(Name, Keyless), Keys = [] ),
                name_key(Name, Key)
              ),
              Rows),
      side_title(Side, Mode, Title)
    },
    filed(Title, keys(Rows, Otherwise), Label).

% No key on the right is a stranger, so on the left one spelling does for them all.
spelt_row(Strangers, Name-Key, Name-Spelt) :-
    (   strange(Strangers, Key)
    ->  Spelt = "$stranger"
    ;   format(string(Spelt), "~q", [Key])
    ).

side_title(self, _, "itself").
side_title(side(_, _, Goal), Mode, Title) :-
    title(Mode, Goal, Title).

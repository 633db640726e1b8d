:- module(tacit_review_crowd,
          [ rule_bases/2                % +Rules, -Sentences
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../decide/coverage', [rule_rows/4]).
:- use_module('../decide/table', [allowed_rows/2, with_table/3]).
:- use_module('../english/captions', [support_text/2]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../language/native', [sql/3]).
:- use_module('../language/rules', [plain_clause/2, rule_effect/2]).
:- use_module('../workspace/folder', [crowd_file/1, current_workspace/1, stored_term/2]).

/** <module> The crowd's share in the rules of the policy
*/

%!  rule_bases(+Rules:list, -Sentences:list) is det.
%
%   For each allow rule that tacit suggested with the help of a crowd, how many of the owner's own
%   answers it rests on. For any other, `null`.

rule_bases(Rules, Sentences) :-
    (   current_workspace(_),
        crowd_file(File),
        exists_file(File)
    ->  findall(Rule, accepted_rule(Rule), Accepted),
        with_table(recorded, Table, maplist(rule_basis(Accepted, Table), Rules, Sentences))
    ;   findall(null, member(_, Rules), Sentences)
    ).

accepted_rule(Rule) :-
    sql("SELECT changes FROM suggestions \c
         WHERE id IN (SELECT suggestion FROM versions WHERE event = 'accept')", [], Rows),
    member([Text], Rows),
    stored_term(Changes, Text),
    member(Change, Changes),
    change_clause(Change, after, Clause),
    rule_effect(Clause, allow),
    plain_clause(Clause, Rule).

rule_basis(Accepted, Table, Rule, Sentence) :-
    (   member(Suggested, Accepted),
        Suggested =@= Rule
    ->  rule_rows(Table, Rule, Rows, _),
        allowed_rows(Table, Allowed),
        Count is popcount(Rows /\ Allowed),
        support_text(Count, Sentence)
    ;   Sentence = null
    ).

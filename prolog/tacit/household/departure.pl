:- module(tacit_departure,
          [ forget_person/2             % +Folder, +Text
          ]).
:- use_module('../knowledge/hierarchy', [is_class/1]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/names', [value_name/2]).
:- use_module('../language/native', [sql/3]).
:- use_module('../language/rules', [rule_parts/5]).
:- use_module('../workspace/consent', [make_changes/1]).
:- use_module('../workspace/erasure', [naming_clause/3]).
:- use_module('../workspace/folder',
              [editable_rule/2, in_workspace/1, locked/1, policy_file/1, use_workspace/3]).
:- use_module('../workspace/records', [forget_records/3]).

/** <module> Taking someone who has left a household out of another's workspace

Otherwise a newcomer of the same name would be given what they had.
*/

%!  forget_person(+Folder, +Text:string) is det.
%
%   Deletes their shares, their places in circles and the rules that are about just them, and then
%   forgets them. It is an error if the files name them still.

forget_person(Folder, Text) :-
    use_workspace(Folder, [], false),
    value_name(Text, Name),
    locked(sql('DELETE FROM shares WHERE viewer = ?', [Text], _)),
    call_cleanup(strike_from_policy(Name), forget_if_known(Text)),
    (   naming_clause(Name, Location, _)
    ->  input_error(Location, "this still names ~w, and would hold of a newcomer of that name", [Text])
    ;   true
    ).

strike_from_policy(Name) :-
    (   naming_clause(Name, _, _)
    ->  in_workspace(( findall(delete(Clause), own_clause(Name, Clause), Changes),
                       (   ( Changes == [] ; is_class(Name) ) -> true ; make_changes(Changes) )
                     ))
    ;   true
    ).

own_clause(Name, is_a(Name, Circle)) :-
    policy_file(File),
    naming_clause(Name, File:_, is_a(Name, Circle)).
own_clause(Name, Rule) :-
    editable_rule(_, Rule),
    rule_parts(Rule, _, [Subject|_], _, _),
    Subject == Name.

% Forgetting rewrites the whole database.
forget_if_known(Text) :-
    (   locked(sql("SELECT 1 FROM (SELECT subject FROM decisions UNION ALL SELECT subject FROM asks \c
                    UNION ALL SELECT subject FROM accesses UNION ALL SELECT subject FROM questions) \c
                    WHERE subject = ?1 UNION ALL \c
                    SELECT 1 FROM versions WHERE instr(CAST(text AS TEXT), ?1) LIMIT 1", [Text], [_]))
    ->  forget_records(forget(Text, [], []), _, _)
    ;   true
    ).

:- module(tacit_agenda,
          [ agenda/3                    % +Table, +Options, -Agenda
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2, nth1/3]).
:- autoload(library(option), [option/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module('../decide/table', [all_rows/2]).
:- use_module('../knowledge/hierarchy', [edge/2, is_a/2, is_class/1]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/requests', [field_position/2, partial_request/4]).
:- use_module('../language/rules', [class_test/3, rule_parts/5]).
:- use_module(answers, [skipped_requests/1]).
:- use_module(policy_errors, [has_contexts/1, seen_names/3]).

/** <module> Whom and what the owner may be asked about

A *matter* is what a request asks for: its four fields after the subject.
*/

%!  agenda(+Table, +Options:list, -Agenda) is det.
%
%   Agenda is `agenda(Contacts, Matters, Skipped)`, each a list of requests. There are no Matters if
%   the decisions, or the crowd's, say what is asked for.

agenda(Table, Options, agenda(Contacts, Matters, Skipped)) :-
    findall(Request, ( contact(Table, Options, Name), partial_request([Name|_], _, _, Request) ), Found),
    sort(Found, Contacts),
    findall(Request,
            limit(200, ( matter(Table, Options, Matter), partial_request([_|Matter], _, _, Request) )),
            All),
    sort(All, Matters),
    skipped_requests(Skipped).

% Contacts are the members of every hierarchy that is not one of things, whether or not it has a
% class in common with those who have asked.
contact(Table, Options, Name) :-
    \+ option(crowd(_), Options),
    findall(Root, ( thing(Table, _, Thing), root(Thing, Root) ), Found),
    sort(Found, Things),
    setof(Top, Below^( edge(Below, Top), \+ edge(Top, _) ), Roots),
    member(Root, Roots),
    \+ memberchk(Root, Things),
    individual(Root, Name),
    \+ tacit_kb:policy_owner(Name).

root(Name, Root) :-
    is_a(Name, Root),
    \+ edge(Root, _).

individual(Class, Name) :-
    is_a(Name, Class),
    \+ is_class(Name).

% A name or class of actions, resources or purposes: by the decisions, the rules, or its own name.
thing(Table, Field, Name) :-
    member(Field, [action, resource, purpose]),
    (   seen_names(Table, Field, Names),
        member(Name, Names)
    ;   field_position(Field, Position),
        rule_in_force(_, Rule),
        rule_parts(Rule, _, Fields, _, Goals),
        nth1(Position, Fields, Value),
        ruled_name(Goals, Value, Name)
    ;   named_for(Field, Name)
    ).

named_for(Field, Field) :-
    is_class(Field).
named_for(resource, Class) :-
    member(Class, [data, personal_data]),
    is_class(Class).

ruled_name(Goals, Value, Name) :-
    (   atomic(Value)
    ->  Name = Value
    ;   member(Goal, Goals),
        class_test(Value, Goal, Name)
    ).

matter(Table, Options, Matter) :-
    (   option(history([_|_]), Options),
        option(owner(Owner), Options),
        \+ has_contexts(Table)
    ->  Matter = [see, Owner, location, _]
    ;   ( \+ all_rows(Table, 0) ; option(crowd(_), Options) )
    ->  fail
    ;   rule_in_force(allow, _)
    ->  rule_in_force(allow, Rule),
        rule_parts(Rule, _, [_|Fields], _, Goals),
        maplist(ruled_individual(Goals), Fields, Matter)
    ;   option(owner(Owner), Options)
    ->  Matter = [see, Owner, Resource, _],
        (   named_for(resource, Class) *-> individual(Class, Resource) ; Resource = location )
    ;   Matter = [_, _, _, _]
    ).

ruled_individual(Goals, Value, Name) :-
    (   ruled_name(Goals, Value, Class)
    ->  limit(10, individual(Class, Name))
    ;   true
    ).

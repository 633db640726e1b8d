:- module(tacit_circles,
          [ member_circle/2,            % +Member, -Circle
            stand_ins/2,                % +Circle, -Members
            with_subject/3              % +Request, +Subject, -Changed
          ]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(ordsets), [ord_subtract/3]).
:- use_module('../knowledge/hierarchy', [edge/2, is_class/1]).
:- use_module('../knowledge/store', [rule_in_force/2]).
:- use_module('../language/requests', [request_fields/3]).

/** <module> Questions about a whole circle

"May family see where you are at work?" is about a class, and is stored so. But rules are tried on
people, so wherever the question or its answer is used, a member *stands in* for the circle.
*/

%!  member_circle(+Member, -Circle) is semidet.
%
%   A question about Member may as well be about Circle: the one class that they are in, which has
%   others too, and no classes within it.

member_circle(Member, Circle) :-
    findall(Class, edge(Member, Class), Found),
    sort(Found, [Circle]),
    once(( edge(Other, Circle), Other \== Member )),
    \+ ( edge(Inner, Circle), is_class(Inner) ).

%!  stand_ins(+Circle, -Members:list) is det.
%
%   Members are in no other class. Those whom a rule singles out stand in only if nobody else can.

stand_ins(Circle, Members) :-
    findall(Member,
            ( edge(Member, Circle), \+ is_class(Member), \+ ( edge(Member, Other), Other \== Circle ) ),
            Found),
    sort(Found, Plain),
    findall(Name, ( rule_in_force(_, Rule), sub_term(Name, Rule), atomic(Name) ), Written),
    sort(Written, Named),
    ord_subtract(Plain, Named, Ordinary),
    (   Ordinary == [] -> Members = Plain ; Members = Ordinary ).

%!  with_subject(+Request, +Subject, -Changed) is det.

with_subject(Request, Subject, Changed) :-
    request_fields(Request, [_|Matter], Context),
    request_fields(Changed, [Subject|Matter], Context).

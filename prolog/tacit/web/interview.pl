:- module(tacit_review_interview,
          [ interview_view/1,           % -View
            questions_view/2,           % +Limit, -Views
            visits_view/1               % -Views
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../english/captions', [shown_name/2]).
:- use_module('../english/phrases', [words_text/2]).
:- use_module('../language/regions', [box_edges/2]).
:- use_module('../language/requests', [parts_request/2]).
:- use_module('../workspace/places', [owner_places/1]).
:- use_module('../workspace/questions', [best_questions/2, past_questions/2]).
:- use_module(change, [asked_view/2]).
:- use_module(traffic, [waiting_view/1]).

/** <module> The questions, answers and places that tacit puts to the owner

Call these in the workspace.
*/

%   So many of the latest answers can be corrected on the page.

most_answers(200).

%!  interview_view(-View:dict) is det.
%!  questions_view(+Limit:integer, -Views:list(dict)) is det.

interview_view(_{waiting: Waiting, questions: Next, answers: Views}) :-
    waiting_view(Waiting),
    questions_view(1, Next),
    most_answers(Most),
    past_questions(Most, Answered),
    maplist(question_view, Answered, Views).

questions_view(Limit, Views) :-
    best_questions(Limit, Questions),
    maplist(question_view, Questions, Views).

question_view(Question, View) :-
    question{request: Parts, text: Text} :< Question,
    parts_request(Parts, Request),
    asked_view(Request, Asked),
    put_dict(Asked, Question, Both),
    put_dict(sentence, Both, Text, View).

%!  visits_view(-Views:list(dict)) is det.
%
%   The places where the owner spends most time, whether or not the policy names them.

visits_view(Views) :-
    owner_places(Places),
    findall(_{name: Text, title: Title, box: Edges, hours: Hours, saved: Saved},
            ( member(Place, Places),
              place{name: Name, box: Box, hours: Hours, saved: Saved} :< Place,
              shown_name(Name, Text),
              words_text(Name, Title),
              box_edges(Box, Edges)
            ),
            Views).

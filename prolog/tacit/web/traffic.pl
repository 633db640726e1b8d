:- module(tacit_review_traffic,
          [ waiting_view/1,             % -Views
            accesses_view/1             % -Views
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../english/phrases', [moment_phrase/2]).
:- use_module('../english/requests', [request_question/3]).
:- use_module('../workspace/traffic', [latest_accesses/1, waiting_questions/1]).

/** <module> What a server has met, as the page shows it

Call these in the workspace.
*/

%!  waiting_view(-Views:list(dict)) is det.
%!  accesses_view(-Views:list(dict)) is det.

waiting_view(Views) :-
    waiting_questions(Questions),
    findall(_{id: Id, sentence: Text, always: Rule},
            ( member(Question, Questions), question{id: Id, text: Text, always: Rule} :< Question ),
            Views).

accesses_view(Views) :-
    latest_accesses(Accesses),
    maplist(access_view, Accesses, Views).

access_view(Access, View) :-
    select_dict(access{request: Request, recorded: Seconds}, Access, Rest),
    request_question(Request, "at an unnamed place", Sentence),
    moment_phrase(Seconds, Moment),
    put_dict(_{sentence: Sentence, moment: Moment}, Rest, View).

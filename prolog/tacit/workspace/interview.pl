:- module(tacit_interview,
          [ interview/1,                % +Limit
            review_answers/1            % +Limit
          ]).
:- autoload(library(lists), [member/2]).
:- autoload(library(readutil), [read_line_to_string/2]).
:- use_module('../english/phrases', [counted/3]).
:- use_module('../english/questions', [print_enough/0, print_questions/1]).
:- use_module('../language/requests', [parts_request/2]).
:- use_module(answers, [note_skipped/1, record_answer/2, withdraw_answer/1]).
:- use_module(folder, [in_workspace/1]).
:- use_module(questions, [best_questions/2, past_questions/2]).
:- use_module(traffic, [answer_waiting/3, waiting_questions/1]).

/** <module> Putting questions to the owner at the terminal

Each answer is recorded at once. The workspace is not locked while the owner thinks.
*/

%!  interview(+Limit:integer) is det.
%
%   The requests that are waiting in a server come first. Each other question is chosen after the
%   answer before it.

interview(Limit) :-
    in_workspace(waiting_questions(Waiting)),
    without_prompt(pose_waiting(Waiting, Limit, Left)),
    (   Left =:= 0
    ->  true
    ;   next_question(First)
    ->  without_prompt(pose(First, Left, [], Posed)),
        report(Posed)
    ;   Waiting == []
    ->  print_questions([])
    ;   true
    ).

pose_waiting([Question|Questions], Limit, Left) :-
    Limit > 0,
    !,
    question{id: Id, text: Text, always: Rule} :< Question,
    format(string(Whole), "~w~n  \"always\" adds the rule: ~w~n ", [Text, Rule]),
    reply(_{text: Whole}, [once, always, deny, skip, quit], Answer),
    (   memberchk(Answer-Word, [once-once, always-always, deny-no])
    ->  in_workspace(answer_waiting(Id, Word, Summary)),
        writeln(Summary)
    ;   true
    ),
    (   Answer == quit -> Fewer = 0 ; Fewer is Limit - 1 ),
    pose_waiting(Questions, Fewer, Left).
pose_waiting(_, Left, Left).

next_question(Question) :-
    in_workspace(best_questions(1, [Question])).

% Posed are the questions so far, the latest first, as `Answer-Question`.
pose(Question, Limit, Before, Posed) :-
    (   get_dict(minor, Question, true),
        \+ ( member(_-Earlier, Before), get_dict(minor, Earlier, true) )
    ->  print_enough
    ;   true
    ),
    (   Before == []
    ->  reply(Question, [allow, deny, skip, quit], Answer)
    ;   reply(Question, [allow, deny, skip, back, quit], Answer)
    ),
    (   Answer == quit
    ->  Posed = Before
    ;   Answer == back
    ->  Before = [_-Last|Rest],
        take(back, Last),
        pose(Last, Limit, Rest, Posed)
    ;   take(Answer, Question),
        (   length([Answer-Question|Before], Count),
            Count < Limit,
            next_question(Next)
        ->  pose(Next, Limit, [Answer-Question|Before], Posed)
        ;   Posed = [Answer-Question|Before]
        )
    ).

take(Answer, Question) :-
    get_dict(request, Question, Parts),
    in_workspace(( parts_request(Parts, Request), taken(Answer, Request) )).

taken(skip, Request) :- !, note_skipped(Request).
taken(back, Request) :- !, withdraw_answer(Request).
taken(Effect, Request) :- record_answer(Effect, Request).

report(Posed) :-
    findall(x, ( member(Effect-_, Posed), memberchk(Effect, [allow, deny]) ), Answers),
    length(Answers, Count),
    counted(Count, answer, Text),
    format("Recorded ~w.~n", [Text]).

%!  review_answers(+Limit:integer) is det.
%
%   Poses the latest questions again. Skipping one keeps its answer.

review_answers(Limit) :-
    in_workspace(past_questions(Limit, Questions)),
    (   Questions == []
    ->  writeln("No question has been answered yet.")
    ;   without_prompt(pose_again(Questions, Posed)),
        report(Posed)
    ).

pose_again([], []).
pose_again([Question|Questions], Posed) :-
    question{text: Text, answer: Before} :< Question,
    once(words(Before, [Word|_])),
    format(string(Again), "~w You said ~w.", [Text, Word]),
    reply(_{text: Again}, [allow, deny, skip, quit], Answer),
    (   Answer == quit
    ->  Posed = []
    ;   memberchk(Answer, [skip, Before])
    ->  pose_again(Questions, Posed)
    ;   take(Answer, Question),
        Posed = [Answer-Question|Others],
        pose_again(Questions, Others)
    ).

:- meta_predicate without_prompt(0).

without_prompt(Goal) :-
    setup_call_cleanup(prompt(Old, ''), Goal, prompt(_, Old)).

reply(Question, Choices, Answer) :-
    get_dict(text, Question, Text),
    findall(Word, ( member(Choice, Choices), words(Choice, [Word|_]) ), Words),
    atomic_list_concat(Words, ', ', Menu),
    format("~w [~w] ", [Text, Menu]),
    flush_output,
    read_line_to_string(user_input, Line),
    (   Line \== end_of_file, stream_property(user_input, tty(true))
    ->  true
    ;   nl
    ),
    (   meaning(Line, Answer),
        memberchk(Answer, Choices)
    ->  true
    ;   reply(Question, Choices, Answer)
    ).

meaning(end_of_file, quit) :- !.
meaning(Line, Answer) :-
    normalize_space(atom(Typed), Line),
    downcase_atom(Typed, Word),
    words(Answer, Words),
    memberchk(Word, Words).

words(allow, [yes, y, allow]).
words(deny, [no, n, deny]).
words(once, [once, o]).
words(always, [always]).
words(skip, [skip, s, '']).
words(back, [back, b]).
words(quit, [quit, q]).

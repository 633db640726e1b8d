:- module(tacit_captions,
          [ audience_text/3,            % +Rule, +Subjects, -Text
            shown_name/2,               % +Name, -Text
            kind_title/2,               % ?Kind, ?Title
            change_remark/2,            % +Change, -Remark
            event_text/3                % +Event, -Time, -Text
          ]).
:- autoload(library(apply), [include/3, maplist/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../language/json', [name_string/2]).
:- use_module('../language/layout', [goal_text/3]).
:- use_module('../language/regions', [box_size/3]).
:- use_module('../language/rules',
              [class_test/3, clause_kind/2, list_test/3, rule_parts/5, tests_only/2]).
:- use_module(edits, [changes_summary/2]).
:- use_module(english, [clause_sentence/2]).
:- use_module(phrases, [listed/3, local_time_text/2]).

/** <module> The words on the review page
*/

%!  audience_text(+Rule, +Subjects:list, -Text:string) is det.
%
%   A heading for the Subjects whom Rule covers.

audience_text(Rule, Subjects, Text) :-
    rule_parts(Rule, _, [Subject|_], _, Goals),
    (   memberchk('$anyone', Subjects)
    ->  Text = "Anyone"
    ;   member(Goal, Goals),
        class_test(Subject, Goal, Class)
    ->  format(string(Text), "Any ~w", [Class])
    ;   length(Subjects, Count), between(1, 3, Count)
    ->  maplist(shown_name, Subjects, Names),
        listed(and, Names, Text)
    ;   include(tests_only(Subject), Goals, [Test|_]),
        \+ list_test(Subject, Test, _)
    ->  goal_text(['Subject'=Subject], Test, Text)
    ;   Text = "Others"
    ).

%!  shown_name(+Name, -Text:string) is det.

shown_name(Name, Text) :-
    (   memberchk(Name-Phrase, ['$anyone'-"anyone else", '$nobody'-"a request with no subject"])
    ->  Text = Phrase
    ;   name_string(Name, Text)
    ).

%!  kind_title(?Kind, ?Title:string) is nondet.

kind_title(add, "Add a rule").
kind_title(delete, "Delete a rule").
kind_title(change, "Change a rule").
kind_title(exception, "Add an exception").
kind_title(fact, "Add a fact").
kind_title(definition, "Define a condition").

%!  change_remark(+Change, -Remark:string) is nondet.
%
%   What the sentences of the rules leave unsaid.

change_remark(replace(cuboid(_, Old, _), cuboid(Name, New, _)), Remark) :-
    Old \== New,
    changes_summary([replace(cuboid(Name, Old, always), cuboid(Name, New, always))], Remark).
change_remark(replace(cuboid(Old, _, _), cuboid(New, _, _)), Remark) :-
    Old \== New,
    format(string(Remark), "~w is now called ~w.", [Old, New]).
change_remark(add(cuboid(Name, Box, _)), Remark) :-
    box_size(Box, Wide, Tall),
    maplist(distance, [Wide, Tall], [Width, Height]),
    format(string(Remark), "~w is a new place, ~w by ~w.", [Name, Width, Height]).
change_remark(Change, Remark) :-
    change_clause(Change, Side, Clause),
    clause_kind(Clause, background),
    clause_sentence(Clause, Sentence),
    (   Side == after
    ->  Remark = Sentence
    ;   string_concat("No longer so: ", Sentence, Remark)
    ).

distance(Metres, Text) :-
    (   Metres < 1000
    ->  format(string(Text), "~d m", [Metres])
    ;   format(string(Text), "~1f km", [Metres / 1000])
    ).

%!  event_text(+Event:dict, -Time:atom, -Text:string) is det.

event_text(Event, Time, Text) :-
    event{time: Seconds, event: Kind, summary: Summary} :< Event,
    local_time_text(Seconds, Time),
    (   memberchk(Kind-Lead, [accept-"Accepted. ", reject-"Rejected. "])
    ->  string_concat(Lead, Summary, Text)
    ;   Text = Summary
    ).

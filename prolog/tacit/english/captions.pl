:- module(tacit_captions,
          [ audience_text/3,            % +Rule, +Subjects, -Text
            circle_title/2,             % +Class, -Title
            place_caption/3,            % +Name, -Title, -Caption
            purpose_caption/2,          % +Purpose, -Text
            support_text/2,             % +Count, -Text
            shown_name/2,               % +Name, -Text
            unknown_name_text/4,        % +Field, +Name, +Guesses, -Text
            verdict_lead/3,             % +Kind, +Request, -Text
            kind_title/2,               % ?Kind, ?Title
            change_remark/2,            % +Change, -Remark
            event_text/3,               % +Event, -Time, -Text
            test_caption/5,             % +Sign, +Noun, +Goal, +Kind, -Text
            shares_sentence/2           % +Viewers, -Text
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../knowledge/changes', [change_clause/3]).
:- use_module('../knowledge/cuboids', [generated_name/1]).
:- use_module('../language/json', [name_string/2]).
:- use_module('../language/requests', [request_field/3]).
:- use_module('../language/rules', [clause_kind/2]).
:- use_module(conditions, [comparison_words/2]).
:- use_module(edits, [cuboid_moves/3]).
:- use_module(english, [clause_sentence/2]).
:- use_module(learned, [basis_sentence/2]).
:- use_module(nouns, [class_text/2]).
:- use_module(phrases,
              [ abridged/3, capitalised/2, counted/3, listed/3, local_time_text/2, name_text/2,
                window_phrase/2, words_text/2
              ]).
:- use_module(ranges, [field_ranges/4]).
:- use_module(shapes, [form_words/4]).
:- use_module(whereabouts, [area_phrase/2, cuboid_title/2, size_text/2]).

/** <module> The words on the review page
*/

%!  audience_text(+Rule, +Subjects:list, -Text:string) is det.
%
%   A heading for the Subjects whom Rule covers.

audience_text(Rule, Subjects, Text) :-
    field_ranges(Rule, _, [Range|_], _),
    (   memberchk('$anyone', Subjects)
    ->  Text = "Anyone"
    ;   Range = all_of([Class|_], _)
    ->  circle_title(Class, Text)
    ;   length(Subjects, Count), between(1, 3, Count)
    ->  maplist(shown_name, Subjects, Names),
        listed(and, Names, Text)
    ;   Text = "Several people"
    ).

%!  circle_title(+Class, -Title:string) is det.

circle_title(Class, Title) :-
    class_text(Class, Text),
    capitalised(Text, Title).

%!  place_caption(+Name, -Title:string, -Caption:string) is det.
%
%   What to call a cuboid in a list, and what to say of it there.

place_caption(Name, Title, Caption) :-
    once(tacit_kb:cuboid(Name, Where, When)),
    cuboid_title(Name, Title),
    findall(Part,
            (   Where \== anywhere,
                (   generated_name(Name) -> area_phrase(Name, Part) ; size_text(Where, Part) )
            ;   window_phrase(When, Part)
            ),
            Parts),
    atomic_list_concat(Parts, ', ', Joined),
    atom_string(Joined, Caption).

%!  purpose_caption(+Purpose, -Text:string) is det.

purpose_caption(Purpose, Text) :-
    name_text(Purpose, Name),
    format(string(Text), "Each of them, allow or deny, is only about requests for ~w.", [Name]).

%!  support_text(+Count:nonneg, -Text:string) is det.
%
%   Of a rule that was learned with a crowd, and that allows so many of the owner's answers.

support_text(0, Text) :-
    !,
    basis_sentence(crowd, Text).
support_text(Count, Text) :-
    counted(Count, answer, Answers),
    format(string(Text), "It rests on ~w of yours, and on the crowd for the rest.", [Answers]).

%!  test_caption(+Sign:oneof([so, not]), +Noun, +Goal, +Kind, -Text:string) is det.
%
%   What to call the values of a condition in the editor, as in "Amount is at most".

test_caption(Sign, Noun, Goal, Kind, Text) :-
    functor(Goal, Operator, _),
    once(( Kind == limit, comparison_words(Operator, Relation)
         ; Kind == names, Relation = "one of"
         ; Kind = form(Predicate), functor(Test, Predicate, 2), form_words(Test, _, _, Relation)
         )),
    words_text(Noun, Words),
    memberchk(Sign-Lead, [so-"", not-"unless "]),
    format(string(Phrase), "~w~w is ~w", [Lead, Words, Relation]),
    capitalised(Phrase, Text).

%!  shown_name(+Name, -Text:string) is det.

shown_name(Name, Text) :-
    (   memberchk(Name-Phrase, ['$anyone'-"anyone else", '$nobody'-"a request with no subject"])
    ->  Text = Phrase
    ;   name_string(Name, Text)
    ).

%!  unknown_name_text(+Field, +Name, +Guesses:list, -Text:string) is det.

unknown_name_text(Field, Name, Guesses, Text) :-
    name_string(Name, Spelling),
    (   memberchk(Field, [subject, target]) -> Kind = "nobody" ; string_concat("no ", Field, Kind) ),
    (   Guesses = [Guess|_]
    ->  name_text(Guess, Meant),
        format(string(Hint), "Did you mean ~w?", [Meant])
    ;   Hint = "It stands only for that very name."
    ),
    format(string(Text), "tacit knows ~w called ~q. ~w", [Kind, Spelling, Hint]).

%!  verdict_lead(+Kind, +Request, -Text:string) is det.
%
%   What introduces the rule that explains a verdict, or says that there is none.

verdict_lead(stranger, Request, Text) :-
    !,
    (   request_field(Request, subject, Subject) -> name_text(Subject, Who) ; Who = "a stranger" ),
    format(string(Text), "No rule allows ~w anything.", [Who]).
verdict_lead(Kind, _, Text) :-
    memberchk(Kind-Text, [ allow-"This rule allows it:",
                           deny-"This rule denies it:",
                           ask-"This rule has you asked first:",
                           doubt-"This rule might deny it, and doubt denies:",
                           fault-"This rule goes wrong on it, and that denies:",
                           nearest-"No rule allows it. This one comes nearest:"
                         ]).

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

change_remark(replace(cuboid(Was, Old, _), cuboid(Name, New, _)), Remark) :-
    cuboid_moves(cuboid(Was, Old, always), cuboid(Name, New, always), Moves),
    cuboid_title(Was, Title),
    format(string(Remark), "Change ~w: ~w.", [Title, Moves]).
change_remark(add(cuboid(Name, Box, _)), Remark) :-
    \+ generated_name(Name),
    Box \== anywhere,
    size_text(Box, Size),
    cuboid_title(Name, Title),
    format(string(Remark), "~w is a new place, ~w.", [Title, Size]).
change_remark(delete(cuboid(Name, _, _)), Remark) :-
    \+ generated_name(Name),
    cuboid_title(Name, Title),
    format(string(Remark), "~w is no longer a place.", [Title]).
change_remark(Change, Remark) :-
    change_clause(Change, Side, Clause),
    clause_kind(Clause, Kind),
    memberchk(Kind, [background, owner, zone]),
    \+ memberchk(Clause, [is_a(_, contact), empty_class(_)]),
    clause_sentence(Clause, Sentence),
    (   Side == after
    ->  Remark = Sentence
    ;   string_concat("No longer so: ", Sentence, Remark)
    ).

%!  event_text(+Event:dict, -Time:atom, -Text:string) is det.

event_text(Event, Time, Text) :-
    event{time: Seconds, event: Kind, summary: Summary} :< Event,
    local_time_text(Seconds, Time),
    (   memberchk(Kind-Lead, [accept-"Accepted. ", reject-"Rejected. "])
    ->  string_concat(Lead, Summary, Text)
    ;   Text = Summary
    ).

%!  shares_sentence(+Viewers:list, -Text:string) is semidet.
%
%   Each of Viewers is a name, or `null` for a link. Fails if there are none.

shares_sentence(Viewers, Text) :-
    findall(Name, ( member(Viewer, Viewers), ( Viewer == null -> Name = "a guest" ; Name = Viewer ) ), Names),
    Names \== [],
    abridged(and, Names, List),
    format(string(Text),
           "This leaves out what you are sharing with ~w for a while. That goes on wherever no deny rule holds, \c
            unless you end it on the Map.",
           [List]).

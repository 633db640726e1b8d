:- module(support,
          [ given/1,                    % +Text
            refusal/2,                  % +Text, -Message
            says/2                      % +Text, +Part
          ]).
:- use_module(library(tacit)).

%   Text is all the knowledge, as the file kb.pl.
given(Text) :-
    clear_knowledge,
    clear_decisions,
    tacit_loader:load_sources([source('kb.pl', Text)], false, _).

refusal(Text, Message) :-
    catch(( given(Text), fail ), error(tacit_input(Location, Cause), _), true),
    format(string(Message), "~w: ~w", [Location, Cause]).

says(Text, Part) :-
    once(sub_string(Text, _, _, _, Part)).

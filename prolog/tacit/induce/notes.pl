:- module(tacit_notes,
          [ taking_notes/2,             % :Goal, -Notes
            note_file/1,                % +File
            note_weight/4,              % +Origin, +Sign, +Atom, +Weight
            omit/2,                     % +Format, +Arguments
            warn/3,                     % +Origin, +Format, +Arguments
            origin_location/2,          % +Origin, -Location
            checking_at/2               % +Origin, :Goal
          ]).
:- use_module('../language/diagnostics', [input_error/3, problem/3]).
:- use_module('../language/reader', [checking/2, place_location/2]).

/** <module> What the readers of a problem have to tell

An *origin* is the place of a term that Prolog read, or just `File:Line`.
*/

:- meta_predicate taking_notes(0, -), checking_at(+, 0).
:- thread_local note/1.

%!  taking_notes(:Goal, -Notes:list) is det.
%
%   Notes holds `file(File)` for each file that Goal reads, `warning(Location, Text)`,
%   `omission(Text)` and `weight(Sign, Atom, Weight)`.

taking_notes(Goal, Notes) :-
    call_cleanup(( once(Goal), findall(Note, note(Note), Notes) ), retractall(note(_))).

%!  note_file(+File) is det.

note_file(File) :-
    assertz(note(file(File))).

%!  note_weight(+Origin, +Sign, +Atom, +Weight) is det.

note_weight(Origin, Sign, Atom, Weight) :-
    (   number(Weight),
        Weight >= 1.0e-4,
        Weight =< 1.0e9
    ->  Float is float(Weight),
        assertz(note(weight(Sign, Atom, Float)))
    ;   checking_at(Origin, problem(Weight, "the weight of ~q is ~q, and not a number from \c
                                             0.0001 to 1e9"-[Atom, Weight], ""))
    ).

%!  omit(+Format, +Arguments) is det.
%
%   Notes something that the problem asks for, and that is not searched.

omit(Format, Arguments) :-
    format(string(Text), Format, Arguments),
    assertz(note(omission(Text))).

%!  warn(+Origin, +Format, +Arguments) is det.
%
%   Notes a warning, unless the same has been given.

warn(Origin, Format, Arguments) :-
    format(string(Text), Format, Arguments),
    (   note(warning(_, Text))
    ->  true
    ;   origin_location(Origin, Location),
        assertz(note(warning(Location, Text)))
    ).

%!  origin_location(+Origin, -Location) is det.

origin_location(Origin, Location) :-
    (   place_location(Origin, Found)
    ->  Location = Found
    ;   Location = Origin
    ).

%!  checking_at(+Origin, :Goal) is det.
%
%   As checking/2, for any origin.

checking_at(Location, Goal) :-
    ( Location = _:_ ; Location == nowhere ),
    !,
    catch(Goal, tacit_problem(_, Message, _),
          (   Message = Format-Arguments
          ->  input_error(Location, Format, Arguments)
          ;   input_error(Location, "~w", [Message])
          )).
checking_at(Place, Goal) :-
    checking(Place, Goal).

:- module(tacit_notes,
          [ taking_notes/2,             % :Goal, -Notes
            note_file/1,                % +File
            warn/3,                     % +Origin, +Format, +Arguments
            origin_location/2,          % +Origin, -Location
            checking_at/2               % +Origin, :Goal
          ]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/reader', [checking/2, place_location/2]).

/** <module> What the readers of a problem have to tell

An *origin* is the place of a term that Prolog read, or just `File:Line`.
*/

:- meta_predicate taking_notes(0, -), checking_at(+, 0).
:- thread_local note/1.

%!  taking_notes(:Goal, -Notes:list) is det.
%
%   Notes holds `file(File)` for each file that Goal reads, and `warning(Location, Text)`.

taking_notes(Goal, Notes) :-
    call_cleanup(( once(Goal), findall(Note, note(Note), Notes) ), retractall(note(_))).

%!  note_file(+File) is det.

note_file(File) :-
    assertz(note(file(File))).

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

checking_at(File:Line, Goal) :-
    !,
    catch(Goal, tacit_problem(_, Message, _),
          (   Message = Format-Arguments
          ->  input_error(File:Line, Format, Arguments)
          ;   input_error(File:Line, "~w", [Message])
          )).
checking_at(Place, Goal) :-
    checking(Place, Goal).

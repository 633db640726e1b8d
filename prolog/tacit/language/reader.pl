:- module(tacit_reader,
          [ file_source/2,              % +File, -Source
            source_terms/3,             % +Source, +Module, -Terms
            fold_source/5,              % :Goal, +Source, +Module, ?State0, ?State
            place_location/2,           % +Place, -Location
            place_text/2,               % +Place, -Text
            place_layout/4,             % +Place, -Term, -Layout, -Options
            layout_text/3,              % +Place, +Layout, -Text
            sublayouts/3,               % +Term, +Layout, -Pairs
            checking/2,                 % +Place, :Goal
            place_diagnostic/5          % +Place, +Culprit, +Message, +Hint, -Diagnostic
          ]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- use_module(diagnostics, [error_text/2, text_diagnostic/5]).
:- use_module(native, [file_text/2]).
:- use_module(progress, [progress/2]).

/** <module> Reading Prolog text as data

Nothing here runs, expands or asserts what it reads. Each term comes with its *place*, from which
its layout and variable names can be read again. Most terms are plain facts that need neither, so
the first reading skips them.
*/

:- meta_predicate checking(+, 0), fold_source(4, +, +, ?, ?).

%!  file_source(+File, -Source) is det.
%
%   Source is `source(File, Text)`.

file_source(File, source(File, Text)) :-
    file_text(File, Text).

%!  source_terms(+Source, +Module, -Terms:list(pair)) is det.
%
%   Terms holds `Term-Place` for each term of Source, read with the operators and flags of Module.

source_terms(Source, Module, Terms) :-
    Source = source(_, Text),
    setup_call_cleanup(
        open_string(Text, In),
        catch(stream_terms(In, Source, Module, Terms),
              error(Formal, Context),
              unreadable(Formal, Context, In, Source)),
        close(In)).

stream_terms(In, Source, Module, Terms) :-
    (   next_term(In, Source, Module, Term, Place)
    ->  Terms = [Term-Place|Rest],
        stream_terms(In, Source, Module, Rest)
    ;   Terms = []
    ).

next_term(In, Source, Module, Term, place(Source, Module, Line, From, To)) :-
    read_term(In, Term, [module(Module), term_position(Start)]),
    \+ ( Term == end_of_file, at_end_of_stream(In) ),
    arg(1, Start, From),
    arg(2, Start, Line),
    character_count(In, To).

%!  fold_source(:Goal, +Source, +Module, ?State0, ?State) is det.
%
%   Calls Goal on each term and its place before reading the next, so Goal may change the syntax.

fold_source(Goal, Source, Module, State0, State) :-
    Source = source(_, Text),
    setup_call_cleanup(open_string(Text, In),
                       fold_stream(In, Goal, Source, Module, State0, State),
                       close(In)).

fold_stream(In, Goal, Source, Module, State0, State) :-
    (   catch(next_term(In, Source, Module, Term, Place),
              error(Formal, Context),
              unreadable(Formal, Context, In, Source))
    ->  Place = place(source(File, _), _, Line, _, _),
        (   Line mod 1024 =:= 0 -> progress("reading ~w, line ~D", [File, Line]) ; true ),
        call(Goal, Term, Place, State0, State1),
        fold_stream(In, Goal, Source, Module, State1, State)
    ;   State = State0
    ).

unreadable(Formal, Context, In, Source) :-
    (   subsumes_term(stream(_, _, _, _), Context)
    ->  arg(4, Context, Offset)
    ;   character_count(In, Offset)
    ),
    (   Formal = resource_error(_)
    ->  Message = "this term is too large or too deeply nested"
    ;   error_text(error(Formal, _), Message)
    ),
    syntax_hint(Formal, Hint),
    text_diagnostic(Source, Offset, Message, Hint, Diagnostic),
    throw(error(Diagnostic, _)).

syntax_hint(syntax_error(operator_expected), Hint) :-
    !,
    Hint = "is a comma, a full stop or a pair of quotes missing?".
syntax_hint(syntax_error(end_of_file), "a clause ends with a full stop") :- !.
syntax_hint(_, "").

%!  place_location(+Place, -Location) is det.

place_location(place(source(File, _), _, Line, _, _), File:Line).

%!  place_text(+Place, -Text:string) is det.
%
%   Text is the term at Place as it was typed.

place_text(place(source(_, Whole), _, _, From, To), Text) :-
    Length is To - From,
    sub_string(Whole, From, Length, _, Text).

%!  place_layout(+Place, -Term, -Layout, +Options) is det.
%
%   Reads the term at Place again, with its `subterm_positions` and further read_term/2 Options.

place_layout(Place, Term, Layout, Options) :-
    Place = place(_, Module, _, _, _),
    place_text(Place, Clause),
    term_string(Term, Clause, [module(Module), subterm_positions(Layout)|Options]).

%!  layout_text(+Place, +Layout, -Text:atom) is det.
%
%   Text is a subterm as it was typed.

layout_text(place(source(_, Whole), _, _, Base, _), Layout, Text) :-
    arg(1, Layout, From),
    arg(2, Layout, To),
    Start is Base + From,
    Length is To - From,
    sub_string(Whole, Start, Length, _, String),
    atom_string(Text, String).

%!  sublayouts(+Term, +Layout, -Pairs:list(pair)) is det.
%
%   Pairs holds `Subterm-Layout` for the arguments or list items of Term.

sublayouts(Term, term_position(_, _, _, _, Layouts), Pairs) :-
    !,
    compound_name_arguments(Term, _, Arguments),
    pairs_keys_values(Pairs, Arguments, Layouts).
sublayouts(List, list_position(_, _, Layouts, TailLayout), Pairs) :-
    !,
    pairs_keys_values(ItemPairs, Items, Layouts),
    append(Items, Tail, List),
    (   TailLayout == none
    ->  Pairs = ItemPairs
    ;   append(ItemPairs, [Tail-TailLayout], Pairs)
    ).
sublayouts({Term}, brace_term_position(_, _, Layout), [Term-Layout]) :- !.
sublayouts(Term, parentheses_term_position(_, _, Layout), [Term-Layout]) :- !.
sublayouts(_, _, []).

%!  checking(+Place, :Goal) is det.
%
%   Calls Goal, and turns a problem/3 that it finds into an error at the culprit.

checking(Place, Goal) :-
    catch(Goal, tacit_problem(Culprit, Message, Hint),
          ( place_diagnostic(Place, Culprit, Message, Hint, Diagnostic),
            throw(error(Diagnostic, _))
          )).

%!  place_diagnostic(+Place, +Culprit, +Message, +Hint, -Diagnostic) is det.
%
%   Culprit is a subterm of the term at Place, or `'$layout'(Layout)`.

place_diagnostic(Place, Culprit, Message, Hint, Diagnostic) :-
    Place = place(Source, _, _, Base, _),
    (   subsumes_term('$layout'(_), Culprit)
    ->  arg(1, Culprit, Found)
    ;   place_layout(Place, Term, Layout, []),
        (   nonvar(Culprit),
            subterm_layout(Term, Layout, Culprit, Found)
        ->  true
        ;   Found = Layout
        )
    ),
    arg(1, Found, From),
    Offset is Base + From,
    text_diagnostic(Source, Offset, Message, Hint, Diagnostic).

subterm_layout(Term, Layout, Wanted, Layout) :-
    Term =@= Wanted.
subterm_layout(Term, Layout, Wanted, Found) :-
    sublayouts(Term, Layout, Pairs),
    member(Subterm-Sublayout, Pairs),
    subterm_layout(Subterm, Sublayout, Wanted, Found).

:- module(tacit_repl,
          [ open_library/0,
            run_goal/1,                 % +Text
            greet/0
          ]).
:- autoload(library(lists), [member/2]).

/** <module> The toplevel of `tacit repl`
*/

%!  open_library is det.
%
%   Lets `user` see library(tacit) and the predicates of the knowledge.

open_library :-
    set_prolog_flag(on_error, print),   % The build left these strict.
    set_prolog_flag(on_warning, print),
    import_library(user),
    add_import_module(user, tacit_kb, end),
    % The library is part of the program, so there may be no file to find.
    assertz((user:prolog_load_file(Module:library(tacit), _) :- import_library(Module))).

import_library(Module) :-
    module_property(tacit, exports(Exports)),
    forall(member(Export, Exports), Module:import(tacit:Export)),
    op(500, fy, Module:(#)).

%!  run_goal(+Text) is semidet.
%
%   Reads a goal and proves it once in `user`.

run_goal(Text) :-
    term_string(Goal, Text),
    once(user:Goal).

%!  greet is det.
%
%   Readies the terminal, and says what to type.

greet :-
    (   stream_property(user_input, tty(true))
    ->  use_module(library(editline)),
        set_prolog_flag(color_term, true),
        use_module(library(ansi_term)),
        forall(greeting(Line), writeln(Line))
    ;   true
    ).

greeting("This is SWI-Prolog with library(tacit) and your knowledge. Ctrl-D leaves. Try:").
greeting("").
greeting("    list_policy(english).").
greeting("    allowed(Who, read, charles, location, Purpose).").
greeting("    why(request(zCars, read, charles, location, pickup)).").
greeting("    record_decision(allow, request(zCars, read, charles, location, pickup)).").
greeting("    learn(Clauses), add_clauses(Clauses).").
greeting("").

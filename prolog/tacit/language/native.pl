:- module(tacit_native,
          [ % Reading, in `reading_predicates.cpp`
            file_text/2,                % +File, -Text
            text_documents/3,           % +File, +Text, -Documents
            table_facts/3,              % +File, -Text, -Warnings
            table_cells/3,              % +File, -Rows, -Warnings
            file_cards/2,               % +File, -Cards
            text_name/2,                % +Text, -Name
            text_attribute/2,           % +Text, -Value
            texts_request/2,            % +Texts, -Request
            zone_name/2,                % +Text, -Name
            week_time/4,                % +Zone, +Seconds, -Day, -Minute
            % Patterns, spellings and networks, in `condition_predicates.cpp`
            pattern_match/3,            % +Pattern, +Name, -Outcome
            pattern_pieces/2,           % +Pattern, -Pieces
            pattern_candidates/3,       % +Patterns, +Names, -Lists
            pattern_states/3,           % +Patterns, +Most, -States
            name_likeness/2,            % +Name, -Likeness
            loose_pattern/2,            % +Pattern, -String
            network_match/3,            % +Network, +Address, -Outcome
            network_parts/4,            % +Network, -Cidr, -Bytes, -Prefix
            show_progress/1,            % +Text
            % For the analysis and the exports, in `export_predicates.cpp`
            text_decomposed/2,          % +Text, -String
            unicode_tables/2,           % -Decompositions, -Classes
            aws_action/4,               % +Name, -Action, -Forms, -ManagesPermissions
            aws_actions/2,              % +Wildcard, -Actions
            aws_takes/2,                % +Action, +Arn
            aws_arn_name/2,             % +Arn, -Name
            % Learning, in `learning_predicates.cpp`
            file_decisions/4,           % +File, -Decisions, -Given, -Warnings
            learn/5,                    % +Decisions, +Options, -Clauses, -Text, -Warnings
            file_crowd/3,               % +File, -Crowd, -Profiles
            find_places/2,              % +Options, -Places
            % Mixtures, in `mixture_predicates.cpp`
            fit_mixture/7,              % +Dimensions, +Points, +Weights, +Fitting, -Mixture, -L, -BIC
            fit_classifier/7,           % +Dimensions, +Allowed, +Denied, +Others, +Weight, +Fitting, -Fit
            classify/5,                 % +Dimensions, +Classifier, +Points, -Effect, -Probability
            mixture_log_densities/4,    % +Dimensions, +Mixture, +Points, -Logarithms
            sample_mixture/4,           % +Mixture, +Count, +Seed, -Points
            mixture_divergence/5,       % +A, +B, +Samples, +Seed, -Divergence
            match_components/3,         % +A, +B, -Pairs
            mixture_strategies/1,       % -Names
            step_mixture/8,             % +Dimensions, +Now, +Target, +Points, +Way, +Seed, -Next, -Step
            classifier_cuboids/3,       % +Classifier, +Width, -Rules
            cuboids_mixture/3,          % +Facts, +Width, -Mixture
            % ILP problems, in `induction_predicates.cpp`
            file_facts/3,               % +File, -Runs, -Rest
            text_facts/3,               % +Text, -Runs, -Rest
            unpack/2,                   % +Items, -Terms
            replace_clauses/2,          % +Head, +Facts
            run_induction/3,            % +Source, +Options, -Results
            saturate/4,                 % +Source, +Options, +Example, -Clause
            % The workspace's folder, in `workspace_predicates.cpp`
            create_workspace/3,         % +Folder, +Policy, +Knowledge
            await_writers/1,            % +Folder
            check_workspace/2,          % +Folder, -State
            enter_workspace/1,          % +Folder
            detach_workspace/0,
            leave_workspace/0,
            sql/3,                      % +Query, +Parameters, -Rows
            erase_decisions/3,          % +Condition, +Parameters, -Count
            policy_text/1,              % -Text
            plain_text/2,               % +Text, -Plain
            spread_fixes/2,             % +Most, -Fixes
            replace_policy/2,           % +TextOrVersion, +Event
            rewrite_file/2,             % +File, +Text
            record_request/2,           % +Decision, +Occasion
            take_back/3,                % +Condition, +Parameters, -Count
            record_file/3,              % +File, +Choices, -Warnings
            remove_file/3,              % +Name, -Decisions, -Fixes
            % Tables of decisions, in `table_predicates.cpp`
            table_new/5,                % +Source, -Key, -Size, -Allowed, -Moments
            table_free/1,               % +Key
            table_inside/4,             % +Key, +Cuboid, -Sure, -Possible
            table_groups/4,             % +Key, +Parts, +Rows, -Groups
            table_named/4,              % +Key, +Position, +Names, -Rows
            table_members/4,            % +Key, +Parts, +GroupIds, -Rows
            table_decisions/3,          % +Key, +Rows, -Decisions
            table_learn/5,              % +Key, +Rows, +Options, -Clauses, -Bases
            table_questions/7,          % +Key, +Rows, +Agenda, +Options, +Count, -Requests, -Worths
            table_edits/5,              % +Key, +Rows, +Rules, +Known, -Edits
            table_answers/3,            % +Key, +Options, -Rows
            table_refusals/4,           % +Key, +Denied, +Moments, -Clauses
            edit_lengths/4,             % +Key, +Rows, +Edits, -Bits
            edit_score/6,               % +Log, +Corrected, +Broken, +Edit, -Gain, -Saved
            rows_sample/4               % +Rows, +Most, +Seed, -Sample
          ]).

/** <module> The predicates that are written in C++

The `tacit` executable registers them in this module before Prolog starts. Stock `swipl` gets them
from `tacit.so`, on the `foreign` search path or in the build folder beside these sources. The files
named above are in `src/bridge`, and say more of each.
*/

load_native :-
    predicate_property(file_text(_, _), foreign),
    !.
load_native :-                          % The state is saved before the program is linked.
    current_prolog_flag(tacit_saving_state, true),
    !,
    module_property(tacit_native, exports(Predicates)),
    discontiguous(Predicates).
load_native :-
    (   absolute_file_name(foreign(tacit), Library,
                           [file_type(executable), access(read), file_errors(fail)])
    ->  true
    ;   prolog_load_context(directory, Here),
        absolute_file_name('../../../build/tacit', Library,
                           [relative_to(Here), file_type(executable), access(read)])
    ),
    use_foreign_library(Library, install_tacit).

:- load_native.

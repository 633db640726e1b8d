:- module(tacit_shapes,
          [ shape_condition/2,          % ?Module, ?Template
            shape_mistake/4,            % @Goal, -Culprit, -Message, -Hint
            shape_formula/4,            % @Goal, -Value, ?Field, -Formula
            shape_cells/5,              % +Cuts, +Individuals, +Taken, -Cells, -Loose
            cell_shapes/3,              % +Kind, -In, -Out
            joined_cells/3,             % +Kind, +Next, -Both
            shape_characters/2,         % +Shape, -Characters
            shape_template/2,           % +Shape, -Text
            shape_index/3,              % +Shapes, +Numbered, -Index
            shape_sets/4,               % +Index, +Shape, -Sure, -Unsure
            doubted_shape/3,            % +Shape, +Field, -Condition
            rego_call/5,                % +Shape, +Mode, +Field, -Function, -Constants
            cedar_test/4,               % +Shape, ?Mode, -Member, -Test
            cedar_guard/2               % ?Member, ?Format
          ]).

/** <module> What a kind of condition must say of itself

A *shape* is a test of one name that needs no knowledge, such as `network('10.1.0.0/16')`. Each kind of
shape is a module in `shapes/`, which adds its clauses to the predicates below, and `english/shapes.pl`
has its words. `shapes/networks.pl` is the one to copy.

A mode is `sure`, for the names that have a shape, or `maybe`, for those that might too.
*/

:- multifile
    shape_condition/2, shape_mistake/4, shape_formula/4, shape_cells/5, cell_shapes/3, joined_cells/3,
    shape_characters/2, shape_template/2, shape_index/3, shape_sets/4, doubted_shape/3, rego_call/5,
    cedar_test/4, cedar_guard/2.

% The language

%!  shape_condition(?Module, ?Template) is nondet.
%
%   Rules may call this predicate of Module, which throws `tacit_doubt` where it cannot tell. An atom
%   among the arguments of Template is what to call a variable that stands there.

%!  shape_mistake(@Goal, -Culprit, -Message, -Hint) is nondet.
%
%   Goal has an argument that cannot be meant. The rest is as problem/3 takes it.

% The analysis

%!  shape_formula(@Goal, -Value, ?Field, -Formula) is semidet.
%
%   The guarded Goal tests Value, and cannot go wrong. If Value is Field, Goal means Formula, whose
%   atoms are `shape(Field, Shape)`.

%!  shape_cells(+Cuts:ordset, +Individuals:ordset, +Taken:trie, -Cells:list, -Loose:list(pair)) is nondet.
%
%   There is an answer for each kind. Its shapes among Cuts divide the strangers into Cells, each
%   `cell(Kind, Representatives)`. The representatives are not yet Taken. Loose pairs each cut for which they
%   may not stand for all strangers with the reason, as `english/shapes.pl` words it.

%!  cell_shapes(+Kind, -In:list, -Out:list) is det.
%
%   A cell of Kind holds the names that have each shape In, and surely none of Out. `might(Shape)` is
%   in the mode `maybe`.

%!  joined_cells(+Kind, +Next, -Both) is semidet.
%
%   The cells lie in order, and a report may tell two neighbours as one.

%!  shape_characters(+Shape, -Characters:string) is semidet.
%
%   Names of this shape are spelt with these, so a pattern with any other character fits none of them.

%!  shape_template(+Shape, -Text:atom) is semidet.
%
%   Rules mention Text for the sake of Shape, and it is nobody's name.

%!  shape_index(+Shapes:ordset, +Numbered:list(pair), -Index) is nondet.
%!  shape_sets(+Index, +Shape, -Sure, -Unsure) is semidet.
%
%   There is an Index for each kind among Shapes, over all the `Name-Bit` of Numbered. From it come the
%   set of the names that have a Shape, and a set that adds those in doubt. That may have further bits
%   than Numbered. Trying each name on each shape would take quadratic time.

% The exports

%!  doubted_shape(+Shape, +Field, -Condition) is semidet.
%
%   Condition is that of `plan.pl` for the mode `maybe`, and has only shapes in the mode `sure`. Without
%   one, the engines must have a test for each mode.

%!  rego_call(+Shape, +Mode, +Field, -Function, -Constants:list) is det.
%
%   That function of `library.rego` takes the field and Constants, which are strings or `code(Text)`.

%!  cedar_test(+Shape, ?Mode, -Member, -Test) is nondet.
%!  cedar_guard(?Member, ?Format) is nondet.
%
%   `request.mjs` derives Member from the field, or leaves it out if the field is in doubt. Test is `true`
%   or `Format-Arguments`, where an argument is a string, `code(Text)`, `member(Name)`, or `shifted(Limit)`
%   for a number that must be made whole. A guard raises an error if Member has the wrong type. Each
%   `~w` in it is the field's record.

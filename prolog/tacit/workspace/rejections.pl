:- module(tacit_rejections,
          [ rejections/2,               % +Errors, -Rejections
            turned_down/2               % +Rejections, +Changes
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2, nth0/3]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- autoload(library(solution_sequences), [distinct/2]).
:- autoload(library(terms), [mapsubterms/3]).
:- use_module('../decide/coverage', [granted_rows/2]).
:- use_module('../decide/table', [allowed_rows/2, row_decisions/3, with_table/3]).
:- use_module('../knowledge/changes', [supposing/2]).
:- use_module('../language/bitsets', [union_of/2]).
:- use_module('../language/native', [rows_sample/4, sql/3]).
:- use_module('../language/requests', [request_fields/3]).
:- use_module(folder, [stored_term/2]).
:- use_module(policy_errors, [flipped_rows/4]).
:- use_module(stored_suggestions, [suggestion_id/2]).
:- use_module(versions, [adjusted_suggestion/1]).

/** <module> Not suggesting again what the owner has turned down

More decisions move a suggestion's edges a little, and so give it another id. It is therefore known
by what it does. A *probe* is a decision that the rejected suggestion would now correct, as if it were
about one of the subjects whom that would affect.
*/

%!  rejections(+Errors, -Rejections:list) is det.
%!  turned_down(+Rejections:list, +Changes:list) is semidet.
%
%   Changes are those of a rejected suggestion. Or they would decide alike all its witnesses, or most
%   of its probes for each subject. Or they mostly correct what the owner left uncorrected
%   in adjusting a suggestion.

rejections(Errors, Rejections) :-
    findall(Rejection, rejection(Errors, Rejection), Rejections).

rejection(Errors, Rejection) :-
    sql('SELECT id, changes, witnesses FROM suggestions WHERE rejected IS NOT NULL', [], Rows),
    member([Name|Texts], Rows),
    maplist(stored_term, [Changes, Stored], Texts),
    mapsubterms(with_no_attributes, Stored, Witnesses),
    (   atom_string(Id, Name),
        Rejection = id(Id)
    ;   Rejection = all(Witnesses)
    ;   probes(Errors, Changes, Witnesses, Probes),
        Rejection = most(Probes)
    ).
rejection(Errors, declined(Errors, Rows)) :-
    adjusted_suggestion(Id),
    sql('SELECT changes FROM suggestions WHERE id = ?', [Id], [[Text]]),
    stored_term(Changes, Text),
    corrected_rows(Errors, Changes, Rows).

% Fails if the policy no longer has what Changes would edit.
corrected_rows(Errors, Changes, Rows) :-
    catch(flipped_rows(Errors, Changes, Rows, _), tacit_problem(_, _, _), fail),
    Rows =\= 0.

% Format 1 stored requests that had no place for any.
with_no_attributes(context(Position, Time), context(Position, Time, [])).

probes(Errors, Changes, Witnesses, Probes) :-
    corrected_rows(Errors, Changes, Rows),
    rows_sample(Rows, 24, 0, Sample),
    get_dict(table, Errors, Table),
    row_decisions(Table, Sample, Decisions),
    findall(Effect-Request,
            ( distinct(Effect-Subject,
                       ( member(Effect-Witness, Witnesses), request_fields(Witness, [Subject|_], _) )),
              member(decision(Effect, Past, _), Decisions),
              request_fields(Past, [_|Matter], Context),
              request_fields(Request, [Subject|Matter], Context)
            ),
            Tried),
    settled_rows(Tried, Changes, _, Settled),
    findall(Probe, ( nth0(Row, Tried, Probe), getbit(Settled, Row) =:= 1 ), Probes).

% Open are the requests that the policy does not decide as their effects say. Changes would settle some.
settled_rows(Requests, Changes, Open, Settled) :-
    with_table(Requests, Table,
               ( granted_rows(Table, Before),
                 supposing(Changes, granted_rows(Table, After)),
                 allowed_rows(Table, Wanted)
               )),
    Open is Before xor Wanted,
    Settled is Open /\ (Before xor After).

turned_down(Rejections, Changes) :-
    member(Rejection, Rejections),
    rules_out(Rejection, Changes),
    !.

rules_out(id(Id), Changes) :-
    suggestion_id(Changes, Id).
rules_out(all(Witnesses), Changes) :-
    settled_rows(Witnesses, Changes, Open, Settled),
    Open =\= 0,
    Open =:= Settled.
rules_out(most([Probe|Probes]), Changes) :-
    settled_rows([Probe|Probes], Changes, _, Settled),
    findall(Subject-Bit,
            ( nth0(Row, [Probe|Probes], _-Request),
              request_fields(Request, [Subject|_], _),
              Bit is 1 << Row
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    forall(member(_-Bits, Groups), ( union_of(Bits, Rows), is_mostly(Rows, Settled) )).
rules_out(declined(Errors, Declined), Changes) :-
    corrected_rows(Errors, Changes, Rows),
    is_mostly(Rows, Declined).

is_mostly(Rows, Among) :-
    2 * popcount(Rows /\ Among) >= popcount(Rows).

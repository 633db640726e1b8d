:- module(tacit_pure,
          [ check_pure/2,               % +Goal, +Defined
            further_built_in/1          % ?Indicator
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../language/diagnostics', [problem/3]).
:- use_module('../language/safety', [check_call/2]).

/** <module> The built-ins that a background may call

They are those of a knowledge file, and the rest of SWI-Prolog's that give the same answers every
time, change nothing, and call no goal that is given to them.
*/

%!  check_pure(+Goal, +Defined:ordset) is det.
%
%   As check_call/2, for a background.

check_pure(Goal, Defined) :-
    (   callable(Goal),
        functor(Goal, Name, Arity),
        further_built_in(Name/Arity)
    ->  true
    ;   catch(check_call(Goal, Defined), tacit_problem(Culprit, Message, Hint),
              object(Goal, Culprit, Message, Hint))
    ).

object(Goal, Culprit, Message, Hint) :-
    (   Culprit =@= Goal,
        callable(Goal),
        functor(Goal, Name, Arity),
        (   current_predicate(system:Name/Arity)
        ;   '$in_library'(Name, Arity, _)
        )
    ->  problem(Goal, "~q is not allowed in a background"-[Name/Arity],
                "only pure built-ins are; --trust lifts this for your own programs")
    ;   problem(Culprit, Message, Hint)
    ).

%!  further_built_in(?Indicator) is nondet.

further_built_in(Indicator) :-
    built_ins(_, Indicators),
    member(Indicator, Indicators).

built_ins(terms,
          [ (?=)/2, acyclic_term/1, cyclic_term/1, compound_name_arguments/3, compound_name_arity/3,
            copy_term_nat/2, duplicate_term/2, functor/4, nonground/2, numbervars/3, rational/1,
            rational/3, subsumes_term/2, term_hash/2, term_variables/3, unifiable/3,
            unify_with_occurs_check/2, variant_sha1/2, sub_term/2, simple/1, genarg/3, otherwise/0
          ]).
built_ins(text,
          [ atom_string/2, atomics_to_string/2, char_type/2, code_type/2, number_string/2,
            split_string/4, string_chars/2, string_code/3, string_codes/2, string_concat/3,
            string_length/2, string_lower/2, string_upper/2, sub_atom_icasechk/3, sub_string/5,
            text_to_string/2
          ]).
built_ins(numbers,
          [ divmod/4, float_class/2, nth_integer_root_and_remainder/4, abs/2, sign/2, round/2,
            floor/2, ceiling/2, sqrt/2, pow/3, log/2, log10/2, sin/2, cos/2, tan/2, asin/2, acos/2,
            atan/2, atan2/3
          ]).
built_ins(lists,
          [ clumped/2, nth0/4, nth1/4, prefix/2, proper_length/2, select/4, selectchk/3,
            selectchk/4, sumlist/2, merge/3, merge_set/3
          ]).
built_ins(pairs,
          [ group_pairs_by_key/2, pairs_keys/2, pairs_keys_values/3, pairs_values/2,
            transpose_pairs/2
          ]).
built_ins(sets,
          [ is_ordset/1, list_to_ord_set/2, ord_add_element/3, ord_del_element/3, ord_disjoint/2,
            ord_empty/1, ord_intersect/2, ord_intersect/3, ord_intersection/2, ord_intersection/3,
            ord_intersection/4, ord_memberchk/2, ord_selectchk/3, ord_seteq/2, ord_subset/2,
            ord_subtract/3, ord_symdiff/3, ord_union/2, ord_union/3, ord_union/4
          ]).
built_ins(trees,
          [ assoc_to_keys/2, assoc_to_list/2, assoc_to_values/2, empty_assoc/1, gen_assoc/3,
            get_assoc/3, list_to_assoc/2, put_assoc/4
          ]).

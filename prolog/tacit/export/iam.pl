:- module(tacit_iam,
          [ iam_json/2                  % -Text, -Warnings
          ]).
:- autoload(library(apply), [convlist/3, exclude/3, maplist/2, maplist/3, partition/4]).
:- autoload(library(lists), [append/2, member/2]).
:- autoload(library(ordsets), [ord_memberchk/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- use_module('../english/losses', [loss_warnings/2]).
:- use_module('../language/diagnostics', [input_error/3]).
:- use_module('../language/iam_wildcards', [path_escape/1]).
:- use_module('../language/json', [json_line/2, json_text/2]).
:- use_module('../language/native',
              [ aws_action/4, aws_takes/2, name_likeness/2, pattern_match/3, pattern_pieces/2,
                text_decomposed/2, text_name/2
              ]).
:- use_module(grants, [standing_grants/5]).

/** <module> A policy as AWS IAM's identity policies

The subject is the ARN of a role or user, the action is `service:Action` and the resource an ARN, as
CloudTrail is read. A permission is `permission(Principal, Action, Resource)`. Each of the last two is
`is(Text)` or `is_not(Texts)`, spelt as IAM reads it, and a resource may be `under(Prefix)`. Until it is
paired with an action, a resource may also be `name(Arn)` or `none`.
*/

%!  iam_json(-Text:string, -Warnings:list) is det.
%
%   Text is an object with a policy document for each principal. Warnings tell of all that the policy
%   allows and the documents do not.

iam_json(Text, Warnings) :-
    standing_grants('IAM', [subject, action, resource], Grants, Denials, Unseen),
    maplist(require_actions, Denials),
    findall(Found, ( member(Grant, Grants), granted(Grant, Found) ), All),
    partition(subsumes_term(permission(_, _, _)), All, Permissions, Lacking),
    findall(Principal-(Resource-Action), member(permission(Principal, Action, Resource), Permissions),
            Pairs),
    grouped(Pairs, Groups),
    maplist(document, Groups, Documents),
    findall(Loss, ( member(Document, Documents), oversized(Document, Loss) ), Long),
    append([Unseen, Lacking, Long], Losses),
    loss_warnings(Losses, Warnings),
    json_text(json(Documents), Plain),
    string_codes(Plain, Codes),
    with_output_to(string(Text), maplist(put_escaped, Codes)).

% No editor then composes an accent. Not every reader of JSON takes a pair of surrogates.
put_escaped(Code) :-
    (   between(0x80, 0xFFFF, Code) -> format("\\u~|~`0t~16r~4+", [Code]) ; put_code(Code) ).

grouped(Pairs, Groups) :-
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups).

% IAM would accept the exception, and go on allowing what was meant. A wayward path is among the names
% only because it may be any name.
require_actions(grant(Location, [_, reach(Given, _), _])) :-
    (   Given = only(Names, _),
        member(Name, Names),
        \+ action_text(Name, _),
        \+ name_likeness(Name, "")
    ->  input_error(Location, "cannot export this rule: IAM has no action ~w, so it would deny nothing; \c
                               name each action that IAM authorises the call by", [Name])
    ;   true
    ).

granted(grant(Location, [Subjects, Actions, Resources]), Found) :-
    findall(Principal, principal(Subjects, Principal), Who),
    findall(Action, action(Actions, Action), How),
    findall(Resource, resource(Resources, Resource), What),
    maplist(exclude(subsumes_term(lacks(_, _))), [Who, How, What], [Principals, Said, Named]),
    findall(Action-Resource-Element,
            ( member(Action, Said), member(Resource, Named), taken(Action, Resource, Element) ),
            Pairs),
    (   (   member(Values, [Who, How, What]),
            member(lacks(Reason, Value), Values)
        ;   unpaired(Said, Named, Pairs, Reason, Value)
        ),
        Found = Location-lacks(Reason, Value)
    ;   memberchk(_-_-under(_), Pairs),
        Found = Location-because("a Deny keeps paths that may lead elsewhere, as with .., out of this \c
                                  prefix; it overrides the principal's other policies too", [])
    ;   member(Principal, Principals),
        member(Action-_-Element, Pairs),
        Found = permission(Principal, Action, Element)
    ).

% Element grants Action on Resource. There is none if IAM never asks for the two together, or if it
% would grant more.
taken(is(Action), Resource, Element) :-
    aws_action(Action, _, [], _),
    !,
    memberchk(Resource, [none, is("*"), is_not(_)]),
    Element = is("*").
taken(Action, name(Arn), is(Text)) :-
    !,
    (   Action = is(Name), Name \== "*" -> aws_takes(Name, Arn) ; true ),
    arn_text(Arn, Text).
taken(_, Resource, Resource) :-
    Resource \== none.

% Lists of actions and resources may hold pairs that IAM never asks for. That loses nothing, if each of
% the two has another partner.
unpaired(Actions, Resources, Pairs, Reason, Text) :-
    findall(Key, ( member(Action-Resource-_, Pairs), member(Key, [Action-action, Resource-resource]) ), Keys),
    sort(Keys, Paired),
    member(Action, Actions),
    member(Resource, Resources),
    \+ taken(Action, Resource, _),
    \+ ( Resource \== none, ord_memberchk(Action-action, Paired), ord_memberchk(Resource-resource, Paired) ),
    misfit(Action, Resource, Reason, Text).

misfit(Action, none, Reason, Text) :-
    !,
    (   Action = is(Name), Name \== "*" -> true ; Name = "calls" ),
    format(string(Text), "~w with no resource", [Name]),
    Reason = "IAM allows that only with \"*\", which is every resource; `_` in the rule says so".
misfit(is(Action), Resource, Reason, Text) :-
    arg(1, Resource, Arn),
    format(string(Text), "~w on ~w", [Action, Arn]),
    (   aws_action(Action, _, [], _)
    ->  Reason = "the action takes only \"*\"; `absent/1` or `_` in the rule says so"
    ;   Reason = "the action takes no such resource"
    ).

principal(reach(all_but(Names, Items), _), lacks("a policy is attached to one role or user", Value)) :-
    Value = all_but(subject, Names, Items).
principal(reach(only(_, Items), _), lacks("a policy is attached to one role or user", Item)) :-
    member(Item, Items).
principal(reach(only(Names, _), _), Principal) :-
    member(Name, Names),
    (   member(Pattern, ['arn:{name}:iam::{number}:role/**', 'arn:{name}:iam::{number}:user/**']),
        pattern_match(Pattern, Name, values(_))
    ->  Principal = Name
    ;   Principal = lacks("it is not the ARN of a role or user", name(Name))
    ).

% What cannot be an action is never asked for, so it need not be excepted.
action(reach(all_but(Names, Items), _), Action) :-
    (   Items == []
    ->  convlist(action_text, Names, Texts),
        findall(Twin, ( member(Text, Texts), versioned(Text, Twin), \+ memberchk(Twin, Texts) ), Twins),
        (   append([Texts, Twins], Excepted),
            excepting(Excepted, Action)
        ;   member(Twin, Twins),
            Action = lacks("given a version, it does what an action that is not allowed does; deny it too", Twin)
        )
    ;   Action = lacks("IAM cannot make that exception", all_but(action, Names, Items))
    ).
action(reach(only(_, Items), _), lacks("IAM has no such wildcard", Item)) :-
    member(Item, Items).
action(reach(only(Names, _), _), Action) :-
    member(Name, Names),
    (   action_text(Name, Text)
    ->  Action = is(Text)
    ;   Action = lacks("IAM has no such action", name(Name))
    ).

action_text(Name, Text) :-
    atom(Name),
    aws_action(Name, Action, _, _),
    atom_string(Action, Text).

versioned(Action, Twin) :-
    atomic_list_concat([Verb, Rest], 'Object', Action),
    atomic_list_concat([Verb, 'ObjectVersion', Rest], Name),
    action_text(Name, Twin).

excepting(Texts, Value) :-
    sort(Texts, Sorted),
    (   Sorted == [] -> Value = is("*") ; Value = is_not(Sorted) ).

% "*" and NotResource also allow a call that has no resource.
resource(reach(all_but(Names, Items), Missing), Resource) :-
    (   Items == [], Missing == true
    ->  findall(Text, ( member(Name, Names), excepted_arn(Name, Text) ), Texts),
        excepting(Texts, Resource)
    ;   Items == []
    ->  Reason = "IAM would also allow calls with no resource, of which a deny rule is in doubt",
        Resource = lacks(Reason, all_but(resource, Names, Items))
    ;   Resource = lacks("IAM cannot make that exception", all_but(resource, Names, Items))
    ).
resource(reach(only(_, _), true), none).
resource(reach(only(_, Items), _), Resource) :-
    member(Item, Items),
    (   prefix(Item, Prefix), arn_text(Prefix, Text)
    ->  Resource = under(Text)
    ;   Resource = lacks("IAM's * stands for any text, slashes included", Item)
    ).
resource(reach(only(Names, Items), _), Resource) :-
    member(Name, Names),
    \+ ( member(pattern(Pattern), Items),
         prefix(pattern(Pattern), _),
         pattern_match(Pattern, Name, values(_))
       ),
    (   arn_text(Name, _)
    ->  Resource = name(Name)
    ;   Resource = lacks("it is not an ARN", name(Name))
    ).

prefix(pattern(Pattern), Prefix) :-
    pattern_pieces(Pattern, [text(Prefix), hole(**)]).

% An exception covers an accent whether it is composed or not, as a deny rule does.
excepted_arn(Name, Text) :-
    arn_text(Name, Exact),
    (   Text = Exact
    ;   text_decomposed(Exact, Text)
    ;   text_name(Exact, Composed),
        atom_string(Composed, Text)
    ).

% A name's own wildcards and dollars stay text.
arn_text(Name, Text) :-
    \+ number(Name),
    split_string(Name, ":", "", ["arn", _, _, _, _, _|_]),
    atom_chars(Name, Marked),
    unmarked(Marked, Chars),
    maplist(literal_char, Chars, Pieces),
    atomics_to_string(Pieces, Text).

% CloudTrail's reader puts these joiners before a character that must not be composed.
unmarked([], []).
unmarked([First|Rest], [Char|Chars]) :-
    (   First == '\u200C', Rest = ['\u200D', Char|Others] -> true ; Char = First, Others = Rest ),
    unmarked(Others, Chars).

literal_char(Char, Piece) :-
    (   memberchk(Char, [*, ?, $])
    ->  atomic_list_concat(['${', Char, '}'], Piece)
    ;   Piece = Char
    ).

% Resources with the same actions share a statement.
document(Principal-Pairs, Principal=json(['Version'="2012-10-17", 'Statement'=Statements])) :-
    grouped(Pairs, ByResource),
    findall(Actions-Resource, member(Resource-Actions, ByResource), Swapped),
    grouped(Swapped, ByActions),
    findall(json(['Effect'="Allow", Action, Resource]),
            ( member(Actions-Resources, ByActions),
              element('Action', Actions, Action),
              element('Resource', Resources, Resource)
            ),
            Allows),
    findall(Denial, ( member(Actions-Resources, ByActions), denial(Actions, Resources, Denial) ), Denials),
    append([Allows, Denials], Statements).

element(Key, Values, Key=Texts) :-
    findall(Text,
            ( member(Value, Values),
              ( Value = is(Text) ; Value = under(Prefix), string_concat(Prefix, "?*", Text) )
            ),
            Texts),
    Texts \== [].
element(Key, Values, Negated=Texts) :-
    member(is_not(Texts), Values),
    atom_concat('Not', Key, Negated).

% No pattern matches a path that may lead elsewhere, but IAM's * would.
denial(Actions, Resources, json(['Effect'="Deny", Action, 'Resource'=Texts])) :-
    findall(Text,
            ( member(under(Prefix), Resources),
              path_escape(Escape),
              atomics_to_string([Prefix, *, Escape, *], Text)
            ),
            Texts),
    Texts \== [],
    element('Action', Actions, Action).

oversized(Principal=Document, nowhere-because(Format, [Principal])) :-
    json_line(Document, Line),
    split_string(Line, " ", "", Words),
    atomics_to_string(Words, Packed),
    string_length(Packed, Length),
    Length > 6144,
    Format = "the policy of ~w is longer than the 6,144 characters of a managed policy".

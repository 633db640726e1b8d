:- module(tacit_networks,
          [ in_network/2                % +Address, +Network
          ]).
:- autoload(library(apply), [convlist/3, exclude/3, foldl/4]).
:- autoload(library(error), [domain_error/2, must_be/2]).
:- autoload(library(lists), [member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys/2]).
:- use_module('../language/names', [given_name/1]).
:- use_module('../language/native', [network_match/3, network_parts/4]).
:- use_module('../language/shapes', []).
:- use_module(cells, [representatives/4, shaped_cells/3]).
:- use_module(scale, [leading_set/3, scale/2]).

/** <module> Networks of IP addresses

    attribute(Context, ip, Address), in_network(Address, '10.1.0.0/16')

The shapes are `address` and `network(Network)`, which is in doubt for what is no address. A cell is
`addresses(In, Out)`. A *span* is `span(Size, Low, High)`: the addresses of Size bytes from Low, up to but
not including High.
*/

%!  in_network(+Address, +Network:atom) is semidet.
%
%   Network is as in `'10.1.0.0/16'` or `'2001:db8::/32'`.

in_network(Address, Network) :-
    given_name(Address),
    must_be(atom, Network),
    network_match(Network, Address, Outcome),
    (   Outcome == true
    ->  true
    ;   Outcome == unknown
    ->  throw(tacit_doubt)
    ;   domain_error(network, Network)
    ).

tacit_shapes:shape_condition(tacit_networks, in_network(address, network)).

tacit_shapes:shape_mistake(in_network(_, Network), Network, "~q is not a network"-[Network],
                           "write it as '10.1.0.0/16'") :-
    nonvar(Network),
    \+ is_network(Network).

tacit_shapes:shape_formula(in_network(X, Network), X, F, shape(F, network(Network))) :-
    is_network(Network).

is_network(Network) :-
    atom(Network),
    network_match(Network, '', unknown).

network_span(Network, span(Size, Low, High)) :-
    network_parts(Network, _, Bytes, Prefix),
    length(Bytes, Size),
    foldl(with_byte, Bytes, 0, Low),
    High is Low + (1 << (8 * Size - Prefix)).

with_byte(Byte, Number0, Number) :-
    Number is Number0 << 8 \/ Byte.

% Cells

tacit_shapes:shape_cells(Cuts, _, Taken, Cells, []) :-
    setof(network(Network), F^member(shape(F, network(Network)), Cuts), Shapes),
    findall(In-Span, ( member(Size, [4, 16]), covered_span(Shapes, Size, Span, In) ), Spans),
    keysort(Spans, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(In-Names,
            ( member(In-Own, Groups),
              representatives(Taken, Address, ( member(Span, Own), address_in(Span, Address) ), Names)
            ),
            Filled),
    shaped_cells(addresses, Filled, Cells).

% No network starts or ends within Span, and it lies in those of In.
covered_span(Shapes, Size, Span, In) :-
    End is 256^Size,
    findall(Edge-Event,
            ( member(Shape, Shapes),
              Shape = network(Network),
              network_span(Network, span(Size, Low, High)),
              member(Edge-Event, [Low-(Shape-High), High-none])
            ),
            Events),
    keysort([0-none, End-none|Events], Sorted),
    group_pairs_by_key(Sorted, Edges),
    swept(Edges, Size, [], Span, In).

swept([Low-Events, High-Later|Edges], Size, Open0, Span, In) :-
    foldl(opened, Events, Open0, All),
    exclude(has_ended(Low), All, Open),
    (   Span = span(Size, Low, High),
        pairs_keys(Open, Shapes),
        sort(Shapes, In)
    ;   swept([High-Later|Edges], Size, Open, Span, In)
    ).

opened(none, Open, Open).
opened(Shape-End, Open, [Shape-End|Open]).

has_ended(Edge, _-End) :-
    End =< Edge.

% The first of a network makes a poor witness. An IPv4 address also has a spelling in IPv6.
address_in(span(Size, Low, High), Address) :-
    Second is Low + 1,
    Last is High - 1,
    ( between(Second, Last, Number) ; Number = Low ),
    address_text(Size, Number, Address).
address_in(span(4, Low, _), Address) :-
    address_text(4, Low, Plain),
    atom_concat('::ffff:', Plain, Address).

address_text(Size, Number, Text) :-
    memberchk(Size-Count-Bits-Format-Separator, [4-4-8-"~d"-'.', 16-8-16-"~16r"-':']),
    findall(Group,
            ( between(1, Count, Place),
              Value is (Number >> (Bits * (Count - Place))) mod (1 << Bits),
              format(atom(Group), Format, [Value])
            ),
            Groups),
    atomic_list_concat(Groups, Separator, Text).

tacit_shapes:cell_shapes(addresses(In, Out), [address|In], Out).

tacit_shapes:shape_characters(network(_), "0123456789abcdefABCDEF.:").

tacit_shapes:shape_template(network(Network), Network) :-
    sub_atom(Network, _, _, _, /).

% Sets of names

tacit_shapes:shape_index(Shapes, Numbered, addresses(Scale, All)) :-
    once(( member(Shape, Shapes), memberchk(Shape, [address, network(_)]) )),
    convlist(keyed_address, Numbered, Pairs),
    scale(Pairs, Scale),
    leading_set(Scale, nonvar, All).

keyed_address(Name-Bit, (Size-Number)-Bit) :-
    atom(Name),
    network_match(Name, Name, true),
    network_span(Name, span(Size, Number, _)).

tacit_shapes:shape_sets(addresses(_, All), address, All, 0).
tacit_shapes:shape_sets(addresses(Scale, All), network(Network), Sure, Unsure) :-
    network_span(Network, span(Size, Low, High)),
    leading_set(Scale, @>(Size-Low), Before),
    leading_set(Scale, @>(Size-High), Through),
    Sure is Before xor Through,
    Unsure is \All.

% Exports

tacit_shapes:doubted_shape(network(Network), F,
                           or([holds(shape(sure, F, network(Network))), fails(shape(sure, F, address))])).

tacit_shapes:rego_call(address, sure, _, is_address, []).
tacit_shapes:rego_call(network(Network), sure, _, in_network, [Cidr]) :-
    network_parts(Network, Cidr, _, _).

tacit_shapes:cedar_test(address, sure, ip, true).
tacit_shapes:cedar_test(network(Network), sure, ip, "~w.isInRange(ip(~w))"-[member(ip), Cidr]) :-
    network_parts(Network, Cidr, _, _).

tacit_shapes:cedar_guard(ip, "(!(~w has ip) || ~w.ip.isIpv4() || ~w.ip.isIpv6())").

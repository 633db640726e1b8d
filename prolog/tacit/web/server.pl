:- module(tacit_review_server,
          [ start_server/3,             % +Port, :Router, -Address
            random_token/1,             % -Token
            json_reply/2                % +Value, -Reply
          ]).
:- autoload(library(apply), [foldl/4, maplist/2]).
:- autoload(library(http/http_stream), [stream_range_open/3]).
:- autoload(library(http/json), [atom_json_dict/3]).
:- autoload(library(http/thread_httpd), [http_server/2]).
:- autoload(library(lists), [member/2]).
:- autoload(library(socket), [tcp_bind/2, tcp_listen/2, tcp_open_socket/3, tcp_setopt/2, tcp_socket/1]).
:- use_module('../language/diagnostics', [error_text/2, input_error/3]).
:- use_module('../language/json', [json_line/2]).

/** <module> A server for one person

It listens on the loopback interface. The token keeps out the machine's other users, the check of
Host a name rebound to 127.0.0.1, and the check of Origin another site's page.
*/

:- meta_predicate start_server(+, 4, -).
:- public answer/4, close_client/2.
:- thread_local connection/1.

most_bytes(body, 65_536).
most_bytes(connection, 131_072).
most_bytes(upload, 4_000_000_000).

%!  start_server(+Port:nonneg, :Router, -Address:string) is det.
%
%   Serves from other threads. Port 0 is any that is free. A request that passes the guards goes to
%   `call(Router, Method, Path, Body, reply(Type, Security, Text))`, which fails if there is no such
%   route. Body is the JSON object of a POST, the parameters of a GET as a dict of strings, or for a
%   PUT `upload(FileName, In, Bytes)`.

start_server(Wanted, Router, Address) :-
    random_token(Token),
    (   Wanted =:= 0 -> true ; Port = Wanted ),
    tcp_socket(Socket),
    tcp_setopt(Socket, reuseaddr),
    catch(tcp_bind(Socket, ip(127, 0, 0, 1):Port), error(socket_error(_, Cause), _),
          input_error(nowhere, "cannot listen on port ~w: ~w", [Wanted, Cause])),
    tcp_listen(Socket, 64),
    on_signal(pipe, _, ignore),
    http_server(answer(Port, Token, Router),
                [port(Port), tcp_socket(Socket), workers(8), timeout(10), silent(true)]),
    format(string(Address), "http://127.0.0.1:~w/?token=~w", [Port, Token]).

%!  random_token(-Token:atom) is det.

random_token(Token) :-
    length(Bytes, 16),
    setup_call_cleanup(open('/dev/urandom', read, Random, [type(binary)]),
                       maplist(get_byte(Random), Bytes),
                       close(Random)),
    foldl(with_byte, Bytes, 0, Number),
    format(atom(Token), "~`0t~16r~32|", [Number]).

with_byte(Byte, Before, After) :-
    After is Before << 8 \/ Byte.

% The library would read a header of any length, so each connection ends after so many bytes. An
% upload that has passed the guards is read from the connection itself.
:- multifile thread_httpd:open_client_hook/6.

thread_httpd:open_client_hook(tcp_client(Socket, Goal, Peer), Goal, In, Out,
                              [peer(Peer), protocol(http)], Options) :-
    Goal = tacit_review_server:_,
    tcp_open_socket(Socket, Raw, Out),
    retractall(connection(_)),
    assertz(connection(Raw)),
    memberchk(timeout(Seconds), Options),
    set_stream(Raw, timeout(Seconds)),
    most_bytes(connection, Most),
    (   catch(peek_byte(Raw, _), error(_, _), fail)
    ->  Size = Most
    ;   Size = 0                        % A browser opens connections that it never uses.
    ),
    stream_range_open(Raw, In, [size(Size), onclose(tacit_review_server:close_client)]),
    set_stream(In, buffer(false)).      % Or it would wait until it had a bufferful.

close_client(Raw, _) :-
    close(Raw, [force(true)]).

answer(Port, Token, Router, Request) :-
    catch(( guard(Port, Token, Request), route(Router, Request, Reply), Status = 200 ),
          Error,
          failure(Error, Status, Reply)),
    Reply = reply(Type, Security, Text),
    format("Status: ~d~nContent-Type: ~w; charset=UTF-8~n", [Status, Type]),
    format("Content-Security-Policy: frame-ancestors 'none'; ~w~n", [Security]),
    forall(fixed_header(Header), format("~w~n", [Header])),
    format("~n~w", [Text]).

fixed_header("Cache-Control: no-store").
fixed_header("Connection: close").
fixed_header("Cross-Origin-Opener-Policy: same-origin").
fixed_header("Cross-Origin-Resource-Policy: same-origin").
fixed_header("Referrer-Policy: strict-origin").
fixed_header("X-Content-Type-Options: nosniff").

guard(Port, Token, Request) :-
    require(own_host(Port, Request, Own), 403, "this is not the host that tacit serves"),
    require(forall(member(origin(Origin), Request), Origin == Own),
            403, "this request comes from another site"),
    require(has_token(Token, Request), 403, "open the whole address that tacit review printed").

own_host(Port, Request, Origin) :-
    findall(Host, member(host(Host), Request), [Host]),
    memberchk(Host, ['127.0.0.1', localhost]),
    (   memberchk(port(Named), Request)
    ->  Named == Port,
        format(atom(Origin), "http://~w:~w", [Host, Port])
    ;   Port == 80,
        atom_concat('http://', Host, Origin)
    ).

% Digests are compared, so the time taken says nothing of how much of a guess was right.
has_token(Token, Request) :-
    memberchk(search(Parameters), Request),
    memberchk(token=Given, Parameters),
    variant_sha1(Given, Digest),
    variant_sha1(Token, Digest).

route(Router, Request, Reply) :-
    memberchk(method(Method), Request),
    memberchk(path(Path), Request),
    body(Method, Request, Body),
    require(call(Router, Method, Path, Body, Reply), 404, "there is no such route").

body(post, Request, Body) :-
    !,
    body_length(body, Request, Length),
    memberchk(input(In), Request),
    read_string(In, Length, Bytes),
    require(json_object(Bytes, Body), 400, "the request is not a JSON object").
body(put, Request, upload(Name, In, Length)) :-
    !,
    body_length(upload, Request, Length),
    memberchk(search(Parameters), Request),
    require(memberchk(name=Name, Parameters), 400, "the request gives no name for its file"),
    connection(In),
    set_stream(In, type(binary)).
body(_, Request, Body) :-
    memberchk(search(Parameters), Request),
    foldl(with_parameter, Parameters, _{}, Body).

with_parameter(Key=Value, Before, After) :-
    atom_string(Value, Text),
    put_dict(Key, Before, Text, After).

body_length(Kind, Request, Length) :-
    require(memberchk(content_length(Length), Request), 411, "the request gives no length"),
    most_bytes(Kind, Most),
    require(between(0, Most, Length), 413, "the request is too large").

json_object(Bytes, Object) :-
    string_codes(Bytes, Encoded),
    string_bytes(Text, Encoded, utf8),
    catch(atom_json_dict(Text, Object, []), error(_, _), fail),
    is_dict(Object).

:- meta_predicate require(0, +, +).

require(Condition, Status, Message) :-
    (   call(Condition)
    ->  true
    ;   throw(refused(Status, Message))
    ).

failure(Error, Status, Reply) :-
    (   Error = refused(Status, Message)
    ->  true
    ;   Error = error(tacit_input(Location, Cause), _)
    ->  Status = 422,
        (   Location == nowhere
        ->  Message = Cause
        ;   format(string(Message), "~w: ~w", [Location, Cause])
        )
    ;   Error = error(_, _)
    ->  Status = 500,
        error_text(Error, Message)
    ;   throw(Error)
    ),
    json_reply(_{error: Message}, Reply).

%!  json_reply(+Value, -Reply) is det.

json_reply(Value, reply('application/json', "default-src 'none'", Text)) :-
    json_line(Value, Text).

head([Head|_], Head).
tail([_|Tail], Tail).
empty([]).
cons(Head, Tail, [Head|Tail]).
snoc(Front, Last, List) :- append(Front, [Last], List).
even(Number) :- Number mod 2 =:= 0.

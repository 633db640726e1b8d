% A revision of policy.pl with three mistakes, for `tacit check` and `tacit diff` to find.

policy(allow, S, read, _, R, _) :- is_a(R, chart), ward(S, W), ward(R, W).
policy(allow, S, write, _, R, _) :- is_a(S, doctor), is_a(R, chart).
policy(allow, S, read, _, R, _) :- is_a(S, clerk), is_a(R, bill).
policy(allow, ito, read, _, bill1, _).
policy(deny, S, _, _, R, _) :- is_a(S, clerks), is_a(R, chart).

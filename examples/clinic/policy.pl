% The policy of an invented clinic. staff.csv and records.csv are its knowledge.

policy(allow, S, read, _, R, _) :- is_a(R, chart), ward(S, W), ward(R, W).
policy(allow, S, write, _, R, _) :- is_a(S, doctor), is_a(R, chart), ward(S, W), ward(R, W).
policy(allow, S, read, _, R, _) :- is_a(S, clerk), is_a(R, bill).

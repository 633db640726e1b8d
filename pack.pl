name(tacit).
version('0.1.0').
title('Learns readable privacy and access policies from decisions').
keywords([privacy, 'access control', 'inductive logic programming', 'Gaussian mixtures']).

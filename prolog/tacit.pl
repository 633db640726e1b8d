:- module(tacit, []).
:- use_module(tacit/decide).
:- use_module(tacit/english).
:- use_module(tacit/loader).
:- use_module(tacit/prover).
:- use_module('../kb/schema', []).

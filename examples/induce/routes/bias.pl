% Where can one get to by train? Ferries do not count.
%
%     tacit induce examples/induce/routes

head_pred(reaches,2).
body_pred(train,2).
body_pred(ferry,2).
enable_recursion.

train(ashby, brook).
train(brook, crag).
train(crag, dale).
train(dale, brook).
train(dale, eyot).
train(fen, glen).
train(glen, holm).
train(holm, ings).

ferry(eyot, fen).
ferry(ings, ashby).
ferry(crag, holm).

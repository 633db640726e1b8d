pos(reaches(ashby, brook)).
pos(reaches(ashby, eyot)).
pos(reaches(brook, dale)).
pos(reaches(crag, brook)).
pos(reaches(fen, ings)).
pos(reaches(glen, holm)).

neg(reaches(brook, ashby)).
neg(reaches(crag, holm)).
neg(reaches(dale, fen)).
neg(reaches(glen, glen)).
neg(reaches(holm, glen)).
neg(reaches(ings, brook)).

pos(reversed([9], [9])).
pos(reversed([1, 2, 3, 4, 5, 6, 7], [7, 6, 5, 4, 3, 2, 1])).
neg(reversed([1, 2, 3], [3, 1, 2])).
neg(reversed([5, 6], [6])).

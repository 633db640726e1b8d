pos(reversed([1, 2], [2, 1])).
pos(reversed([3, 8, 5], [5, 8, 3])).
pos(reversed([4, 9, 6, 7], [7, 6, 9, 4])).
pos(reversed([2, 7, 1, 8, 3], [3, 8, 1, 7, 2])).
neg(reversed([1, 2], [1, 2])).
neg(reversed([4, 5], [])).
neg(reversed([1, 2, 3], [2, 1])).
neg(reversed([6, 7, 8], [8, 7])).

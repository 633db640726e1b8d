enable_recursion.

head_pred(reversed,2).
body_pred((head;tail),2).
body_pred((cons;snoc),3).
body_pred((empty;even),1).

type(reversed,(list,list)).    direction(reversed,(in,out)).
type(head,(list,item)).        direction(head,(in,out)).
type(tail,(list,list)).        direction(tail,(in,out)).
type(cons,(item,list,list)).   direction(cons,(in,in,out)).
type(snoc,(list,item,list)).   direction(snoc,(in,in,out)).
type(empty,(list,)).           direction(empty,(in,)).
type(even,(item,)).            direction(even,(in,)).

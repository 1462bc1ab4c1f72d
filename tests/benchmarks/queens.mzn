include "alldifferent.mzn";
int: n;
array[1..n] of var 1..n: rank;
constraint alldifferent(rank);
constraint forall(slope in {-1, 1})(alldifferent([rank[file] + slope * file | file in 1..n]));
solve :: int_search(rank, first_fail, indomain_min) satisfy;
output [""];

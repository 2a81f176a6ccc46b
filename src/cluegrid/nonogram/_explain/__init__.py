"""What follows next, and why, as a person would find it.

`start` reads a position. From there, `solve` always takes the easiest of the `tactics` that
applies, starting with the `offers` of single lines, and `fill` finds the hint for a player who
crosses nothing out. Both give deductions, which are data about positions in a line and dense
colours. `facts` restates a deduction as a public `Step`, with the `evidence` that the step relies
on. `wording` turns a step into English, with the `names` of its cells, runs and colours. `steps`
has the public functions.
"""

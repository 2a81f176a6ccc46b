"""What follows next, and why, as a person would find it.

A `solve` always takes the easiest deduction that there is. `tactics` finds those that need one
number or two, `patterns` recognises the shapes that players know by name, and `groups` finds those
that need more numbers or the mine count. A deduction is data about cell indices. `facts` restates
it as a public `Step`, with the `chain` that explains a group, and `wording` alone writes English.
`steps` has the public functions.

In this package, a *number* is a constraint that is *reduced* by what is known: its cells are its
undecided neighbours, and it *needs* what it shows minus its known mines.
"""

"""From the runs of a user's code to what it answered: how it takes n, its task, and its boards.

`survey` chooses the runs. `interpreting` reads them together, as one convention, and turns each
into an outcome that is judged like any solver's. Nothing here asks whether a board is valid.
"""

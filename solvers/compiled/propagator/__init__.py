"""A compiled search for small models, which propagates constraints and learns no clauses.

`translation` turns the posted constraints into a `network` of tables. `symmetries` proves which
rearrangements keep that network, and `implied` adds equations that follow from it. `arrays` lays it
out for the `kernel`, whose steps are in `narrowing`, and `listing` runs the kernel part by part.
"""

"""A compiled search for small models, which propagates constraints and learns no clauses.

`translation` turns the posted constraints into a `network` of tables, and adds equations that
follow from them. `symmetries` proves which rearrangements keep that network. `arrays` lays it out
for the `kernel`, and `listing` runs the kernel part by part.
"""

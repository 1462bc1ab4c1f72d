"""From what a program printed to boards and counts.

`reader` is the door for the runs of a program, and `boards` that for one file or one value.
"""

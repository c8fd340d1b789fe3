"""Finding the instructions that are worth adding.

`profile` weighs the compiler's blocks, `search` lists their patterns, `shapes` merges equal ones,
`candidates` gives each an encoding and a cost, and `choice` picks a set. `project` writes that set
as files, and `measure` runs the whole.
"""

"""Substituting instructions for what they `replace`, between the compiler and the assembler.

`blocks` reads the assembly, `matching` finds a pattern in a block's `flow`, `regrouping`,
`rewriting` and `allocation` change the block, `proof` checks the change, and `listing` joins them.
"""

# Begins the label of each changed place. The linker keeps those of the functions that it keeps.
REPLACED = ".gfsim.replaced."

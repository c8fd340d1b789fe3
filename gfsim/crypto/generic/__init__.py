"""The preset `generic`: the same tasks, over the general-purpose library of kernels/generic."""

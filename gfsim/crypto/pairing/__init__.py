"""The options of kernels/pairing, and the headers that configure it."""

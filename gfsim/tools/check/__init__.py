"""Known-answer files, run through the kernels."""

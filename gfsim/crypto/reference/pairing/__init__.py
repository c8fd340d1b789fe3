"""Pairings from their definitions: one flat extension field, affine points, Miller's algorithm
with its vertical lines, and the final exponent as one integer."""

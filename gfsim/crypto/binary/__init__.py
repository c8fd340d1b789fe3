"""Arithmetic in binary fields, and on curves over them."""

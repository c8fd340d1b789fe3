"""Curves' parameters, by name or from a user's file."""

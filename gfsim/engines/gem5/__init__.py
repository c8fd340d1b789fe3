"""Patching a user's gem5, and running it."""

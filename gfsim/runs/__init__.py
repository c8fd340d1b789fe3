"""Resolving, building, identifying, running and checking one point."""

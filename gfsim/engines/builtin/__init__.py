"""Spike executes, and the model in timing/ counts cycles."""

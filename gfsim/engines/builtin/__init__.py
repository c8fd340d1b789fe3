"""The simulator in timing/, which is built on Spike and counts cycles."""

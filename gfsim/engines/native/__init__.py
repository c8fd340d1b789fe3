"""The host runs the program."""

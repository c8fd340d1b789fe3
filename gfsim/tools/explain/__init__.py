"""Why a point costs what it does, and whether its secrets show in what it executes."""

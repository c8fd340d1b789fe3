"""The commands that look into a point or its hardware, beyond running it."""

"""What a user describes and gets: instructions, machines, workloads, points and records."""

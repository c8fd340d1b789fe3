"""The workloads that need only a group, and so run on binary and prime curves alike."""

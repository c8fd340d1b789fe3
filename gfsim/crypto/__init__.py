"""The shipped workloads: each family's parameters, layers and references."""

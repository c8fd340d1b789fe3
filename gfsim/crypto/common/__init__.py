"""What the families of workloads share: seeded inputs, public headers, arithmetic modulo n."""

"""Seeded stories: random faults on a real cluster, repaired by following the reports. None may lose a write."""

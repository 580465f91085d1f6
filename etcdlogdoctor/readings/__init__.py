"""Reads a cluster's state as etcdctl, /metrics and probes print it. `reader` is imported once `signs` finds some."""

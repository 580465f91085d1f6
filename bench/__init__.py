"""Measures speed and memory beside jq and ripgrep. Run it with `make bench`."""

"""Puts the diagnosis together from what the model and reasoning found, and decides the verdict and the exit status."""

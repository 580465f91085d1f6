"""Summaries to a diagnosis: who the members are, what happened to them, and what caused what."""

"""Summaries to clusters: who is who, on one clock, and in what state at each moment. Everything later asks here."""

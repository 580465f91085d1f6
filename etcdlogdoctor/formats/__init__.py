"""Bytes to records: what a line is, who wrote it and when. Nothing here knows any failure."""

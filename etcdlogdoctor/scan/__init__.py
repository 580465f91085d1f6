"""Records to summaries: each log is folded, in one pass and in bounded memory, into what reasoning needs."""

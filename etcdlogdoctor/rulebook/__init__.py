"""The rule language: what rule files may say, and how they are loaded."""

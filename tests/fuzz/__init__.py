"""Seeded damage to good inputs, for the parsers that this project wrote."""

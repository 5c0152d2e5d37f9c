"""Gloom: make your own family miserable, and see it safely buried."""

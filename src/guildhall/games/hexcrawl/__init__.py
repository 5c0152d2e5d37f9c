"""Wickmarch: a co-operative hex crawl."""

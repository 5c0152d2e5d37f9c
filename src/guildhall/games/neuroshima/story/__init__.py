"""A sentence for everything that happens. The rules call these only while someone listens."""

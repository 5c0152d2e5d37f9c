"""A table as data: its room, its history, and a change in the making."""

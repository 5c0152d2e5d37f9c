"""Seats, moves, undo and storage for every game. Nothing here knows HTTP."""

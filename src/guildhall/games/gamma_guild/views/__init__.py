"""What the player sees: on a page, in a terminal, in print or as numbers."""

"""From a pack's rows to the tiles that the rules read."""

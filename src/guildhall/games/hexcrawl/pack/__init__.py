"""From the rows of a pack to the tables that the rules read."""

"""From a pack's rows to the tables that the rules read."""

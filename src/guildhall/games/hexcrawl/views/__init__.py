"""What a seat may know, and the pages, cards and numbers that are made from it."""

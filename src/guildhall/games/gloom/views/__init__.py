"""What a seat is shown, on a page, in a terminal and as numbers."""

"""One battle on a position that someone sets up."""

"""The rules, which mypyc compiles. A set of hexes is an int with one bit for each."""

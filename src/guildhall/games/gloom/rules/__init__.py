"""The rules of Gloom. mypyc compiles all of it."""

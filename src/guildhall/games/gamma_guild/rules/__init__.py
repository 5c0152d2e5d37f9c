"""The rules. mypyc compiles this folder."""

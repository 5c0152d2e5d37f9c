"""The rules of the hex crawl, phase by phase. mypyc compiles this folder."""

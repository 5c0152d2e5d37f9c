"""The routes that answer with pages, fragments and files."""

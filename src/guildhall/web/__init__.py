"""The web site: routes, shared templates and static files."""

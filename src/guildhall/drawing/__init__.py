"""Templates, icons and type, shared by the screen and by print."""

from guildhall.drawing.templates import draw_face, environment

__all__ = ["draw_face", "environment"]

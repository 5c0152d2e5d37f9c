"""The Neuroshima Hex battle calculator. Its whole state is its address, so any board is a link."""

from guildhall.web.pages.calculator.pages import router
from guildhall.web.plugins import Link

NAV = [Link("Battle calculator", "/calculator", "calculator")]

__all__ = ["NAV", "router"]

"""A game's cards as files for a printer or a virtual table, from the screen's own templates."""

from typing import TYPE_CHECKING

from guildhall.core.game import Game
from guildhall.packs.printing.choosing import choose
from guildhall.packs.printing.options import PrintOptions

if TYPE_CHECKING:
    from guildhall.packs.printing.output import Printout

__all__ = ["PrintOptions", "print_pack"]


def print_pack(game: Game, options: PrintOptions, unlike: Game | None = None) -> "Printout":
    """With `unlike`, only the cards that it does not have. No file is made until it is read."""
    # A server imports the options as it starts, but never Pillow and the rest.
    from guildhall.packs.printing.images import images
    from guildhall.packs.printing.pdf import pages
    from guildhall.packs.printing.press import Press
    from guildhall.packs.printing.tabletop import saved_object

    make = {"pdf": pages, "png": images, "svg": images, "tts": saved_object}[options.format]
    return make(Press(game, options), choose(game, options, unlike))

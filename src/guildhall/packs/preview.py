"""All that the workshop shows of a pack. It is plain data, so another process can make it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from guildhall.core.errors import Problem
from guildhall.core.game import Card, Game
from guildhall.drawing import draw_face
from guildhall.packs.changes import changes
from guildhall.packs.faces import face_faults
from guildhall.packs.pictures import for_screen
from guildhall.packs.reading import File, Reading, read_files, read_pack, read_path


@dataclass(frozen=True)
class Picture:
    card: Card
    front: Markup
    back: Markup | None  # Only where it is first seen.
    changed: bool
    faults: Sequence[str]


@dataclass(frozen=True)
class Preview:
    game: Game
    reading: Reading
    changes: Sequence[str]
    pictures: Sequence[Picture]  # Those that differ from the standard pack come first.
    small: Mapping[str, bytes]  # The designer's own pictures, as a page loads them.

    def warnings(self) -> list[Problem]:
        on_cards = [
            Problem(fault, warning=True, place=f"card {picture.card.name}")
            for picture in self.pictures
            for fault in picture.faults
        ]
        return [*self.reading.notes, *self.reading.warnings, *on_cards]


def preview(kind: type[Game], files: Sequence[File] = ()) -> Preview:
    """Of these files, or of the standard pack."""
    return of_reading(kind, read_files(kind, files) if files else read_path(kind, None))


def of_reading(kind: type[Game], reading: Reading) -> Preview:
    game, standard = kind(reading.pack), kind(read_pack(kind)).cards()
    pictures = []
    backs: set[Markup | None] = set()
    for card in sorted(game.cards(), key=lambda card: card in standard):
        front = draw_face(kind, card.front)
        back = draw_face(kind, card.back) if card.back else None
        back = None if back in backs else back
        backs.add(back)
        faults = [fault for face in (front, back) if face for fault in face_faults(face)]
        pictures.append(Picture(card, front, back, card not in standard, faults))
    told = [str(change) for change in changes(read_pack(kind), reading.pack)]
    small = {name: for_screen(data) for name, data in reading.pack.pictures.items()}
    return Preview(game, reading, told, pictures, small)

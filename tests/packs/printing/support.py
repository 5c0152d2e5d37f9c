from dataclasses import replace
from functools import cache
from io import BytesIO

from PIL import Image

import guildhall
from guildhall.core.pack import build_pack
from guildhall.packs import pictures
from tests.packs.test_export import with_runner
from tests.race import Race

GREEN = (0, 200, 0)


def race(**cells):
    return Race(with_runner(**cells))


@cache
def gloom_with_a_picture():
    """Its first character has a green picture on each side."""
    Image.new("RGB", (1200, 1000), GREEN).save(file := BytesIO(), "PNG")
    picture, standard = pictures.cleaned(file.getvalue()), guildhall.load("gloom")
    name, contents = pictures.name_of(picture), standard.pack.contents()
    contents["characters"][0] |= {"art": name, "back_art": name}
    return type(standard)(replace(build_pack(type(standard), contents), pictures={name: picture}))


def opened(make):
    return Image.open(BytesIO(make()))

"""Pictures that designers bring. Only their pixels are kept: each is decoded and saved afresh."""

import hashlib
import math
import struct
import warnings
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms

from guildhall.core.memo import MEGABYTE, Memo
from guildhall.packs.grid import FileFault
from guildhall.packs.limits import LONGEST_SIDE, MOST_PIXELS, megapixels

PRINT_PIXELS = 2_000_000  # A whole poker card at about 480 dots an inch.
SCREEN_PIXELS = 400_000

_FORMATS = ("PNG", "JPEG", "WEBP")
_LONGEST_SIDE = 8_000  # Of what is kept, however thin it is.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError)
_cleaned: Memo[bytes, bytes] = Memo(64 * MEGABYTE)  # A pack is read again each time it is saved.


def size_of(data: bytes) -> tuple[int, int]:
    """From the header alone, so that a picture past the limit costs nothing."""
    with _opened(data) as image:
        return image.size


def name_of(picture: bytes) -> str:
    ending = "png" if picture.startswith(b"\x89PNG") else "jpg"
    return f"{hashlib.sha256(picture).hexdigest()[:32]}.{ending}"


def cleaned(data: bytes) -> bytes:
    """Upright, in sRGB, with no metadata: a JPEG, or a PNG if any of it is see-through."""
    key = hashlib.sha256(data).digest()
    if known := _cleaned.get(key):
        return known
    try:
        with _opened(data) as image:
            pixels = _pixels(image)
    except _DAMAGE:
        raise FileFault("is damaged or cut short. Save it again.") from None
    if pixels.mode == "RGBA" and pixels.getchannel("A").getextrema() != (255, 255):
        picture = _saved(pixels, "PNG", compress_level=3)
    else:
        picture = _saved(pixels.convert("RGB"), "JPEG", quality=90, subsampling=0)
    return _cleaned.keep(key, picture, len(picture))


def for_screen(picture: bytes) -> bytes:
    """A small WebP of a cleaned picture."""
    with _opened(picture) as image:
        image.thumbnail(_within(image.size, SCREEN_PIXELS))
        return _saved(image, "WEBP", quality=80, method=2)


def _opened(data: bytes) -> Image.Image:
    too_large = f"A picture has {megapixels(MOST_PIXELS)} at most. Scale it down."
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's own limit is above ours.
            image = Image.open(BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise FileFault(f"is too large. {too_large}") from None
    except _DAMAGE:
        raise FileFault("is not a PNG, JPEG or WebP picture. Save it as one.") from None
    if image.width * image.height > MOST_PIXELS:
        raise FileFault(f"is {image.width} by {image.height} pixels. {too_large}")
    if max(image.size) > LONGEST_SIDE:
        raise FileFault(f"has a side of {max(image.size):,} pixels. The most is {LONGEST_SIDE:,}.")
    return image


def _pixels(image: Image.Image) -> Image.Image:
    image.draft(None, _within(image.size, PRINT_PIXELS))
    turn = _turn(image)
    profile = image.info.get("icc_profile")
    if image.mode == "I;16":  # Converting would clip it to white.
        image = image.point(lambda grey: grey / 257).convert("L")
    if image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("RGB", "CMYK"):
        image = image.convert("RGB")
    image = image.resize(_within(image.size, PRINT_PIXELS), reducing_gap=2)
    image = _in_srgb(image, profile)
    image.info.clear()
    return image if turn is None else image.transpose(turn)


def _turn(image: Image.Image) -> Image.Transpose | None:
    """Pillow's own turning also writes the metadata back, and fails on some cameras' oddities."""
    image.load()
    with warnings.catch_warnings(action="ignore"), suppress(SyntaxError, struct.error):
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """A phone's wider colours would look washed out if their profile were only dropped."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if not profile:
        return image.convert(mode)
    try:
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    except ImageCms.PyCMSError:  # It is for greys, or is damaged.
        return image.convert(mode)


def _within(size: tuple[int, int], pixels: int) -> tuple[int, int]:
    scale = min(1, math.sqrt(pixels / math.prod(size)), _LONGEST_SIDE / max(size))
    return max(1, int(size[0] * scale)), max(1, int(size[1] * scale))


def _saved(image: Image.Image, kind: str, **settings: int) -> bytes:
    file = BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()

"""How large a pack's files may be. Rows and copies are limited in `core.pack`."""

MOST_BYTES = 2_000_000
MOST_UNPACKED_BYTES = 20_000_000
MOST_FILES = 50  # In a folder or an upload, and worksheets in a workbook.
LAST_ROW = 5_000  # Counting titles and empty rows.
LAST_COLUMN = 100
MOST_MERGED = 20_000  # Cells in a workbook.
MOST_PACKS = 10  # In one stack.
MOST_CHANGES = 2_000  # Rows, in all the sheets of changes of a stack.
MOST_GUESSES = 20  # A "did you mean" is slow, so later mistakes of a kind get none.

MOST_PICTURE_BYTES = 20_000_000
MOST_PIXELS = 52_000_000  # Lets a phone's 50-megapixel photo in.
LONGEST_SIDE = 30_000  # Pixels. Each row costs memory, however narrow.
MOST_PICTURES = 1_000
ALL_PICTURE_BYTES = 200_000_000  # As they are brought, and again as they are kept.
ALL_PIXELS = 2_000_000_000
MOST_ENTRIES = 10_000  # In a zip, of any kind.
MOST_UPLOAD_BYTES = 50_000_000


def megabytes(size: int) -> str:
    return f"{size / 1e6:g} MB"


def megapixels(pixels: int) -> str:
    return f"{pixels / 1e6:,g} megapixels"

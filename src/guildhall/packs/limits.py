"""How large a pack's files may be. Rows and copies are limited in `core.pack`."""

MOST_BYTES = 2_000_000
MOST_UNPACKED_BYTES = 20_000_000
MOST_FILES = 50  # In a folder or an upload, and worksheets in a workbook.
LAST_ROW = 5_000  # Counting titles and empty rows.
LAST_COLUMN = 100


def megabytes(size: int) -> str:
    return f"{size / 1e6:g} MB"

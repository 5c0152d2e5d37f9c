import pytest

from guildhall.packs.decoding import decoded

WESTERN = ["Noël", "Zoë", "Élm", "€5", "ÀÉÎ", "it’s", "plain"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("layout", ["name,level\n{},1\n", "name;level\r\n{};12\r\n"])
def test_a_short_file_with_one_unusual_name_is_read_as_it_was_saved(layout):
    saved = [(name, "cp1252") for name in WESTERN]
    saved += [(name, code) for name in [*WESTERN, "−10", "Иван", "漢字"] for code in UNICODE]
    for name, encoding in saved:
        text = layout.format(name)
        assert str(decoded(text.encode(encoding))) == text, encoding


def test_bytes_that_are_no_text_are_not_read():
    assert decoded(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0") is None

"""Names that look alike, and the names in a record."""

import pytest

from guildhall.tables.model.names import look_alike, told_apart
from tests.tables.clients import ok, refused, seated


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann", "aNN"),
        ("Mary Ann", "Mary\N{NO-BREAK SPACE} ann"),
        ("Mary Ann", "MaryAnn"),
        ("Ann", "A\N{ZERO WIDTH JOINER}nn\N{HANGUL FILLER}\N{VARIATION SELECTOR-16}"),
        ("Ann", "\N{CYRILLIC CAPITAL LETTER A}nn"),
        ("bo", "\N{CYRILLIC CAPITAL LETTER VE}\N{GREEK SMALL LETTER OMICRON}"),
        ("Bo", "\N{FULLWIDTH LATIN CAPITAL LETTER B}\N{MATHEMATICAL BOLD SMALL O}"),
        ("Bill", "BiII"),
        ("BOB", "B0B"),
        ("Zo\N{LATIN SMALL LETTER E WITH DIAERESIS}", "Zoe\N{COMBINING DIAERESIS}"),
        ("Zo\N{LATIN SMALL LETTER E WITH DIAERESIS}", "Zo\N{CYRILLIC SMALL LETTER IO}"),
        ("Strauß", "STRAUSS"),
        ("Bo", "B\N{HEBREW LETTER SAMEKH}"),
    ],
)
def test_names_that_look_alike(one, other):
    assert look_alike(one, other)
    assert look_alike(other, one)


def test_names_that_differ():
    names = ("Ann", "Anna", "Ann B", "José", "Jose", "Анна", "Юля", "美咲", "美月", "🦊", "🐺")
    assert told_apart(names) == names


def test_look_alikes_that_already_sit_together_get_their_seats_number():
    assert told_apart(("Ann", "Bo", "ANN")) == ("Ann 1", "Bo", "ANN 3")


def test_a_look_alike_is_refused_on_starting_joining_and_renaming(open_hall):
    hall, alike = open_hall(), (422, "looks too much like “Ann”")
    body = {"game": "bluff", "seats": ["me", "me"], "names": ["Ann", "ann"]}
    refused(hall.post("/api/tables", json=body), *alike)
    ann = hall.table("bluff", "me", "open", "bot:easy", names=["Ann"])

    refused(ann.post("/join", invite=ann.invite, name="A n n"), *alike)
    refused(ann.post("/join", invite=ann.invite, name="easy bot"), 422, "Easy bot")
    refused(ann.post("/join", invite=ann.invite, name="\N{HANGUL FILLER}"), 422, "can be seen")
    refused(ann.friend("Bo").post("/preferences", name="ANN"), *alike)
    ok(ann.post("/preferences", name="ANN"))

    assert ann.look()["names"] == ["ANN", "Bo", "Easy bot"]


def test_a_record_keeps_the_names_and_shows_them_when_opened(open_hall):
    hall = open_hall()
    record = hall.table("march", "me", "me", names=["Ann", "Bo"]).get("/record").json()

    def upload(names):
        return hall.post("/api/records", json={"record": record | {"names": names}})

    assert record["names"] == ["Ann", "Bo"]
    assert seated(hall, upload(["Ann\n", "Bo"])).look()["names"] == ["Ann", "Bo"]
    refused(upload(["Ann"]), 422, "as many names")
    assert len(seated(hall, upload(["A" * 99, "Bo"])).look()["names"][0]) == 40

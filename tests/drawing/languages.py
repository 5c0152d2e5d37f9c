"""Flavour in several scripts, and a Gloom pack that carries it."""

import csv
import io

import guildhall
from guildhall.games.gloom.pack.sheets import Death
from guildhall.packs import read_pack
from guildhall.packs.export import csv_bytes
from guildhall.registry import game_type

FLAVOURS = {
    "Chinese": "她在花园里种了一棵很高的树，每天爬上去看海，有一天风太大，她就跟着叶子飞走了。",
    "Japanese": "古い時計を直そうとして、彼はふりこの中に入りこみ、一時間ごとに顔を出します。",
    "Hebrew": "הסולם היה קצר מדי.",
    "Arabic": "كان السلم قصيرا جدا.",
    "Mixed": "הוא קנה 12 דגים אצל Smith ואכל את כולם לפני שהשמש שקעה מעל הים הגדול.",
    "Joined": "She outran the swarm for nearly 400\xa0paces of the orchard.",
}


def write_deaths(folder):
    """The standard deaths, and one more for each flavour."""
    standard = csv_bytes(read_pack(game_type("gloom")), Death).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(standard)))
    with (folder / "deaths.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
        writer.writerows({"name": name, "flavour": text} for name, text in FLAVOURS.items())
    return folder / "deaths.csv"


def gloom_in_many_languages(folder):
    return guildhall.load("gloom", pack=write_deaths(folder))

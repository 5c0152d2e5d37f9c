"""Ways to spoil a text, or any part of some JSON."""

import copy
import json

WORDS = [
    *("", " ", ";", ",", ":", "-", "+", "−", ".", "/", "*", "\n", "\0", "\ud800", "\u202e", "é"),
    *("0", "-1", "7", "64", "255", "1e9", "1.5", "²", "٣", "9" * 19, "9" * 5000, "a" * 3000),
    *("{}", "{0}", "%s", "nan", "(" * 500, "ß", "İ"),
]
VALUES = [
    *(None, True, False, 0, 1, -1, 2, 7, 50, 64, 1000, 2**31, 2**63, -(2**63), 10**400),
    *(0.5, 1e308, float("inf"), float("nan"), [], {}, [[]], [None], [0, 0], {"": {}}, *WORDS),
]


def spoiled_text(rng, text, others=()):
    """`others` are good texts, whose words get further into a parser than noise does."""
    for _ in range(rng.choice([1, 1, 2, 4])):
        words = text.split(" ")
        donors = rng.choice(others).split(" ") if others and rng.random() < 0.6 else WORDS
        at, cut = rng.randrange(len(words)), rng.randrange(len(text) + 1)
        text = rng.choice(
            [
                " ".join([*words[:at], rng.choice(donors), *words[at + 1 :]]),
                " ".join([*words[:at], rng.choice(donors), *words[at:]]),
                " ".join([*words[:at], *words[at + 1 :]]),
                text[:cut] + rng.choice(WORDS) + text[cut + 1 :],
                f"{text}; {' '.join(donors)}"[:6000],
                text[:cut],
            ]
        )
    return text


def spoiled(rng, data, others=()):
    data = copy.copy(data)
    if isinstance(data, str) and rng.random() < 0.8:
        return spoiled_text(rng, data, others)
    if type(data) is int and rng.random() < 0.6:
        return data + rng.choice([-3, -1, 1, 2, 5, 20])
    if not (data and isinstance(data, dict | list)) or rng.random() < 0.03:
        return rng.choice(VALUES)
    keys = list(data) if isinstance(data, dict) else range(len(data))
    key, way = rng.choice(keys), rng.random()
    if way < 0.06:
        del data[key]
    elif way < 0.12:
        data[key] = data[rng.choice(keys)]
    elif way < 0.16 and isinstance(data, list):
        data += [data[key]] * rng.choice([1, 70, 600])
    else:
        data[key] = spoiled(rng, data[key], others)
    return data


def spoiled_json(rng, data, others=()):
    if rng.random() < 0.9:
        return json.dumps(spoiled(rng, data, others))
    return spoiled_text(rng, json.dumps(data))

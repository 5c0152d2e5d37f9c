"""A bot that takes an open seat at a table, over the HTTP API. Put your own ideas in `choose`.

python examples/bots/http_bot.py INVITATION_LINK
"""

import json
import random
import sys

import requests
from websockets.sync.client import connect


def choose(view, actions):
    return random.choice(actions)


def play(link):
    page, _, invite = link.partition("#")
    table = page.removesuffix("/join").replace("/tables/", "/api/tables/")
    headers = {}

    def post(path, **body):
        answer = requests.post(table + path, json=body, headers=headers, timeout=30)
        overtaken = path == "/moves" and answer.status_code == 409  # The socket has a newer one.
        if not (answer.ok or overtaken):
            sys.exit(answer.json()["reason"])
        return answer.json()

    headers["Authorization"] = "Bearer " + post("/join", invite=invite, name="Robot")["token"]
    with connect(table.replace("http", "ws", 1) + "/live", additional_headers=headers) as positions:
        for position in map(json.loads, positions):
            if position["over"]:
                return position["returns"][position["seat"]]
            if position["actions"]:
                action = choose(position["view"], position["actions"])
                post("/moves", version=position["version"], action=action)


if __name__ == "__main__":
    print({1: "Won.", 0: "Drew.", -1: "Lost."}[play(sys.argv[1])])

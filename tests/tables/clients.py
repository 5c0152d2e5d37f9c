"""Programs at a table, speaking only HTTP."""

import warnings

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # Starlette prefers httpx2, and works with httpx.
    from starlette.testclient import TestClient

from guildhall.core.record import Entry, Record
from guildhall.loading import load
from guildhall.tables.storage import people
from guildhall.tables.tokens import new_token


class Player:
    """A token at a table, or with no token a spectator."""

    def __init__(self, http, table_id, token=None, invite=None):
        self.http, self.id, self.token, self.invite = http, table_id, token, invite
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def get(self, path="", **query):
        return self.http.get(f"/api/tables/{self.id}{path}", headers=self.headers, params=query)

    def post(self, path, **body):
        return self.http.post(f"/api/tables/{self.id}{path}", headers=self.headers, json=body)

    def delete(self, path=""):
        return self.http.delete(f"/api/tables/{self.id}{path}", headers=self.headers)

    def page(self, path=""):
        return self.http.get(f"/tables/{self.id}{path}", headers=self.headers)

    def look(self, **query):
        return ok(self.get(**query)).json()

    def try_move(self, action, **more):
        return self.post("/moves", **{"version": self.look()["version"], "action": action} | more)

    def play(self, *actions, **more):
        return [ok(self.try_move(action, **more)).json() for action in actions][-1]

    def undo(self):
        return self.post("/undo", version=self.look()["version"])

    def friend(self, name="", invite=None, **more):
        body = {"invite": invite or self.invite, "name": name} | more
        joined = ok(self.http.post(f"/api/tables/{self.id}/join", json=body)).json()
        return Player(self.http, self.id, joined["token"])

    def spectator(self):
        return Player(self.http, self.id)

    def at(self, http=None, table_id=None):
        return Player(http or self.http, table_id or self.id, self.token, self.invite)

    def socket(self, query=""):
        url = f"/api/tables/{self.id}/live{query}"
        return self.http.websocket_connect(url, headers=dict(self.headers))

    def entries(self):
        return ok(self.get("/record")).json()["entries"]

    def chat(self):
        return [line["text"] for line in ok(self.get("/chat")).json()]


class Browser:
    """A cookie that sends the pages' forms."""

    def __init__(self, http, agent="a test", key=None):
        self.http, self.key = http, key or new_token()
        self.headers = {"Cookie": f"guildhall={self.key}", "User-Agent": agent}

    def get(self, path):
        return self._send("GET", path)

    def post(self, path, **body):
        return self._send("POST", path, **body)

    def delete(self, path):
        return self._send("DELETE", path)

    def start(self, game, *seats):
        """A seat is "open", "bot:LEVEL", or the name of someone at this screen."""
        form = {"players": len(seats)}
        for number, seat in enumerate(seats):
            kind = "seat" if seat == "open" or seat.startswith("bot:") else "name"
            form[f"{kind}-{number}"] = seat
        return self._seated(self.post(f"/games/{game}", data=form))

    def join(self, host, name=""):
        form = {"token": host.invite, "name": name}
        return self._seated(self.post(f"/tables/{host.id}/join", data=form))

    def device_link(self, **body):
        return ok(self.post("/api/device-links", json=body)).json()["url"]

    def follow(self, url):
        path, token = url.split("#")
        return self.post(path, data={"token": token})

    def at(self, table):
        return Player(self.http, table.id, self.key)

    def me(self):
        return ok(self.get("/api/me")).json()

    def person(self):
        return people.find(self.http.site.database, self.key)

    def tables(self):
        return {row["id"] for row in ok(self.get("/api/tables")).json()}

    def _send(self, method, path, **body):
        sent = self.http.request(method, path, headers=self.headers, follow_redirects=False, **body)
        self.http.cookies.clear()
        return sent

    def _seated(self, sent):
        assert sent.status_code == 303, sent.text
        return Player(self.http, sent.headers["location"].split("/")[-1], self.key)


class Hall(TestClient):
    @property
    def site(self):
        return self.app.state.site

    def table(self, game, *seats, **more):
        return new_table(self, game, *seats, **more)

    def ambush(self, *cards, always_ask=True):
        """A person in each seat of a game with these hands."""
        deal = [Entry(by="chance", move=f"deal {card}") for card in cards]
        record = Record.of(load("ambush", players=len(cards)), deal).model_dump()
        seats = ["me"] + ["open"] * (len(cards) - 1)
        body = {"record": record, "seats": seats, "always_ask": always_ask}
        host = seated(self, self.post("/api/records", json=body))
        return [host, *(host.friend() for _ in cards[1:])]


def new_table(http, game, *seats, **more):
    body = {"game": game, "seats": list(seats or ["me"])} | more
    return seated(http, http.post("/api/tables", json=body))


def seated(http, response):
    assert response.status_code == 201, response.text
    made = response.json()
    return Player(http, made["id"], made["token"], made["invite"])


def ok(response):
    assert response.is_success, f"{response.status_code}: {response.text}"
    return response


def refused(response, status, words=""):
    assert response.status_code == status, response.text
    assert words in response.json()["reason"]

import httpx

from tests.tables.clients import new_table
from tests.tables.server import Server


def test_a_real_servers_clock_can_be_moved(tmp_path, clock):
    with (
        Server(tmp_path, clock=clock) as server,
        httpx.Client(base_url=server.url, trust_env=False) as http,
    ):
        host = new_table(http, "march", "me", "open")
        clock.move(days=3)
        assert "3 days ago" in http.get("/", headers=host.headers).text

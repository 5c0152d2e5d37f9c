"""The bytes that Chromium is sent on a first visit to a table, and on a later one.

    python benchmarks/page_visits.py

The game is half played at the first, and three quarters at the second.
Headers and the socket's messages are counted too.
"""

import argparse
import shutil
import sys

from page_clients import PLAYERS, played, serving
from playwright.sync_api import sync_playwright

import guildhall

MOST = (250_000, 30_000)


def visit(server, context, game, share):
    steps = played(game, 1, lambda _: False).steps
    entries = [step.entry for step in steps[: int(share * len(steps))]]
    table_id, keys = server.open_table(game, 1, entries)
    actor = server.tables.get(table_id).state.actor()
    context.add_cookies([{"name": "guildhall", "value": keys[actor], "url": server.url}])
    page, sizes = context.new_page(), []
    network = context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.on("websocket", lambda ws: ws.on("framereceived", lambda data: sizes.append(len(data))))
    page.goto(f"{server.url}/tables/{table_id}", wait_until="networkidle", timeout=120_000)
    page.wait_for_selector("main[data-live=true]")
    page.evaluate("document.fonts.ready.then(() => true)")
    page.close()
    return sum(sizes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", default=".")
    met = True
    print("| Game | First visit, kB | A later one, kB |\n|---|--:|--:|")
    with serving(parser.parse_args().folder) as server, sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        for game_id, players in PLAYERS.items():
            game, context = guildhall.load(game_id, players=players), browser.new_context()
            sizes = [visit(server, context, game, share) for share in (0.5, 0.75)]
            print(f"| {game.title} |", *(f"{size / 1000:.0f} |" for size in sizes), flush=True)
            met = met and all(size < most for size, most in zip(sizes, MOST, strict=True))
            context.close()
    sys.exit(0 if met else "A target is missed.")


if __name__ == "__main__":
    main()

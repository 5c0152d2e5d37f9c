"""What a move costs with a page at every seat, beside the same move with no page open.

    python benchmarks/page_moves.py [GAME ...] [--moves 600]

Random moves are played through pages. Each stretch is then played again, on the same deal, by the
JSON route alone. The server's time is processor time.
"""

import argparse
import asyncio
import random
import sys

from page_clients import PLAYERS, Sitting, serving

import guildhall

STRETCH, WARM_UP, MOST_BYTES, MOST_RATIO = 100, 100, 4000, 3


async def stretches(server, game):
    """Yields the moves made, the bytes sent to a seat, and the seconds with pages and without."""
    rng = random.Random(1)
    for deal in range(sys.maxsize):
        sitting = await Sitting(server, *server.open_table(game, deal)).open()
        twin, keys = server.open_table(game, deal)
        await server.ask(f"/api/tables/{twin}", keys[0])
        while sitting.actor is not None:
            moves, start, sitting.bytes = [], server.cpu(), [0] * game.players
            while sitting.actor is not None and len(moves) < STRETCH:
                moves.append(await sitting.move(rng))
            middle = server.cpu()
            for seat, move in moves:
                await server.ask(f"/api/tables/{twin}/moves", keys[seat], move, minimal=False)
            yield (
                len(moves),
                sum(sitting.bytes) / game.players,
                middle - start,
                server.cpu() - middle,
            )
        sitting.close()


async def measure(server, game_id, wanted):
    game, done, counted = guildhall.load(game_id, players=PLAYERS[game_id]), 0, []
    async for stretch in stretches(server, game):
        counted += [stretch] * (done >= WARM_UP)
        if (done := done + stretch[0]) >= WARM_UP + wanted:
            break
    moves, *totals = map(sum, zip(*counted, strict=True))
    size, with_pages, alone = (total / moves for total in totals)
    print(
        f"| {game.title}, {game.players} | {size:,.0f} | {1000 * with_pages:.1f} "
        f"| {1000 * alone:.1f} | {with_pages / alone:.1f} |"
    )
    return size <= MOST_BYTES and with_pages <= MOST_RATIO * alone


async def measure_all(server, options):
    return [await measure(server, game, options.moves) for game in options.games or PLAYERS]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--moves", type=int, default=600)
    parser.add_argument("--folder", default=".")
    options = parser.parse_args()
    print(
        f"Compiled: {guildhall.COMPILED}. At most {MOST_BYTES:,} bytes, and {MOST_RATIO} times.\n"
    )
    print(
        "| Game, seats | Bytes a seat | ms with pages | ms alone | Ratio |\n|---|--:|--:|--:|--:|"
    )
    with serving(options.folder) as server:
        met = asyncio.run(measure_all(server, options))
    sys.exit(0 if all(met) else "A target is missed.")


if __name__ == "__main__":
    main()

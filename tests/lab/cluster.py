"""One process of a Dask cluster on loopback: a scheduler, or with an address, a worker."""

import asyncio
import sys

import distributed
import distributed.utils

HOST = "127.0.0.1"


def loopback(*_, **__):
    """Stands in for Dask's way of finding its own address, which names an outside host."""
    return HOST


async def serve(*scheduler):
    local = {"host": HOST, "port": 0, "dashboard": False, "dashboard_address": f"{HOST}:0"}
    if scheduler:
        node = distributed.Worker(*scheduler, nthreads=1, **local)
    else:
        node = distributed.Scheduler(**local)
    async with node:
        print(node.address, flush=True)
        await node.finished()


if __name__ == "__main__":
    distributed.utils._get_ip = loopback
    asyncio.run(serve(*sys.argv[1:]))

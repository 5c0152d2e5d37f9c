"""Runs the site under uvicorn."""

import errno
import os
import socket
import sys
from contextlib import suppress

import uvicorn
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts
from uvicorn.supervisors import Multiprocess

from guildhall.core.errors import GuildhallError
from guildhall.web import memory
from guildhall.web.settings import VARIABLE, Settings

_VIRTUAL = ("docker", "br-", "bridge", "veth", "vEthernet", "virbr", "vmnet", "vbox", "tun", "utun")
_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        taken = getattr(error, "errno", 0) == errno.EADDRINUSE
        cause = "it is in use; choose another with --port" if taken else error
        raise GuildhallError(f"Cannot listen on {host}, port {port}: {cause}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_address() -> str:
    """This machine's address on the network that a phone is most likely to share."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.startswith(_VIRTUAL), not one.address.startswith("192.168."), one.address)
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if name in up and one.family == socket.AF_INET
        if not one.address.startswith(("127.", "169.254."))
    ]
    if not found:
        raise GuildhallError("This machine seems to be on no network, so --lan has no address.")
    return str(min(found)[-1])


def worker() -> FastAPI:
    """The site, in a process that does nothing else."""
    from guildhall.web.app import create_app

    memory.share_one_heap()
    app = create_app(Settings.model_validate_json(os.environ[VARIABLE]))
    list(iter_route_contexts(app.routes))  # Or the first request would stall every table for this.
    # A committing thread needs the interpreter back after each call into the database.
    sys.setswitchinterval(0.001)
    memory.collect_in_steps()
    return app


def run(settings: Settings, listener: socket.socket, workers: int, proxies: str) -> None:
    _allow_open_files(settings.limits.connections + 256)
    os.environ[VARIABLE] = settings.model_dump_json()
    config = uvicorn.Config(
        f"{__name__}:worker",
        factory=True,
        workers=workers,
        http="guildhall.web.protocol:Http",
        ws="guildhall.web.protocol:Socket",
        log_config=_LOGGING,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=proxies,
        limit_concurrency=settings.limits.connections,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=5,
        timeout_worker_healthcheck=60,
        ws_max_size=1024,
        ws_per_message_deflate=False,  # It costs each socket memory. Patches are deflated alone.
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def _allow_open_files(wanted: int) -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))

"""What the operator chooses."""

import os
from pathlib import Path

from pydantic import BaseModel, Field

from guildhall.tables.limits import Limits
from guildhall.tables.workers.push import KNOWN_SERVICES

# Carries the settings from `guildhall serve` to each of its workers.
VARIABLE = "GUILDHALL_WORKER_SETTINGS"


class Watched(BaseModel, frozen=True):
    game: str
    packs: tuple[Path, ...]


class Settings(BaseModel, frozen=True):
    database: str | None = None
    public_url: str = ""
    limits: Limits = Limits()
    push_services: tuple[str, ...] = KNOWN_SERVICES
    push_contact: str = ""
    smtp: str = Field(default="", repr=False)
    mail_from: str = ""
    watched: Watched | None = None
    bots: tuple[str, ...] = ()  # Each as `--bot` takes it.
    bot_pause: float = 0.6
    bot_processes: int = max(1, min(4, (os.cpu_count() or 2) - 1))

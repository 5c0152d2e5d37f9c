"""The caller as a person: one name, and the devices that share it."""

from fastapi import Request
from pydantic import BaseModel

from guildhall.tables.commands import identity
from guildhall.tables.errors import Forbidden
from guildhall.tables.storage import people
from guildhall.tables.tokens import digest
from guildhall.web.api.common import Body, api_router
from guildhall.web.callers import agent_of, key_of
from guildhall.web.site import site_of

router = api_router()


class Device(BaseModel):
    id: str
    label: str
    added: float
    seen: float
    current: bool


class Me(BaseModel):
    name: str
    devices: list[Device]


class Naming(Body):
    name: str


def person_of(request: Request) -> people.Person:
    """A token that holds a seat becomes a person when it first needs to be one."""
    site, key = site_of(request), key_of(request)
    if key is None or not identity.is_known(site.database, key):
        raise Forbidden("Sit down at a table first.")
    return identity.ensure(site.tables, key, agent_of(request))


@router.get("/api/me")
def me(request: Request) -> Me:
    database, key = site_of(request).database, key_of(request) or ""
    if (person := people.find(database, key)) is None:
        return Me(name="", devices=[])
    devices = [
        Device(
            id=device.id,
            label=_label(device.agent),
            added=device.added,
            seen=device.seen,
            current=device.holder == digest(key),
        )
        for device in people.devices_of(database, person.id)
    ]
    return Me(name=person.name, devices=sorted(devices, key=lambda device: not device.current))


@router.post("/api/me", status_code=204)
def rename(request: Request, body: Naming) -> None:
    """Every table follows. The other seats of a shared screen keep their names."""
    identity.rename(site_of(request).tables, person_of(request).id, body.name)


@router.delete("/api/me/devices/{device}", status_code=204)
def sign_out(request: Request, device: str) -> None:
    identity.sign_out(site_of(request).tables, key_of(request), device)


def _label(agent: str) -> str:
    import ua_parser

    browser, system = ua_parser.parse_user_agent(agent), ua_parser.parse_os(agent)
    return " on ".join(part.family for part in (browser, system) if part) or "Unknown device"

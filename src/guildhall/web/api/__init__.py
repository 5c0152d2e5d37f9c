"""The JSON routes and the WebSocket. The pages' script calls the same ones."""

from fastapi import APIRouter

from guildhall.web.api import company, live, mail, pace, person, play

router = APIRouter()
for part in (play, company, person, mail, pace, live):
    router.include_router(part.router)

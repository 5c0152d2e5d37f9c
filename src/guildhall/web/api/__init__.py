"""The JSON routes and the WebSocket. The pages' script calls the same ones."""

from fastapi import APIRouter

from guildhall.web.api import club, company, live, mail, pace, person, play

router = APIRouter()
for part in (play, company, person, mail, pace, club, live):
    router.include_router(part.router)

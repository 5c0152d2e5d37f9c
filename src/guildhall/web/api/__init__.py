"""The JSON routes and the WebSocket. The pages' script calls the same ones."""

from fastapi import APIRouter

from guildhall.web.api import club, company, mail, pace, person, play

router = APIRouter()
for part in (play, company, person, mail, pace, club):
    router.include_router(part.router)

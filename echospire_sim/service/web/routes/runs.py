"""/runs"""

import asyncio
from typing import Annotated
from uuid import UUID

from fastapi import Query, Response

from echospire_sim.api.models.runs import Hint, Move, NewRun, RunFilter, RunLine, RunState, Tap, Transcript, Upload
from echospire_sim.api.models.view import MinigameState
from echospire_sim.game.saves.format import Playthrough
from echospire_sim.service.web.access import Player, Service, TokenClaim, rate_limit, route_group

router = route_group("runs")

UPLOADS = "60/minute"


@router.post("/{run_id}/actions", response_model=RunState)
def act(run_id: UUID, move: Move, claim: TokenClaim, service: Service) -> Response:
    """Take one action. Sending the same step and action again changes nothing."""
    # FastAPI would go to another thread to check a model again.
    return Response(service.runs.act(claim, run_id, move).model_dump_json(), media_type="application/json")


@router.post("", status_code=201)
def start_run(asked: NewRun, caller: Player, service: Service) -> RunState:
    """Start a hero's quest, or a quick run with no hero, on the published content."""
    return service.runs.start(caller.user_id, asked)


@router.post("/offline", status_code=201)
def upload_run(asked: Upload, caller: Player, service: Service) -> RunState:
    """Hand in a run that was played offline, finished or not. It pays once, as any other, and stays unverified."""
    rate_limit(service, UPLOADS, "upload", caller.user_id)
    return service.runs.upload(caller.user_id, asked)


@router.get("")
def run_history(asked: Annotated[RunFilter, Query()], caller: Player, service: Service) -> list[RunLine]:
    """Your runs, newest first. Those with the status `playing` can be resumed."""
    return service.runs.history(caller.user_id, asked)


@router.get("/{run_id}")
def read_run(run_id: UUID, caller: Player, service: Service) -> RunState:
    """The view and the legal actions, which is all that resuming takes."""
    return service.runs.state(caller.user_id, run_id)


@router.post("/{run_id}/abandon")
def abandon_run(run_id: UUID, caller: Player, service: Service) -> RunLine:
    """End it where it stands. It pays as a death there would."""
    return service.runs.abandon(caller.user_id, run_id)


@router.post("/{run_id}/hint")
async def ask_for_hint(run_id: UUID, caller: Player, service: Service) -> Hint:
    """What `expert` would do, and why, from what you can see. The run becomes unverified, and so is never ranked."""
    return await asyncio.wrap_future(service.hints.ask(caller.user_id, run_id))


@router.get("/{run_id}/transcript")
def run_transcript(run_id: UUID, caller: Player, service: Service) -> Transcript:
    """All that has happened, as events and as text."""
    return service.runs.transcript(caller.user_id, run_id)


@router.get("/{run_id}/playthrough")
def run_playthrough(run_id: UUID, caller: Player, service: Service) -> Playthrough:
    """Once it has ended: its seed and its actions, from which it can be played again and reviewed."""
    return service.runs.playthrough(caller.user_id, run_id)


@router.post("/{run_id}/minigame/start")
def start_minigame(run_id: UUID, caller: Player, service: Service) -> MinigameState:
    """The board of the mini-game that the hero has arrived at. It is dealt on arrival, and never again."""
    return service.runs.minigame(caller.user_id, run_id, ended=False)


@router.get("/{run_id}/minigame")
def read_minigame(run_id: UUID, caller: Player, service: Service) -> MinigameState:
    """The board under way, or else the last one."""
    return service.runs.minigame(caller.user_id, run_id)


@router.post("/{run_id}/minigame/action")
def tap_slot(run_id: UUID, tap: Tap, claim: TokenClaim, service: Service) -> MinigameState:
    """Tap a slot."""
    return service.runs.tap(claim, run_id, tap)


@router.post("/{run_id}/minigame/resolve")
def resolve_minigame(run_id: UUID, caller: Player, service: Service) -> MinigameState:
    """The outcome and its effects. The last tap applied them, so asking twice, or never, changes nothing."""
    return service.runs.minigame(caller.user_id, run_id, ended=True)

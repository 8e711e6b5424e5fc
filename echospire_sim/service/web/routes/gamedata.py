"""/gamedata"""

from http import HTTPStatus
from typing import Annotated, Any

from fastapi import Header, Query, Response

from echospire_sim.api.models.common import HASH
from echospire_sim.api.models.gamedata import OneKind, RegisteredEffect, SnapshotChanges, WholeSnapshot
from echospire_sim.api.models.records import Kind
from echospire_sim.service.content.gamedata import CachedReply, effect_registry
from echospire_sim.service.web.access import HashInPath, Service, WordInPath, route_group

router = route_group("gamedata")

Held = Annotated[str, Header(alias="If-None-Match", description="The ETag of the copy that you hold.")]
_UNCHANGED: dict[int | str, dict[str, Any]] = {304: {"description": "Your copy is current."}}


@router.get("/snapshot", response_model=WholeSnapshot, responses=_UNCHANGED)
def live_snapshot(service: Service, held: Held = "") -> Response:
    """All of the published content."""
    return _tagged(service.gamedata.snapshot(), held)


@router.get("/snapshots/{hash}", response_model=WholeSnapshot, responses=_UNCHANGED)
def earlier_snapshot(hash: HashInPath, service: Service, held: Held = "") -> Response:
    """Any snapshot that has been published, such as the one that a run began with."""
    return _tagged(service.gamedata.snapshot(hash), held)


@router.get("/snapshots/{hash}/players")
def snapshot_weights(hash: HashInPath, service: Service) -> dict[str, str]:
    """The hash of each class's weights, as they were last published with that snapshot."""
    return service.gamedata.players(hash)


@router.get("/snapshots/{hash}/players/{id}", response_model=dict[str, Any], responses=_UNCHANGED)
def class_weights(hash: HashInPath, id: WordInPath, service: Service, held: Held = "") -> Response:
    """One class's weights, as a pack holds them in `players/CLASS.json`."""
    return _tagged(service.gamedata.player(hash, id), held)


@router.get("/changes", response_model=SnapshotChanges, responses=_UNCHANGED)
def snapshot_changes(since: Annotated[str, Query(pattern=HASH)], service: Service, held: Held = "") -> Response:
    """What turns the snapshot with that hash into the published one."""
    return _tagged(service.gamedata.changes(since), held)


@router.get("/effects")
def effects() -> list[RegisteredEffect]:
    """Every verb that an effect can have, with the schema of its parameters."""
    return effect_registry()


@router.get("/{kind}", response_model=OneKind, responses=_UNCHANGED)
def one_kind(kind: Kind, service: Service, held: Held = "") -> Response:
    """The published records of one kind."""
    return _tagged(service.gamedata.kind(kind), held)


def _tagged(reply: CachedReply, held: str) -> Response:
    headers = {"ETag": f'"{reply.hash}"', "Cache-Control": "no-cache"}
    if reply.hash in held:
        return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
    return Response(reply.body(), headers=headers, media_type="application/json")

"""/admin, but for the draft."""

import re
from typing import Annotated, Any
from uuid import UUID

from fastapi import Query, Response

from echospire_sim.api.models import versions
from echospire_sim.api.models.accounts import Account, NewRole, PasswordReset, UserFilter
from echospire_sim.api.models.common import SNAPSHOT_NAMES, Number, Page, SnapshotRef
from echospire_sim.api.models.records import Kind
from echospire_sim.authoring.differences import Difference, differences
from echospire_sim.game.scenarios.json_schemas import editor_schema
from echospire_sim.service.accounts.users import reset_password
from echospire_sim.service.content import exports
from echospire_sim.service.content.history import audit_log
from echospire_sim.service.content.players import player_files, players_of
from echospire_sim.service.providers.bus import Notification
from echospire_sim.service.web.access import Analyst, Designer, NumberInPath, Service, SuperAdmin, route_group

router = route_group("admin")

_ZIP = {"content": {"application/zip": {"schema": {"type": "string", "format": "binary"}}}}
# A query holds only text, and a hash may be all digits, so a publication's number is known by being shorter.
_NUMBER = "[0-9]{1,9}"
_Side = Annotated[
    str,
    Query(
        pattern=f"^({SNAPSHOT_NAMES}|{_NUMBER})$",
        description="published, draft, a snapshot's hash or a publication's number.",
    ),
]


@router.post("/publications", status_code=201)
def publish(asked: versions.Publish, caller: Designer, service: Service) -> versions.Published:
    """Make the draft live, and queue the comparisons that verify its accepted proposals."""
    return service.publishing.publish(caller.user_id, asked)


@router.get("/publications")
def list_publications(page: Annotated[Page, Query()], _: Analyst, service: Service) -> list[versions.Published]:
    """Newest first, which is the live one."""
    return service.publishing.publications(page)


@router.get("/publications/{number}/rollback")
def plan_rollback(number: NumberInPath, _: Analyst, service: Service) -> versions.RollbackPlan:
    """What a rollback would change, and what in the draft would not follow. It changes nothing."""
    return service.publishing.plan_rollback(number)


@router.post("/publications/{number}/rollback", status_code=201)
def roll_back_publication(
    number: NumberInPath, asked: versions.Rollback, caller: Designer, service: Service
) -> versions.RolledBack:
    """Publish that snapshot again. The draft follows, except in fields with unpublished edits."""
    return service.publishing.roll_back(caller.user_id, number, asked)


@router.get("/diff")
def diff(_: Analyst, service: Service, old: _Side = "published", new: _Side = "draft") -> list[Difference]:
    """How two snapshots differ, as `content diff` gives it."""
    sides = (int(side) if re.fullmatch(_NUMBER, side) else side for side in (old, new))
    return differences(*map(service.snapshots.get, sides))


@router.get("/export/{snapshot}", response_class=Response, responses={200: _ZIP})
def export_folder(
    snapshot: SnapshotRef,
    _: Analyst,
    service: Service,
    publication: Annotated[Number | None, Query(description="Take the weights of this publication.")] = None,
) -> Response:
    """A snapshot as a zipped content folder, with its weights."""
    content = service.snapshots.get(snapshot)
    with service.database.reading() as session:
        players = player_files(session, players_of(session, snapshot if publication is None else publication))
    headers = {"Content-Disposition": f'attachment; filename="{content.hash}.zip"'}
    return Response(exports.zipped_folder(content, players), headers=headers, media_type="application/zip")


@router.get("/schemas/{kind}")
def record_schema(kind: Kind, _: Analyst) -> dict[str, Any]:
    """The JSON Schema of one kind, as `content schema` gives it."""
    return editor_schema(kind)


@router.get("/audit")
def read_audit_log(
    asked: Annotated[versions.AuditFilter, Query()], _: Analyst, service: Service
) -> list[versions.AuditEntry]:
    """Every change to a field, a role or the live snapshot, each password reset and each deleted job, newest first."""
    with service.database.reading() as session:
        return audit_log(session, asked)


@router.get("/users")
def list_users(asked: Annotated[UserFilter, Query()], _: SuperAdmin, service: Service) -> list[Account]:
    """Accounts by name, or those whose name holds `name`."""
    return service.users.accounts(asked, asked.name)


@router.put("/users/{user_id}/role")
def set_role(user_id: UUID, asked: NewRole, caller: SuperAdmin, service: Service) -> Account:
    """It holds from that user's next request."""
    account = service.users.set_role(caller, user_id, asked.role)
    service.bus.notify(Notification.ACCESS_CHANGED)
    return account


@router.put("/users/{user_id}/password", status_code=204)
def reset_users_password(user_id: UUID, asked: PasswordReset, caller: SuperAdmin, service: Service) -> None:
    """Replace a forgotten password, and end all of that account's logins."""
    reset_password(service.database, user_id, asked, caller.user_id)
    service.bus.notify(Notification.ACCESS_CHANGED)

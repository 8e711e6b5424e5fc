"""/admin/draft"""

from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response

from echospire_sim.api.models import draft as models
from echospire_sim.api.models.common import Number, Page
from echospire_sim.api.models.previews import Preview, Sampling, UnsavedPreview
from echospire_sim.api.models.records import Kind
from echospire_sim.api.models.versions import DraftState, RecordVersion
from echospire_sim.ruleset.schema.entries import KINDS
from echospire_sim.service.content import exports, history
from echospire_sim.service.content.draft import record_key
from echospire_sim.service.content.overwrites import overwrites
from echospire_sim.service.content.previews import preview
from echospire_sim.service.content.uses import fitting, uses
from echospire_sim.service.web.access import Analyst, Designer, Service, WordInPath, route_group

router = route_group("admin")

_CSV: dict[str, Any] = {"content": {"text/csv": {"schema": {"type": "string"}}}}
_WEIGHTS = {"content": {"application/json": {"schema": {"type": "object"}}}, "required": True}


async def _body(request: Request) -> bytes:
    return await request.body()


@router.get("/draft")
def read_draft(_: Analyst, service: Service) -> DraftState:
    """The draft's revision and hash, and how it differs from what is published."""
    return service.publishing.state()


@router.patch("/draft")
def amend_draft(asked: models.Amendment, caller: Designer, service: Service) -> models.Edited:
    """Change several records at once, as `--patch` and `--set` do."""
    return service.drafts.amend(caller.user_id, asked)


@router.get("/names")
def record_names(_: Analyst, service: Service) -> dict[str, dict[str, str]]:
    """The name of every entry of the draft, by kind and id."""
    pack = service.snapshots.get("draft").pack
    names = {kind: {key: entry.name for key, entry in getattr(pack, kind).items()} for kind in KINDS}
    return names | {kind: {} for kind in pack.left_out}


@router.get("/fitting")
def fitting_records(_: Analyst, service: Service) -> dict[str, list[str]]:
    """For each list that takes only some records of its kind, such as a quest's `bosses`, the ids that it takes."""
    return fitting(service.snapshots.get("draft"))


@router.get("/overwrites")
def list_overwrites(caller: Analyst, service: Service, after: Number = 0) -> list[models.Overwrite]:
    """Your saved, unpublished values that someone else has replaced, in the draft's revisions after `after`."""
    with service.database.reading() as session:
        return overwrites(session, caller.user_id, after)


@router.get("/csv/{kind}", response_class=Response, responses={200: _CSV})
def export_csv(kind: Kind, _: Analyst, service: Service) -> Response:
    """One kind of the draft, as `content export` writes it. The header `Draft-Revision` is for the import."""
    with service.database.reading() as session:
        revision, content = service.snapshots.draft(session)
    headers = {"Draft-Revision": str(revision), "Content-Disposition": f'attachment; filename="{kind}.csv"'}
    return Response(exports.sheet(content, str(kind)), headers=headers, media_type="text/csv")


@router.post("/csv/{kind}", openapi_extra={"requestBody": _CSV | {"required": True}})
def import_csv(
    kind: Kind,
    revision: Annotated[Number, Query(description="Of the draft that the sheet was exported from.")],
    caller: Designer,
    sheet: Annotated[bytes, Depends(_body)],
    service: Service,
    dry_run: bool = False,
) -> models.Edited:
    """Bring a sheet's changes into the draft, as `content import` does."""
    return service.drafts.import_sheet(caller.user_id, str(kind), sheet, revision, dry_run)


@router.put("/players/{id}", openapi_extra={"requestBody": _WEIGHTS})
def replace_weights(
    id: WordInPath,
    revision: Annotated[Number, Query(description="Of the draft, as you last read it.")],
    caller: Designer,
    file: Annotated[bytes, Depends(_body)],
    service: Service,
) -> DraftState:
    """Give a class of the draft the weights that `train` wrote to `players/CLASS.json`."""
    service.drafts.replace_weights(caller.user_id, id, file, revision)
    return service.publishing.state()


@router.delete("/players/{id}")
def revert_weights(
    id: WordInPath,
    revision: Annotated[Number, Query(description="Of the draft, as you last read it.")],
    caller: Designer,
    service: Service,
) -> DraftState:
    """Give a class of the draft the weights that are published, if it has any."""
    service.drafts.replace_weights(caller.user_id, id, None, revision)
    return service.publishing.state()


@router.get("/draft/{kind}")
def list_records(kind: Kind, _: Analyst, service: Service) -> list[models.Record]:
    """The draft's records of one kind."""
    return service.drafts.records(str(kind))


@router.post("/draft/{kind}", status_code=201)
def create_record(kind: Kind, asked: models.NewRecord, caller: Designer, service: Service) -> models.Record:
    """Add a record. The whole draft is checked with it, as `content check` would."""
    service.drafts.create(caller.user_id, key := record_key(kind, asked.id), asked.data)
    return service.drafts.record(key)


@router.get("/draft/{kind}/{id}")
def read_record(kind: Kind, id: WordInPath, _: Analyst, service: Service) -> models.Record:
    """One record of the draft. The rules are the record `rules` of the kind `rules`."""
    return service.drafts.record(record_key(kind, id))


@router.put("/draft/{kind}/{id}")
def replace_record(
    kind: Kind, id: WordInPath, asked: models.Replacement, caller: Designer, service: Service
) -> models.Record:
    """Replace a record's data, whole."""
    service.drafts.replace(caller.user_id, key := record_key(kind, id), asked.version, asked.data, "edit")
    return service.drafts.record(key)


@router.delete("/draft/{kind}/{id}", status_code=204)
def delete_record(kind: Kind, id: WordInPath, version: models.SeenVersion, caller: Designer, service: Service) -> None:
    """Remove a record that nothing else needs."""
    service.drafts.replace(caller.user_id, record_key(kind, id), version, None, "delete")


@router.get("/draft/{kind}/{id}/preview")
def preview_record(
    kind: Kind, id: WordInPath, asked: Annotated[Sampling, Query()], _: Analyst, service: Service
) -> Preview:
    """Its rules text, and what the engine makes of an enemy or a map."""
    return preview(service.snapshots, record_key(kind, id), asked)


@router.post("/draft/{kind}/{id}/preview")
def preview_edit(kind: Kind, id: WordInPath, asked: UnsavedPreview, _: Designer, service: Service) -> Preview:
    """The same with `data` in its place, which is checked and not saved."""
    return preview(service.snapshots, record_key(kind, id), asked)


@router.get("/draft/{kind}/{id}/uses")
def record_uses(kind: Kind, id: WordInPath, _: Analyst, service: Service) -> models.Uses:
    """The records that name it and, for an enemy or an encounter, where runs meet it."""
    return uses(service.snapshots.get("draft"), record_key(kind, id))


@router.get("/draft/{kind}/{id}/versions")
def record_versions(
    kind: Kind, id: WordInPath, page: Annotated[Page, Query()], _: Analyst, service: Service
) -> list[RecordVersion]:
    """Every state that a record has had, newest first. One with no data is its deletion."""
    with service.database.reading() as session:
        return history.versions(session, record_key(kind, id), page)


@router.post("/draft/{kind}/{id}/rollback", status_code=204)
def roll_back_record(
    kind: Kind, id: WordInPath, asked: models.RecordRollback, caller: Designer, service: Service
) -> None:
    """Put an earlier version in the draft, as a new one. It brings back a record that was deleted."""
    service.drafts.roll_back(caller.user_id, record_key(kind, id), asked.version, asked.to_version)

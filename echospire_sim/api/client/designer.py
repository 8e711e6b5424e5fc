"""The calls of a designer or an analyst: the draft, its publications, simulations and accounts."""

import asyncio
from typing import Any
from urllib.parse import quote
from uuid import UUID

from echospire_sim.api.client.connection import Connection
from echospire_sim.api.models.accounts import Account, Role
from echospire_sim.api.models.draft import Edited, Overwrite, Record, Uses
from echospire_sim.api.models.gamedata import OneKind, RegisteredEffect
from echospire_sim.api.models.jobs import UNFINISHED, JobState, Measurement, SettingCharts, Storage
from echospire_sim.api.models.previews import Preview
from echospire_sim.api.models.proposals import ProposalState
from echospire_sim.api.models.records import Data, RecordKey
from echospire_sim.api.models.runs import EndedRun, RunDigest
from echospire_sim.api.models.versions import AuditEntry, DraftState, Published, RecordVersion, RollbackPlan, RolledBack
from echospire_sim.authoring.differences import Difference


class DesignerApi:
    """Each method is one route, and `filters` are that route's query."""

    def __init__(self, connection: Connection) -> None:
        self._ask, self._send = connection.ask, connection.send

    async def draft(self) -> DraftState:
        return await self._ask(DraftState, "GET", "admin/draft")

    async def names(self) -> dict[str, dict[str, str]]:
        return await self._ask(dict[str, dict[str, str]], "GET", "admin/names")

    async def schema(self, kind: str) -> Data:
        return await self._ask(dict[str, Any], "GET", _path("admin/schemas", kind))

    async def effects(self) -> list[RegisteredEffect]:
        return await self._ask(list[RegisteredEffect], "GET", "gamedata/effects")

    async def published(self, kind: str) -> OneKind:
        return await self._ask(OneKind, "GET", _path("gamedata", kind))

    async def records(self, kind: str) -> list[Record]:
        return await self._ask(list[Record], "GET", _path("admin/draft", kind))

    async def record(self, key: RecordKey) -> Record:
        return await self._ask(Record, "GET", _path("admin/draft", *key))

    async def create(self, key: RecordKey, data: Data) -> Record:
        return await self._ask(Record, "POST", _path("admin/draft", key[0]), {"id": key[1], "data": data})

    async def replace(self, key: RecordKey, version: int, data: Data) -> Record:
        return await self._ask(Record, "PUT", _path("admin/draft", *key), {"version": version, "data": data})

    async def delete(self, key: RecordKey, version: int) -> None:
        await self._send("DELETE", _path("admin/draft", *key), version=version)

    async def amend(self, revision: int, patch: Data) -> Edited:
        return await self._ask(Edited, "PATCH", "admin/draft", {"revision": revision, "patch": patch})

    async def uses(self, key: RecordKey) -> Uses:
        return await self._ask(Uses, "GET", _path("admin/draft", *key, "uses"))

    async def fitting(self) -> dict[str, list[str]]:
        return await self._ask(dict[str, list[str]], "GET", "admin/fitting")

    async def overwrites(self, after: int) -> list[Overwrite]:
        return await self._ask(list[Overwrite], "GET", "admin/overwrites", after=after)

    async def preview(self, key: RecordKey, data: Data | None = None, **sampling: Any) -> Preview:
        """Of the saved record, or of `data` in its place."""
        path = _path("admin/draft", *key, "preview")
        if data is None:
            return await self._ask(Preview, "GET", path, **sampling)
        return await self._ask(Preview, "POST", path, {"data": data, **sampling})

    async def versions(self, key: RecordKey) -> list[RecordVersion]:
        return await self._ask(list[RecordVersion], "GET", _path("admin/draft", *key, "versions"))

    async def roll_back_record(self, key: RecordKey, version: int, to_version: int) -> None:
        await self._send("POST", _path("admin/draft", *key, "rollback"), {"version": version, "to_version": to_version})

    async def export_sheet(self, kind: str) -> tuple[int, bytes]:
        """With the revision that it is of."""
        response = await self._send("GET", _path("admin/csv", kind))
        return int(response.headers["Draft-Revision"]), response.content

    async def import_sheet(self, kind: str, sheet: bytes, revision: int, dry_run: bool = False) -> Edited:
        return await self._ask(Edited, "POST", _path("admin/csv", kind), sheet, revision=revision, dry_run=dry_run)

    async def replace_weights(self, class_id: str, file: bytes, revision: int) -> DraftState:
        return await self._ask(DraftState, "PUT", _path("admin/players", class_id), file, revision=revision)

    async def revert_weights(self, class_id: str, revision: int) -> DraftState:
        return await self._ask(DraftState, "DELETE", _path("admin/players", class_id), revision=revision)

    async def publish(self, revision: int, note: str) -> Published:
        return await self._ask(Published, "POST", "admin/publications", {"revision": revision, "note": note})

    async def publications(self, **filters: Any) -> list[Published]:
        return await self._ask(list[Published], "GET", "admin/publications", **filters)

    async def plan_rollback(self, number: int) -> RollbackPlan:
        return await self._ask(RollbackPlan, "GET", f"admin/publications/{number}/rollback")

    async def roll_back(self, number: int, current: int, note: str) -> RolledBack:
        body = {"current": current, "note": note}
        return await self._ask(RolledBack, "POST", f"admin/publications/{number}/rollback", body)

    async def diff(self, old: str | int, new: str | int) -> list[Difference]:
        return await self._ask(list[Difference], "GET", "admin/diff", old=old, new=new)

    async def export_folder(self, snapshot: str, publication: int | None = None) -> bytes:
        return (await self._send("GET", _path("admin/export", snapshot), publication=publication)).content

    async def audit(self, **filters: Any) -> list[AuditEntry]:
        return await self._ask(list[AuditEntry], "GET", "admin/audit", **filters)

    async def queue(self, **job: Any) -> JobState:
        return await self._ask(JobState, "POST", "simulation/jobs", job)

    async def jobs(self, **filters: Any) -> list[JobState]:
        return await self._ask(list[JobState], "GET", "simulation/jobs", **filters)

    async def job(self, job_id: UUID) -> JobState:
        return await self._ask(JobState, "GET", f"simulation/jobs/{job_id}")

    async def wait(self, job_id: UUID, seconds_apart: float = 1) -> JobState:
        """Asks for the job until it has ended, in any way."""
        while (job := await self.job(job_id)).status in UNFINISHED:
            await asyncio.sleep(seconds_apart)
        return job

    async def cancel(self, job_id: UUID) -> JobState:
        return await self._ask(JobState, "POST", f"simulation/jobs/{job_id}/cancel")

    async def delete_job(self, job_id: UUID) -> None:
        await self._send("DELETE", f"simulation/jobs/{job_id}")

    async def storage(self) -> Storage:
        return await self._ask(Storage, "GET", "simulation/storage")

    async def results(self, job_id: UUID) -> Data:
        return await self._ask(dict[str, Any], "GET", f"simulation/jobs/{job_id}/results")

    async def charts(self, job_id: UUID) -> list[SettingCharts]:
        return await self._ask(list[SettingCharts], "GET", f"simulation/jobs/{job_id}/charts")

    async def report(self, job_id: UUID) -> bytes:
        return (await self._send("GET", f"simulation/jobs/{job_id}/report")).content

    async def patch_notes(self, job_id: UUID) -> bytes:
        return (await self._send("GET", f"simulation/jobs/{job_id}/notes")).content

    async def trained_weights(self, job_id: UUID, class_id: str) -> bytes:
        return (await self._send("GET", _path(f"simulation/jobs/{job_id}/players", class_id))).content

    async def history(self, **filters: Any) -> list[Measurement]:
        return await self._ask(list[Measurement], "GET", "simulation/history", **filters)

    async def standard_sweep(self) -> Measurement | None:
        return await self._ask(Measurement | None, "GET", "simulation/standard")  # type: ignore[arg-type]

    async def ended_runs(self, **filters: Any) -> list[EndedRun]:
        return await self._ask(list[EndedRun], "GET", "simulation/runs", **filters)

    async def latest_runs(self, **filters: Any) -> list[RunDigest]:
        return await self._ask(list[RunDigest], "GET", "simulation/runs/latest", **filters)

    async def proposals(self, **filters: Any) -> list[ProposalState]:
        return await self._ask(list[ProposalState], "GET", "simulation/proposals", **filters)

    async def proposal(self, proposal_id: UUID) -> ProposalState:
        return await self._ask(ProposalState, "GET", f"simulation/proposals/{proposal_id}")

    async def accept(self, proposal_id: UUID, changes: Data | None, revision: int | None = None) -> ProposalState:
        body = {"changes": changes, "revision": revision}
        return await self._ask(ProposalState, "POST", f"simulation/proposals/{proposal_id}/accept", body)

    async def dismiss(self, proposal_id: UUID) -> ProposalState:
        return await self._ask(ProposalState, "POST", f"simulation/proposals/{proposal_id}/dismiss")

    async def reopen(self, proposal_id: UUID) -> ProposalState:
        return await self._ask(ProposalState, "POST", f"simulation/proposals/{proposal_id}/reopen")

    async def users(self, **filters: Any) -> list[Account]:
        return await self._ask(list[Account], "GET", "admin/users", **filters)

    async def set_role(self, user_id: UUID, role: Role) -> Account:
        return await self._ask(Account, "PUT", f"admin/users/{user_id}/role", {"role": role})

    async def reset_password(self, user_id: UUID, new_password: str) -> None:
        await self._send("PUT", f"admin/users/{user_id}/password", {"new_password": new_password})


def _path(start: str, *words: str) -> str:
    """No word can lead to another route."""
    return "/".join([start, *(quote(word, safe="").replace(".", "%2E") for word in words)])

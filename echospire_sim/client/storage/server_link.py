"""One server, and what is kept of it for when it cannot be reached: its content, the account and offline runs."""

import asyncio
import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal
from uuid import UUID

import httpx2
from pydantic import BaseModel

from echospire_sim.api.client.player import PlayerApi
from echospire_sim.api.errors import RefusedError
from echospire_sim.api.models.common import Hash
from echospire_sim.api.models.gamedata import SnapshotChanges
from echospire_sim.api.models.heroes import BoardQuest, HeroSheet
from echospire_sim.api.models.meta import Purse
from echospire_sim.api.models.records import Data, put_record
from echospire_sim.client.background import in_background
from echospire_sim.client.storage.login import SavedConnection
from echospire_sim.client.storage.saves import SaveFolder
from echospire_sim.client.storage.server_content import ServerContent, read_snapshot
from echospire_sim.files.writing import write_whole
from echospire_sim.ruleset.content import Content


class Profile(BaseModel):
    """What the server last said. It can all be asked for again."""

    format: Literal[1] = 1
    published: Hash | None = None
    account: str | None = None
    heroes: list[HeroSheet] = []
    boards: dict[UUID, list[BoardQuest]] = {}
    purse: Purse = Purse(xp=0, currency=0, unlocks=[])


class ServerLink:
    def __init__(self, http: httpx2.AsyncClient, data: Path) -> None:
        self.address = str(http.base_url).rstrip("/")
        readable = re.sub(r"\W+", "-", http.base_url.netloc.decode())[:80]
        self.folder = data / "servers" / f"{readable}-{hashlib.sha256(self.address.encode()).hexdigest()[:8]}"
        (self.folder / "snapshots").mkdir(parents=True, exist_ok=True)
        self.connection = SavedConnection(http, self.folder / "login.json")
        self.server, self.saves = PlayerApi(self.connection), SaveFolder(self.folder / "saves")
        self._contents: dict[str, ServerContent] = {}
        self._profile_file, self.profile = self.folder / "profile.json", Profile()
        with suppress(OSError, ValueError):
            self.profile = Profile.model_validate_json(self._profile_file.read_bytes())

    @property
    def is_logged_in(self) -> bool:
        return self.connection.tokens is not None

    async def cached_content(self) -> Content | None:
        """What was published when the server was last reached."""
        held = await self._cached(self.profile.published) if self.profile.published else None
        return held.content if held else None

    @property
    def is_outdated(self) -> bool:
        """Whether the published content has fields that this release does not know."""
        held = self._contents.get(self.profile.published or "")
        return held is not None and not held.is_whole

    async def content_of(self, hash: str) -> Content:
        return (await self._cached(hash) or self._contents[await self._download(hash)]).content

    async def refresh_content(self) -> None:
        live = None
        if self.profile.published and (held := await self._cached(self.profile.published)):
            # A server that has been set up afresh knows nothing of the snapshot that is held.
            with suppress(RefusedError):
                live = await self._catch_up(held, await self.server.changes(self.profile.published))
        self.profile.published = live or await self._download(None)
        self._save_profile()

    async def _catch_up(self, held: ServerContent, changes: SnapshotChanges) -> str:
        if await self._cached(changes.hash):
            return changes.hash
        snapshot = json.loads(held.text)
        for kind in changes.changed.keys() | changes.removed.keys():
            snapshot.setdefault(kind, {})
            for member, data in (dict.fromkeys(changes.removed.get(kind, ())) | changes.changed.get(kind, {})).items():
                put_record(snapshot, (kind, member), data)
        return await self._store(changes.hash, snapshot)

    async def refresh_account(self) -> None:
        server, profile = self.server, self.profile
        account, heroes, purse = await self.connection.me(), await server.heroes(), await server.purse()
        boards = await asyncio.gather(*(server.quest_board(hero.id) for hero in heroes))
        profile.account, profile.heroes, profile.purse = account.name, heroes, purse
        profile.boards = {hero.id: board for hero, board in zip(heroes, boards, strict=True)}
        self._save_profile()

    async def log_out(self) -> None:
        self.profile = Profile(published=self.profile.published)
        self._save_profile()
        await self.connection.log_out()

    def _save_profile(self) -> None:
        write_whole(self._profile_file, self.profile.model_dump_json().encode())

    def _snapshot_file(self, hash: str) -> Path:
        return self.folder / "snapshots" / f"{hash}.json"

    async def _cached(self, hash: str) -> ServerContent | None:
        if hash not in self._contents:
            # A copy that is missing or damaged is downloaded again.
            with suppress(OSError, ValueError):
                written = self._snapshot_file(hash).read_text("utf-8")
                self._contents[hash] = await in_background(lambda: read_snapshot(written))
        return self._contents.get(hash)

    async def _download(self, hash: str | None) -> str:
        snapshot = await self.server.snapshot(hash)
        return await self._store(snapshot.hash, snapshot.content)

    async def _store(self, hash: str, snapshot: Data) -> str:
        written = json.dumps(snapshot)
        self._contents[hash] = await in_background(lambda: read_snapshot(written))
        write_whole(self._snapshot_file(hash), written.encode())
        return hash

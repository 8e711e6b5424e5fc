"""A player's calls: content, heroes, the purse and runs."""

from urllib.parse import quote
from uuid import UUID

from echospire_sim.api.client.connection import Connection
from echospire_sim.api.models.gamedata import SnapshotChanges, WholeSnapshot
from echospire_sim.api.models.heroes import BoardQuest, HeroSheet
from echospire_sim.api.models.meta import LeaderboardRow, Purse
from echospire_sim.api.models.runs import Hint, Move, NamedAction, NewRun, RunLine, RunState, Transcript, Upload
from echospire_sim.game.saves.format import Playthrough
from echospire_sim.ruleset.schema.entries import NO_FACTION


class PlayerApi:
    def __init__(self, connection: Connection) -> None:
        self._ask, self._send = connection.ask, connection.send

    async def snapshot(self, hash: str | None = None) -> WholeSnapshot:
        return await self._ask(WholeSnapshot, "GET", f"gamedata/snapshots/{hash}" if hash else "gamedata/snapshot")

    async def players(self, hash: str) -> dict[str, str]:
        """The hash of each class's weights in a snapshot."""
        return await self._ask(dict[str, str], "GET", f"gamedata/snapshots/{hash}/players")

    async def weights(self, hash: str, class_id: str) -> bytes:
        """As a pack holds them in `players/CLASS.json`."""
        return (await self._send("GET", f"gamedata/snapshots/{hash}/players/{quote(class_id, safe='')}")).content

    async def changes(self, since: str) -> SnapshotChanges:
        return await self._ask(SnapshotChanges, "GET", "gamedata/changes", since=since)

    async def heroes(self) -> list[HeroSheet]:
        return await self._ask(list[HeroSheet], "GET", "heroes")

    async def create_hero(self, name: str, class_id: str, faction_id: str = NO_FACTION) -> HeroSheet:
        return await self._ask(HeroSheet, "POST", "heroes", {"name": name, "class": class_id, "faction": faction_id})

    async def rename_hero(self, hero_id: UUID, name: str) -> HeroSheet:
        return await self._ask(HeroSheet, "PATCH", f"heroes/{hero_id}", {"name": name})

    async def delete_hero(self, hero_id: UUID) -> None:
        await self._send("DELETE", f"heroes/{hero_id}")

    async def quest_board(self, hero_id: UUID) -> list[BoardQuest]:
        return await self._ask(list[BoardQuest], "GET", f"heroes/{hero_id}/quests")

    async def purse(self) -> Purse:
        return await self._ask(Purse, "GET", "meta")

    async def buy(self, unlock_id: str) -> Purse:
        return await self._ask(Purse, "POST", f"meta/unlocks/{unlock_id}")

    async def leaderboard(self, quest: str, difficulty: str, seed: str | None = None) -> list[LeaderboardRow]:
        return await self._ask(
            list[LeaderboardRow], "GET", "meta/leaderboard", quest=quest, difficulty=difficulty, seed=seed
        )

    async def runs(self, status: str | None = None, limit: int | None = None) -> list[RunLine]:
        return await self._ask(list[RunLine], "GET", "runs", status=status, limit=limit)

    async def start(self, asked: NewRun) -> RunState:
        return await self._ask(RunState, "POST", "runs", asked.model_dump(by_alias=True))

    async def upload(self, asked: Upload) -> RunState:
        return await self._ask(RunState, "POST", "runs/offline", asked)

    async def run(self, run_id: UUID) -> RunState:
        return await self._ask(RunState, "GET", f"runs/{run_id}")

    async def act(self, run_id: UUID, step: int, action: NamedAction) -> RunState:
        return await self._ask(RunState, "POST", f"runs/{run_id}/actions", Move(step=step, action=action))

    async def hint(self, run_id: UUID) -> Hint:
        return await self._ask(Hint, "POST", f"runs/{run_id}/hint")

    async def abandon(self, run_id: UUID) -> RunLine:
        return await self._ask(RunLine, "POST", f"runs/{run_id}/abandon")

    async def playthrough(self, run_id: UUID) -> Playthrough:
        return await self._ask(Playthrough, "GET", f"runs/{run_id}/playthrough")

    async def transcript(self, run_id: UUID) -> Transcript:
        return await self._ask(Transcript, "GET", f"runs/{run_id}/transcript")

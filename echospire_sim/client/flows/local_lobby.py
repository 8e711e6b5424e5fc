"""The title screen with no server, where every quest, tier and deck is open."""

from collections.abc import Sequence
from pathlib import Path

from echospire_sim.client.almanac import almanac_of
from echospire_sim.client.flows.lobby import Lobby, Wishes
from echospire_sim.client.flows.planning import Limits, Planner
from echospire_sim.client.keeping.run import RunPlan
from echospire_sim.client.keeping.saves import Shelf
from echospire_sim.client.scene import Choice
from echospire_sim.client.scenes.entries import quests_in_order
from echospire_sim.client.text import FAINT, Part, text
from echospire_sim.client.widgets.stage import SceneScreen
from echospire_sim.ruleset.content import Content


class LocalLobby(Lobby):
    content: Content

    def __init__(
        self, stage: SceneScreen, data: Path, wishes: Wishes, content: Content, origin: str, unlocks: Sequence[str]
    ) -> None:
        """`origin` says where the content came from, and every new run starts with `unlocks`."""
        super().__init__(stage, Shelf(data / "saves"), wishes)
        self.content, self._origin, self._unlocks = content, origin, unlocks

    async def prepare(self) -> None:
        self.engine.start_loading()

    def status(self) -> tuple[Part, str]:
        return (f"local, content {self.content.hash}", FAINT), f"New runs play {self._origin}."

    def offers(self) -> list[Choice]:
        return [Choice(text("New run"), self.new_run, "n")]

    async def new_run(self, wished: RunPlan | None = None, seed: str | None = None) -> None:
        pack = self.content.pack
        limits = Limits(quests_in_order(pack), list(pack.unlocks))
        planner = Planner(
            self.stage, almanac_of(self.content), limits, wished or self.last_plan(), seed or self.wishes.seed
        )
        if plan := await planner.plan():
            await self.begin_here(plan, self._unlocks)

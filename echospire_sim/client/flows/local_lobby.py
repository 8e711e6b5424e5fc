"""The title screen with no server, where every quest, tier and deck is open."""

from pathlib import Path

from echospire_sim.client.flows.lobby import Lobby, PlayOptions
from echospire_sim.client.flows.run_setup import SetupLimits
from echospire_sim.client.scene import Choice
from echospire_sim.client.scenes.descriptions import quests_in_order
from echospire_sim.client.storage.run import RunPlan
from echospire_sim.client.storage.saves import SaveFolder
from echospire_sim.client.text import FAINT, Part, text
from echospire_sim.client.widgets.scene_screen import SceneScreen
from echospire_sim.ruleset.content import Content


class LocalLobby(Lobby):
    content: Content

    def __init__(self, screen: SceneScreen, data: Path, options: PlayOptions, content: Content, origin: str) -> None:
        """`origin` says where the content came from."""
        super().__init__(screen, SaveFolder(data / "saves"), options)
        self.content, self._origin = content, origin

    async def prepare(self) -> None:
        self.start_engine()

    def status(self) -> tuple[Part, str]:
        return (f"local, content {self.content.hash}", FAINT), f"New runs play {self._origin}."

    def offers(self) -> list[Choice]:
        return [Choice(text("New run"), self.new_run, "n")]

    async def new_run(self, preset: RunPlan | None = None, seed: str | None = None) -> None:
        pack = self.content.pack
        if plan := await self.plan_run(SetupLimits(quests_in_order(pack), list(pack.unlocks)), preset, seed):
            await self.begin_here(plan, self.options.unlocks)

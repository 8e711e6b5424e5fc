"""A run that a server plays and keeps."""

from echospire_sim.api.client.player import PlayerApi
from echospire_sim.api.errors import ConflictError
from echospire_sim.api.models.runs import Event, Hint, NamedAction, RunLine, RunState
from echospire_sim.client.background import in_background
from echospire_sim.client.lookup import lookup_for
from echospire_sim.client.storage.run import ClientRun, RunMoment, RunPlan, repeat_note
from echospire_sim.client.storage.server_link import ServerLink
from echospire_sim.game.events import SHAPES
from echospire_sim.game.game import Game
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.players import PlayerFile, Players

_EVENT_KINDS = {kind.word for kind in SHAPES}


class OnlineRun(ClientRun):
    def __init__(self, server: PlayerApi, content: Content, state: RunState, history: list[Event]) -> None:
        self._server, self._id, self._content, self._snapshot = server, state.id, content, state.content
        self.lookup, self.plan, self.history = lookup_for(content), plan_of(state), _known(history)
        self._take(state)

    @classmethod
    async def of(cls, link: ServerLink, state: RunState) -> "OnlineRun":
        history = (await link.server.transcript(state.id)).events
        return cls(link.server, await link.content_of(state.content), state, history)

    async def act(self, action: NamedAction) -> None:
        step, self.warning = self.now.step, ""
        try:
            state = await self._server.act(self._id, step, action)
        except ConflictError:
            state = await self._server.run(self._id)
            self.warning = "This run was changed from elsewhere, so your action was not taken. This is how it stands."
        if self.warning or state.step != step + 1:
            self.history = _known((await self._server.transcript(self._id)).events)
        else:
            self.history += _known(state.events)
        self._take(state)

    async def hint(self) -> Hint:
        hint = await self._server.hint(self._id)
        self._set_ranked(False)
        return hint

    async def played(self) -> Game:
        played, players = await self._server.playthrough(self._id), Players()
        if played.class_id in await self._server.players(self._snapshot):
            weights = await self._server.weights(self._snapshot, played.class_id)
            players[played.class_id] = PlayerFile(weights, "the server's weights")
        return await in_background(lambda: Game.replayed(self._content.with_players(players or None), played))

    async def conclude(self) -> str:
        unranked = " It is unverified, and so is not ranked." * (not self.hint_costs_ranking)
        return f"The server has this run.{unranked}{repeat_note(self.now.summary)}"

    def _take(self, state: RunState) -> None:
        summary = state.summary and state.summary | {"outcome": state.status}
        self.now = RunMoment(state.step, state.view, state.upgraded, state.actions, _known(state.events), summary)
        self._set_ranked(state.verified)

    def _set_ranked(self, is_ranked: bool) -> None:
        self.hint_costs_ranking, self.location = is_ranked, "online" if is_ranked else "unranked"


def _known(events: list[Event]) -> list[Event]:
    """A later server may tell of kinds that this release has no words for."""
    return [event for event in events if event["kind"] in _EVENT_KINDS]


def plan_of(line: RunLine) -> RunPlan:
    return RunPlan(
        quest=line.quest_id,
        class_id=line.class_id,
        faction=line.faction_id,
        difficulty=line.difficulty,
        tier=line.tier,
        seed=line.summary["seed_code"] if line.summary else None,
    )

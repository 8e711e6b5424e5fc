"""Saves. Each holds its run twice: as fields, which outlive a change to the rules, and as the actions taken,
which outlive a change to what the fields' numbers stand for.
"""

import hashlib
import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, JsonValue, ValidationError

from echospire_sim.core.actions import action, action_index, action_kind, action_target
from echospire_sim.core.limits import HERO
from echospire_sim.core.vocabulary import Act
from echospire_sim.game.game import Game, IllegalActionError
from echospire_sim.game.named_state import named_state, numbering, record_from
from echospire_sim.game.setup import RunSpec, checked_spec
from echospire_sim.ruleset.content import Content, from_snapshot
from echospire_sim.ruleset.errors import InputError, dotted, quoted

FORMAT = 1
MAX_ACTIONS = 20_000
_KINDS = Act.words()

Save = dict[str, Any]


class Playthrough(BaseModel):
    """The part of a save that can be taken from a stranger, since every step of it is checked as it is played."""

    format: Literal[1]
    content: Annotated[str, Field(pattern="^[0-9a-f]{16}$", description="The hash of the content.")]
    class_id: str
    faction_id: str
    difficulty: str
    quest_id: str
    tier: int
    unlocks: Annotated[list[str], Field(max_length=1024)]
    seed: str
    actions: Annotated[
        list[Annotated[str, Field(pattern=f"^({'|'.join(_KINDS)}) [0-9]{{1,3}} [0-9]{{1,3}}$")]],
        Field(max_length=MAX_ACTIONS),
    ]
    reached: Annotated[dict[str, JsonValue], Field(description="Where those actions led, to check a replay against.")]

    def spec(self, content: Content) -> RunSpec:
        written = RunSpec(self.class_id, self.faction_id, self.difficulty, self.quest_id, self.tier, (*self.unlocks,))
        return checked_spec(content, written)

    def replayed(self, content: Content) -> Game:
        game = Game.of(content, self.spec(content), self.seed)
        other_rules = "It was played under other rules, or has been edited."
        for number, written in enumerate(self.actions):
            try:
                game.step(_code(written))
            except IllegalActionError:
                raise InputError(f"save: actions[{number}], {quoted(written)}, is not legal. {other_rules}") from None
        if _reached(game) != self.reached:
            raise InputError(f"save: its actions do not lead to where it says that they did. {other_rules}")
        return game


def playthrough(game: Game) -> Save:
    if game.spec is None:
        raise InputError("Only a run made by Game.new can be saved.")
    return {
        "format": FORMAT,
        "content": game.content.hash,
        **game.spec._asdict(),
        "unlocks": list(game.spec.unlocks),
        "seed": str(game.seed),
        "actions": [f"{_KINDS[action_kind(code)]} {action_index(code)} {action_target(code)}" for code in game.codes],
        "reached": _reached(game),
    }


def checkpoint(game: Game) -> Save:
    """A save for a keeper who stores the content and the events elsewhere."""
    return playthrough(game) | {"numbering": numbering(game.content), "state": named_state(game.record)}


def resumed(content: Content, save: Save) -> Game:
    """From a `checkpoint` that is known to be ours: the core trusts its state."""
    played = Playthrough.model_validate(save)
    record = record_from(save["state"]) if save["numbering"] == numbering(content) else None
    if record is None:
        return played.replayed(content)
    return Game.at(content, record, played.spec(content), [*map(_code, played.actions)], save.get("events", []))


def save_text(game: Game) -> str:
    save = checkpoint(game) | {"snapshot": game.content.snapshot(), "events": game.events}
    return json.dumps(save | {"checksum": _checksum(save)}, separators=(",", ":"))


def load_text(text: str | bytes) -> Game:
    try:
        save = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"save: is not JSON: {error}.") from None
    if not isinstance(save, dict) or "checksum" not in save:
        raise InputError("save: is not the text of Game.save().")
    if save.get("format") != FORMAT:
        raise InputError(f"save: has format {quoted(save.get('format'))}, and this release reads {FORMAT}. Upgrade.")
    if save.pop("checksum") != _checksum(save):
        raise InputError("save: is damaged, or has been edited.")
    try:
        return resumed(from_snapshot(json.dumps(save["snapshot"])), save)
    except ValidationError as error:
        raise InputError(*(f"save: {dotted(found['loc'])}: {found['msg']}." for found in error.errors())) from None


def _checksum(save: Save) -> str:
    return hashlib.sha256(json.dumps(save, sort_keys=True).encode()).hexdigest()


def _code(written: str) -> int:
    kind, index, target = written.split()
    return action(_KINDS.index(kind), int(index), int(target))


def _reached(game: Game) -> dict[str, Any]:
    progress, fight = game.record.run.progress, game.record.fight
    return {
        "depth": progress.depth,
        "turn": fight.board.turn,
        "hp": fight.bodies[HERO].hp,
        "gold": progress.gold,
        "outcome": game.outcome,
    }

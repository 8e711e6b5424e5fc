"""Saves. Each holds its run twice: as fields, which outlive a change to the rules, and as the actions taken,
which outlive a change to what the fields' numbers stand for.
"""

import hashlib
import json
from typing import Annotated, Any, Literal, NamedTuple, Protocol, get_args

from pydantic import BaseModel, Field, JsonValue, ValidationError

from echospire_sim.core import state
from echospire_sim.core.actions import action, action_index, action_kind, action_target
from echospire_sim.core.limits import HERO
from echospire_sim.core.vocabulary import Act
from echospire_sim.errors import InputError, dotted, quoted
from echospire_sim.game.events import Event
from echospire_sim.game.saves.checks.events import check_events
from echospire_sim.game.saves.checks.state import check_state, check_types
from echospire_sim.game.saves.format_1 import migrated_events, migrated_state
from echospire_sim.game.saves.named_state import named_state, numbering, record_from
from echospire_sim.game.setup import RunSpec, checked_spec, run_setup
from echospire_sim.game.summary import outcome_of
from echospire_sim.ruleset.content import Content, shared_content
from echospire_sim.ruleset.loading.format_1 import is_migrated
from echospire_sim.ruleset.loading.players import SHIPPED_PLAYERS, Players, PlayerSource

Format = Literal[1, 2]
FORMAT: Format = 2
MAX_SAVE_BYTES = 100_000_000
# The most that are ever played again, and the most events that those may cause.
MAX_ACTIONS = 20_000
MAX_REPLAYED_EVENTS = 1_000_000
_KINDS = Act.words()

Save = dict[str, Any]
_WrittenAction = Annotated[str, Field(pattern=f"^({'|'.join(_KINDS)}) [0-9]{{1,3}} [0-9]{{1,3}}$")]


class Playthrough(BaseModel):
    """The part of a save that proves how a run went, since every step of it is checked as it is played."""

    format: Format
    content: Annotated[str, Field(pattern="^[0-9a-f]{16}$", description="The hash of the content.")]
    class_id: str
    faction_id: str
    difficulty: str
    quest_id: str
    tier: int
    unlocks: Annotated[list[str], Field(max_length=1024)]
    seed: str
    actions: Annotated[list[_WrittenAction], Field(max_length=MAX_ACTIONS)]
    reached: Annotated[dict[str, JsonValue], Field(description="Where those actions led, to check a replay against.")]

    def spec(self, content: Content) -> RunSpec:
        written = RunSpec(self.class_id, self.faction_id, self.difficulty, self.quest_id, self.tier, (*self.unlocks,))
        return checked_spec(content, written, "save: ")

    def codes(self) -> list[int]:
        return [
            action(_KINDS.index(kind), int(index), int(target)) for kind, index, target in map(str.split, self.actions)
        ]


class Savable(Protocol):
    """What is read of a `Game`."""

    content: Content
    spec: RunSpec | None
    codes: list[int]
    record: state.Game

    @property
    def events(self) -> list[Event]: ...


class OpenedSave(NamedTuple):
    """With no record, the run has to be played again from its actions."""

    content: Content
    played: Playthrough
    record: state.Game | None
    events: list[Event]


class _WholeSave(Playthrough):
    # A run that goes on from its state may be of any length.
    actions: Annotated[list[_WrittenAction], Field(fail_fast=True)]
    numbering: str
    state: dict[str, Any]
    # Text here would be taken for the path of a file.
    snapshot: dict[str, Any]
    events: list[Any]
    # Whether its pack had weights of its own. They are far larger than all the rest, so no save holds them.
    own_players: bool = False


def playthrough(game: Savable) -> Save:
    if game.spec is None:
        raise InputError("Only a run made by Game.new can be saved.")
    return {
        "format": FORMAT,
        "content": game.content.hash,
        **game.spec._asdict(),
        "unlocks": list(game.spec.unlocks),
        "seed": str(game.record.run.seed),
        "actions": [f"{_KINDS[action_kind(code)]} {action_index(code)} {action_target(code)}" for code in game.codes],
        "reached": reached(game.record),
    }


def checkpoint(game: Savable) -> Save:
    """A save for a keeper who stores the content and the events elsewhere."""
    return playthrough(game) | {"numbering": numbering(game.content), "state": named_state(game.record)}


def open_checkpoint(content: Content, save: Save) -> OpenedSave:
    """From a `checkpoint` that is known to be ours. It is not checked, which would take longer than the action."""
    return OpenedSave(content, Playthrough.model_validate(save), _stored_record(content, save), [])


def save_text(game: Savable) -> str:
    save = checkpoint(game) | {"snapshot": game.content.snapshot(), "events": game.events}
    if game.content.player_source not in (None, SHIPPED_PLAYERS):
        save["own_players"] = True
    text = json.dumps(save | {"checksum": _checksum(save)}, separators=(",", ":"))
    if len(text) > MAX_SAVE_BYTES:
        raise InputError(f"This run's save would be over {MAX_SAVE_BYTES // 10**6} MB, which is the limit.")
    return text


def open_save(text: str | bytes, players: PlayerSource | None = None) -> OpenedSave:
    try:
        return _checked(_parsed(text), players)
    except RecursionError:
        raise InputError("save: is nested too deeply to be the text of Game.save().") from None
    except ValidationError as error:
        raise InputError(*(f"save: {dotted(found['loc'])}: {found['msg']}." for found in error.errors())) from None


def _parsed(text: str | bytes) -> Save:
    if not isinstance(text, str | bytes | bytearray):
        raise InputError(f"save: {quoted(text)} is not text. Give what Game.save() gave, or a file's contents.")
    if len(text) > MAX_SAVE_BYTES:
        raise InputError(f"save: is over {MAX_SAVE_BYTES // 10**6} MB, which is the limit.")
    try:
        save = json.loads(text)
    except ValueError as error:
        raise InputError(f"save: is not JSON: {error}.") from None
    if not isinstance(save, dict) or "checksum" not in save:
        raise InputError("save: is not the text of Game.save().")
    if save.get("format") not in get_args(Format):
        written = quoted(save.get("format"))
        raise InputError(f"save: has format {written}, and this release reads up to {FORMAT}. Upgrade.")
    if save.pop("checksum") != _checksum(save):
        raise InputError("save: is damaged, or has been edited.")
    return save


def _refuse_to_guess() -> Players:
    raise InputError(
        "save: its pack has weights of its own, which a save does not hold. Name that pack, with "
        "--content DIR or as in Game.load(save, players=DIR)."
    )


def _checked(save: Save, players: PlayerSource | None) -> OpenedSave:
    whole = _WholeSave.model_validate(save)
    left_out = PlayerSource(_refuse_to_guess) if whole.own_players else None
    try:
        content = shared_content(json.dumps(whole.snapshot, sort_keys=True), players or left_out)
    except InputError as error:
        raise InputError(*(f"save: snapshot: {problem}" for problem in error.problems)) from None
    if whole.format > 1 and whole.numbering == numbering(content):
        check_types(whole.state)
    events = migrated_events(whole.events)
    if (record := _stored_record(content, save)) is not None:
        check_state(record, content, run_setup(content, whole.spec(content)))
        check_events(events, content)
    return OpenedSave(content, whole, record, events)


def _stored_record(content: Content, save: Save) -> state.Game | None:
    """None if the stored fields no longer mean what they did."""
    if save["format"] == 1:
        return migrated_state(save["state"], content) if is_migrated(content.snapshot()) else None
    return record_from(save["state"]) if save["numbering"] == numbering(content) else None


def _checksum(save: Save) -> str:
    return hashlib.sha256(json.dumps(save, sort_keys=True).encode()).hexdigest()


def reached(record: state.Game) -> dict[str, Any]:
    progress, fight = record.run.progress, record.fight
    return {
        "depth": progress.depth,
        "turn": fight.board.turn,
        "hp": fight.bodies[HERO].hp,
        "gold": progress.gold,
        "outcome": outcome_of(record),
    }

"""The latest mini-game as a client shows it: a board, and a result with its effects as `key:value`."""

from collections.abc import Iterator, Mapping
from typing import Any

from echospire_sim.core.runtime.records import first
from echospire_sim.core.vocabulary import Decision, OfferSource
from echospire_sim.game.actions import own_id
from echospire_sim.game.game import Game
from echospire_sim.game.view import View, Viewer
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.effects import Effect
from echospire_sim.ruleset.schema.quests import Minigame

# The keys that clients read, by what an effect does: at once, or later through a status.
_NOW = {"lose_hp": "hp_loss:", "remove": "deck_purge:"}
_LATER = {
    "block": "block_bonus:+",
    "draw": "draw_bonus:+",
    "-draw": "hand_size:-",
    "discard": "hand_discard:",
    "damage_percent": "damage_pct:+",
    "energy": "energy_bonus:+",
}


def minigame_screen(game: Game) -> View | None:
    """The one under way, or else the last one played."""
    record, content = game.record, game.content
    played = [
        row for row in first(record.ledger.offers, record.ledger.offer_count) if row.source == OfferSource.MINIGAME
    ]
    is_playing = record.decision == Decision.MINIGAME
    if not (is_playing or played):
        return None
    board = Viewer(record, content).minigame()
    entry = content.pack.minigames[board["id"]]
    status, effects = "playing", []
    if not is_playing:
        wins = sum(row.taken and row.item_id == played[-1].item_id for row in played)
        status = "won" if played[-1].taken else "lost"
        effects = entry.failure if status == "lost" else [] if entry.once and wins > 1 else entry.success
    slots = [
        {"id": own_id(slot), "state": state, "hint": "Fixed from the start." if own_id(slot) in entry.given else None}
        for slot, state in board["slots"].items()
    ]
    flavor, hint = _clues(entry, board, status)
    return board | {
        "name": entry.name,
        "type": entry.type,
        "flavor_text": flavor,
        "hint": hint,
        "turns": entry.turns,
        "slots": slots,
        "found": [*map(own_id, board["found"])],
        "ruled_out": [*map(own_id, board["ruled_out"])],
        "pattern": board["pattern"] and own_id(board["pattern"]),
        "status": status,
        "effects": [text for effect in effects for text in _strings(content, effect, entry.values)],
    }


def _clues(entry: Minigame, board: View, status: str) -> tuple[str, str]:
    """Its story and its hint, with what this board adds to each."""
    flavor, hint = [entry.story], [entry.hint]
    if board["pattern"]:
        rule = f"Its rule is {own_id(board['pattern'])}."
        flavor += [f"It begins {', '.join(map(own_id, board['found'][: entry.shown]))}.", rule]
        hint.append(rule)
    if status == "lost" and entry.turns + 1 - board["turns_left"] in entry.drift_turns:
        flavor.append("A right one has drifted out of reach.")
    return " ".join(filter(None, flavor)), " ".join(filter(None, hint))


def _strings(content: Content, effect: Effect, values: Mapping[str, Any]) -> Iterator[str]:
    amount = 1 if effect.amount is None else values.get(str(effect.amount), effect.amount)
    if status := content.pack.statuses.get(effect.status or ""):
        in_short = status.modifiers if isinstance(status.modifiers, dict) else {}
        does = ["-" * str(formula).startswith("-") + name for name, formula in in_short.items()]
        does += [later.do for trigger in status.triggers for later in trigger.effects]
        keys = [_LATER[deed] for deed in does if deed in _LATER] or [f"{effect.status}:"]
    elif effect.amount == "damage":
        keys = ["damage:"]
    else:
        keys = [_NOW.get(effect.do, f"{effect.card or effect.status or effect.relic or effect.do}:")]
    return (f"{key}{amount}" for key in keys)

"""Actions by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from echospire_sim.core.actions import action_index, action_kind, action_target
from echospire_sim.core.combat.piles import card_symbol
from echospire_sim.core.combat.plays import usable
from echospire_sim.core.jit import inline_kernel
from echospire_sim.core.limits import FIRST_CONSTRUCT, FIRST_ENEMY, HERO
from echospire_sim.core.lookups import picked_card
from echospire_sim.core.run.inventory import item_symbol
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.verbs.choices import offered_option
from echospire_sim.core.vocabulary import Ability, Act, Decision, ItemKind, NodeKind, Splice, Zone
from echospire_sim.ruleset.content import Content

_KINDS = Act.words()
_ABILITIES = Ability.words()
_ENDINGS = (Act.END_TURN, Act.DONE)
_VERBS = dict.fromkeys(_ABILITIES, "use") | {"travel": "go to the"}


@dataclass(frozen=True, slots=True)
class Action:
    """One legal action, from `Game.actions()`."""

    # One of play, end_turn, innate, ultimate, passive, use, pick, travel, take, sell, splice, tap and done.
    kind: str
    # The id of the card, item or node that it is about, if any.
    subject: str | None
    # The place of its subject in the hand, the deck, the map's next layer or what is on offer.
    index: int | None
    # The place of an enemy or a Construct, or the word of a splice.
    target: int | str | None
    # The engine's own number for it, which `Game.step` also takes.
    code: int

    def __str__(self) -> str:
        at = "" if self.target is None else f" -> {self.target}"
        return f"{self.kind} {self.subject}{at}" if self.subject else self.kind


def own_id(symbol: str) -> str:
    """Of a slot or an option, without that of the entry which it is part of."""
    return symbol.rpartition(".")[2]


def listed(actions: list[Action]) -> str:
    """For a message. Copies of a card are named once."""
    return ", ".join(dict.fromkeys(map(str, actions)))


class Worded(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def subject(self) -> str | None: ...
    @property
    def target(self) -> int | str | None: ...


def action_words(action: Worded, name: Callable[[str], str]) -> str:
    """As a player would say it, with `name` for an id."""
    if action.subject is None:
        return "end the turn" if action.kind == "end_turn" else "take no more"
    target = f" at target {action.target + 1}" if isinstance(action.target, int) else f" with {action.target}"
    subject = f"{action.subject} node" if action.kind == "travel" else name(action.subject)
    return f"{_VERBS.get(action.kind, action.kind)} {subject}{target * (action.target is not None)}"


@inline_kernel
def action_subject(game: Game, rules: Rules, code: int) -> tuple[int, int]:
    """For a legal action that is about an entry: its symbol and, if it is a card, its keywords."""
    kind, index, run = action_kind(code), action_index(code), game.run
    if kind == Act.PLAY:
        card = game.fight.cards[game.fight.piles[Zone.HAND].cards[index]]
    elif kind == Act.ABILITY or kind == Act.USE:
        return usable(game, rules, kind, index).symbol, 0
    elif kind == Act.TAP:
        return rules.minigames[run.progress.puzzle.minigame].slot_symbols[index], 0
    elif kind == Act.TAKE:
        ware = run.wares[index]
        keywords = rules.cards[ware.item].keywords if ware.kind == ItemKind.CARD else 0
        return item_symbol(rules, ware.kind, ware.item), keywords
    elif kind != Act.PICK:
        card = run.deck[index]
    elif game.decision == Decision.PICK_OPTION:
        return offered_option(game, rules, index).symbol, 0
    else:
        card = picked_card(game, rules, index)
    return card_symbol(rules, card), card.keywords


def describe(game: Game, content: Content, code: int) -> Action:
    """The action that a legal code stands for now."""
    kind = action_kind(code)
    if kind in _ENDINGS:
        return _action(code, None)
    if kind == Act.TRAVEL:
        node = game.run.layers[game.run.progress.layer + 1].nodes[action_index(code)]
        return _action(code, NodeKind(node.kind).word)
    return _action(code, content.symbols[action_subject(game, content.rules, code)[0]])


@lru_cache(maxsize=1 << 14)
def _action(code: int, subject: str | None) -> Action:
    """Cached, since a frozen dataclass is slow to make."""
    kind, index, slot = action_kind(code), action_index(code), action_target(code)
    if kind in _ENDINGS:
        return Action(_KINDS[kind], None, None, None, code)
    if kind == Act.TRAVEL:
        return Action(_KINDS[kind], subject, index, None, code)
    if kind == Act.SPLICE:
        return Action(_KINDS[kind], subject, index, Splice(slot).word, code)
    target = None if slot == HERO else slot - (FIRST_ENEMY if slot >= FIRST_ENEMY else FIRST_CONSTRUCT)
    if kind == Act.ABILITY:
        return Action(_ABILITIES[index], subject, None, target, code)
    return Action(_KINDS[kind], subject, index, target, code)

"""The verbs that designers write, and the core verb and defaults behind each."""

from dataclasses import dataclass, field
from typing import Any

from echospire_sim.core.groups import BODY_VERBS, CARD_VERBS
from echospire_sim.core.vocabulary import Verb

# Stands for the natural victim, which depends on who acts.
FOE = "foe"
EVERYTHING = 9999
# The fields that every verb takes.
COMMON_FIELDS = ("if", "times", "save")
_PICKING = "cards from amount only optional look"


@dataclass(frozen=True)
class VerbSpec:
    core: Verb
    about: str
    # The fields that it takes besides `if`, `times` and `save`, and those among them that it needs.
    takes: str = ""
    needs: str = ""
    defaults: dict[str, Any] = field(default_factory=dict)
    fight_only: bool = True
    # Whether a negative amount means something.
    signed: bool = False

    @property
    def category(self) -> str:
        """What it acts on."""
        if self.core in BODY_VERBS:
            return "bodies"
        if self.core in CARD_VERBS:
            return "cards"
        return "fight" if self.fight_only else "run"

    @property
    def either(self) -> list[str]:
        """Fields of which it needs exactly one: a named item, or the rarity of a random one."""
        takes = self.takes.split()
        return [takes[0], "rarity"] if takes[1:2] == ["rarity"] else []


def _on_body(core: Verb, about: str, **rest: Any) -> VerbSpec:
    return VerbSpec(core, about, "to tag only amount", "amount", {"to": "self"}, **rest)


def _on_cards(core: Verb, about: str, takes: str = "", fight_only: bool = True, **defaults: str) -> VerbSpec:
    presets = {"cards": "chosen", "from": "hand", "amount": 1} | {k.rstrip("_"): v for k, v in defaults.items()}
    return VerbSpec(core, about, f"{_PICKING} {takes}", "", presets, fight_only)


VERBS = {
    "damage": VerbSpec(
        Verb.DAMAGE,
        "Hit. On an Attack or an enemy's move it is an attack, unless `attack: false`.",
        "to tag only amount attack",
        "amount",
        {"to": FOE},
    ),
    "lose_hp": _on_body(Verb.LOSE_HP, "Take HP past Block and the modifiers of damage.", fight_only=False),
    "heal": _on_body(Verb.HEAL, "Restore HP, up to the maximum.", fight_only=False),
    "set_hp": _on_body(Verb.SET_HP, "Set HP, to at least 1. Sets off no trigger.", fight_only=False),
    "max_hp": _on_body(Verb.MAX_HP, "Change maximum HP. A gain also heals.", fight_only=False, signed=True),
    "block": _on_body(Verb.BLOCK, "Gain Block. A Construct's goes to the hero by default."),
    "lose_block": VerbSpec(
        Verb.LOSE_BLOCK,
        "Remove Block; all of it by default.",
        "to tag only amount",
        "",
        {"to": "self", "amount": EVERYTHING},
    ),
    "status": VerbSpec(
        Verb.STATUS,
        "Add stacks. By default a debuff goes to the foe and any other status to whoever acts.",
        "to tag only amount status",
        "status",
        {"amount": 1},
        fight_only=False,
        signed=True,
    ),
    "remove_status": VerbSpec(
        Verb.REMOVE_STATUS,
        "Remove stacks; all of them by default.",
        "to tag only amount status",
        "status",
        {"to": "self", "amount": EVERYTHING},
        fight_only=False,
    ),
    "vent": VerbSpec(
        Verb.REMOVE_STATUS,
        "Spend Density; all of it by default.",
        "amount",
        "",
        {"to": "hero", "amount": EVERYTHING, "status": "density"},
    ),
    "destroy": VerbSpec(Verb.DESTROY, "Kill outright.", "to tag only", "to"),
    "flee": VerbSpec(Verb.FLEE, "An enemy leaves the fight. That is not a death.", "to tag only", "", {"to": "self"}),
    "intend": VerbSpec(Verb.INTEND, "Make one of its own moves an enemy's next.", "move", "move", {"to": "self"}),
    "activate": VerbSpec(Verb.ACTIVATE, "Make Constructs fire now.", "to tag only", "", {"to": "construct"}),
    "move": VerbSpec(
        Verb.MOVE,
        "Move cards from one pile to another.",
        f"{_PICKING} into grant cost",
        "from into",
        {"cards": "chosen", "amount": 1},
    ),
    "discard": _on_cards(Verb.MOVE, "Move cards to the discard pile.", into="discard"),
    "exhaust": _on_cards(Verb.MOVE, "Move cards to the exhaust pile.", into="exhaust"),
    "recall": _on_cards(Verb.MOVE, "Move discarded cards to the hand.", "grant cost", from_="discard", into="hand"),
    "scan": VerbSpec(Verb.MOVE, "See the top of the draw pile, discard any, and order the rest.", "amount", "amount"),
    "reorder": VerbSpec(Verb.REORDER, "Put the top of the draw pile in any order.", "amount", "amount"),
    "modify": _on_cards(
        Verb.MODIFY,
        "Change cards where they lie, by `grant`, `cost` or `stacks` of a `status`.",
        "grant cost status stacks",
    ),
    "mutate": _on_cards(Verb.MUTATE, "Turn cards into random Anomalies.", "grant cost legendary"),
    "copy": _on_cards(Verb.COPY, "Copy cards that are not unique.", "into grant cost", False, into="hand"),
    "play": _on_cards(Verb.PLAY, "Play cards for nothing, once what is under way has finished.", "grant again"),
    "replay": _on_cards(Verb.REPLAY, "An enemy plays one of the hero's cards.", cards="random", from_="archive"),
    "upgrade": _on_cards(Verb.UPGRADE, "Upgrade cards: in the hand in a fight, otherwise in the deck.", "", False),
    "remove": _on_cards(Verb.REMOVE, "Take cards out of the deck for the run.", "", False, from_="deck"),
    "draw": VerbSpec(Verb.DRAW, "Draw cards, up to the hand limit.", "amount", "", {"amount": 1}),
    "energy": VerbSpec(Verb.ENERGY, "Gain or lose Energy.", "amount", "amount", signed=True),
    "base_energy": VerbSpec(Verb.BASE_ENERGY, "Set each turn's Energy for this fight.", "amount", "amount"),
    "create": VerbSpec(
        Verb.CREATE,
        "Make a `card`, or a random one of a `rarity`: in the hand in a fight, otherwise in the deck.",
        "card rarity only amount into grant cost",
        "",
        {"amount": 1, "into": "hand"},
        fight_only=False,
    ),
    "deploy": VerbSpec(Verb.DEPLOY, "Put a Construct in a free slot.", "construct", "construct"),
    "summon": VerbSpec(Verb.SUMMON, "Add an enemy, if there is room.", "enemy hp", "enemy"),
    "gold": VerbSpec(Verb.GOLD, "Gain gold.", "amount", "amount", fight_only=False),
    "lose_gold": VerbSpec(Verb.LOSE_GOLD, "Lose gold.", "amount", "amount", fight_only=False),
    "relic": VerbSpec(Verb.RELIC, "Gain a `relic`, or a random one of a `rarity`.", "relic rarity", fight_only=False),
    "consumable": VerbSpec(
        Verb.CONSUMABLE,
        "Gain a `consumable`, or a random one of a `rarity`.",
        "consumable rarity",
        fight_only=False,
    ),
    "reveal_map": VerbSpec(Verb.REVEAL_MAP, "Clear the fog from this realm.", fight_only=False),
    "fight": VerbSpec(
        Verb.FIGHT,
        "Start an encounter when this transit event ends.",
        "encounter",
        "encounter",
        fight_only=False,
    ),
    "choose": VerbSpec(Verb.CHOOSE, "Let the player pick one of `options`.", "options", "options", fight_only=False),
}

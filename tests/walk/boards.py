"""What is done in a run so that a trigger fires and an effect has something to act on."""

from itertools import product
from typing import NamedTuple

from echospire_sim.core.vocabulary import Trigger
from echospire_sim.ruleset.warnings.contexts import TRIGGER_PHASES, Phase
from kits.fights import do, on, relic
from walk.world import MARKS, on_everyone, tool

_WITH_A_SOURCE = ("construct_lost", "block_broken", "hp_lost", "died", "block_gained", "status_gained")
BETWEEN_FIGHTS = [when.word for when, phase in TRIGGER_PHASES.items() if phase == Phase.OUTSIDE]
_HEARD_BY_ALL = [when.word for when in Trigger if when < Trigger.BLOCK_GAINED and when != Trigger.COMBAT_WON]
_HEARD_BY_ALL += ["overloaded", "lock_spent", "card_started", "consumable_used", *BETWEEN_FIGHTS]
_HEARD_BY_ALL += ["gold_gained", "gold_spent", "card_added"]
_GROUPS = {
    "everyone": [{"to": "self"}, {"to": "allies"}, {"to": "all_enemies"}],
    "hero": [{"to": "hero"}],
    "others": [{"to": "allies"}, {"to": "all_enemies"}],
} | {tag: [{"to": to, "tag": tag} for to in ("constructs", "all_enemies")] for tag in ("causer", "subject", "spare")}
_CAUSERS = {"enemy": {"to": "all_enemies", "tag": "causer"}, "construct": {"to": "constructs", "tag": "causer"}}


class Board(NamedTuple):
    # Who sets the trigger off in each Action phase.
    causer: str
    # What is given for an effect to act on, to whom, by which trigger, and in which turn, if not in all.
    primer: str = ""
    to: str = "everyone"
    when: str = ""
    turn: int = 0

    @property
    def primer_id(self):
        return "_".join(map(str, ["primer", *self[1:]]))

    @property
    def cause_id(self):
        return f"{self.causer}_{self.primer_id if self.when == 'cause' else 'cause'}"


def boards(place, effect):
    causers = ["card"]
    if place.when in _WITH_A_SOURCE:
        causers += ["hero", "enemy", "construct"]
    elif place.when == "combat_won":
        # Only enemies who are outlasted see a fight won, and only then is the player still asked to pick a card.
        is_asked = effect.get("cards") == "chosen" and not place.holder.startswith("enemy")
        causers = ["killer"] if is_asked else ["card", "killer", "no_vip"]
    return [Board(causer, *primer) for causer, primer in product(causers, _primers(place, effect))]


def _primers(place, effect):
    verb, status = effect.get("do"), effect.get("status")
    if status == "stasis_immunity":
        primer = "freeze" if verb == "status" else "thaw"
        return product([primer], ["everyone", "others"], ["round_end"], [1, 2, 3])
    if (place.when, effect.get("amount")) == ("combat_won", "enemies"):
        return [("straggler", "everyone", "combat_won")]
    route = (verb, effect.get("from"), effect.get("into"))
    if verb == "reorder" or route == ("move", "draw", "draw_top"):
        return [("odd_cards", "everyone", "combat_start")]
    if route == ("move", "draw", "draw") and effect["cards"] == "all":
        return [("known_card", "everyone", "shuffled" if place.when == "shuffled" else "combat_start")]
    primer = {"remove_status": status, "vent": "density", "lose_block": "block"}.get(verb)
    if not primer:
        return [()]
    # The primer is the older relic, so at the same trigger it comes first.
    whens = [place.when] * (place.when in _HEARD_BY_ALL or place.when == "attacked")
    if place.when not in _HEARD_BY_ALL:
        whens += ["turn_start", "hand_drawn", "turn_end", "cause", "card_discarded"]
    elif primer == "stasis":
        whens += ["cause"]
    if place.when == "turn_end" and primer in MARKS:
        whens += ["card_discarded"]
    if place.when in (None, "combat_won") and primer in MARKS:
        whens += ["shop_entered"]
    # One body's Stasis, Intercept, Evasion or Block can hide another's, or keep a trigger from firing.
    groups = list(_GROUPS) if primer in ("stasis", "intercept", "evasion", "block") else ["everyone"]
    found = [*product([primer], groups, whens, [1, 2] if primer == "stasis" else [0])]
    return found + [(primer, "target", place.when)] * (place.when in ("construct_deployed", "attacked"))


def _causes(place):
    holder, when = place
    doomed = [do("destroy", to="vip" if holder in ("vip_status", "penalty") else "hero", if_="turn == 2")]
    if holder.startswith(("enemy", "construct")):
        tag = "beast_subject" if holder.startswith("enemy") else "machine_subject"
        doomed = [do("destroy", to=to, tag=tag, if_="turn == 2") for to in ("allies", "all_enemies")]
    piles = ("draw", "hand", "discard", "exhaust", "archive")
    vents = [*on_everyone("status", status="density"), *on_everyone("remove_status", 1, status="density")]
    return {
        "card_drawn": [do("draw")],
        "card_mutated": [do("mutate", cards="random", from_=pile, only="card.cost == 3") for pile in piles],
        "card_exhausted": [do("exhaust", cards="random", from_="discard", only="card.cost == 3")],
        # A Skill cashes in no Echo-Lock, and a hit of 0 spends no Evasion.
        "attacked": [do("damage", 0, to="all_enemies", attack=True)],
        "shuffled": [do("discard", cards="all", from_="draw"), do("draw")],
        "overloaded": [do("status", status="overload", to="hero")],
        "lock_spent": [do("status", status="echo_lock", to="all_enemies")],
        "construct_lost": [do("destroy", to="constructs", tag="spare")],
        "enemy_died": [do("destroy", to="all_enemies", tag="spare", if_="turn == 2")],
        "block_gained": on_everyone("block", 3),
        "block_broken": [*on_everyone("block", 3), *on_everyone("damage", 60)],
        "hp_lost": on_everyone("lose_hp", 3),
        **dict.fromkeys(["vented", "status_lost", "status_gained", "status_applied"], vents),
        "status_spent": [do("status", status="echo_lock", to="all_enemies")],
        "blocked": on_everyone("block", 200, if_="turn == 1"),
        "gold_spent": [do("gold", 1), do("lose_gold", 1)],
        "card_added": [do("create", card="filler", into="deck")],
        "died": doomed,
        None: doomed if holder == "penalty" else [],
    }.get(when, [])


def board_entries(place, board):
    given = [effect | {"if": f"max(turn, 1) == {board.turn}" if board.turn else 1} for effect in _given(board)]
    return _cause_entries(place, board, given) | {("relics", board.primer_id): _primer(place, board, given)}


def _cause_entries(place, board, given):
    """The card that sets the trigger off or tells a body to, and a relic that deals it."""
    key = board.cause_id
    causes = [do("destroy", to="all_enemies", if_="turn == 2")] if board.causer == "killer" else _causes(place)
    causes = [*given, *causes] if board.when == "cause" else causes
    entries = {("relics", key): relic(on("hand_drawn", do("create", card=key)))}
    if board.causer not in ("card", "killer", "no_vip"):
        entries["statuses", key] = {"name": "Cause", "triggers": [on("ability_used", *causes, limit=1)]}
        causes = [do("status", status=key, **_CAUSERS.get(board.causer, {}))]
    return entries | {("cards", key): tool(*causes)}


def _primer(place, board, given):
    if board.when in BETWEEN_FIGHTS:
        given = given[:1] if board.primer in MARKS else []
        return relic(on(board.when, *given)) | {"effects": given}
    if board.when in ("", "cause"):
        return relic()
    if board.when == "card_discarded" != place.when:
        # As the hand is discarded, after which a status that lasts a round is spared that round's end.
        return relic(on(board.when, *given, limit=1, if_="card.cost == 3 and this_turn.cards"))
    immunity = [
        on("combat_start", *on_everyone("status", 9, status="stasis_immunity")),
        on("construct_deployed", do("status", 9, status="stasis_immunity", to="target")),
    ]
    limit = 9 if board.primer == "echo_lock" or board.when == "attacked" else 1
    return relic(*immunity * (board.primer == "thaw"), on(board.when, *given, limit=limit))


def _given(board):
    if board.primer == "known_card":
        return [do("create", card="filler", into="draw_bottom")]
    if board.primer == "straggler":
        return [do("summon", enemy="spare")]
    if board.primer == "odd_cards":
        return [do("create", 20, card="gift", into="draw")]
    group = _GROUPS.get(board.to, [{"to": board.to}])
    if board.primer == "block":
        return [effect | to for effect in (do("block", 200), do("status", 9, status="density")) for to in group]
    status = "stasis" if board.primer in ("freeze", "thaw") else board.primer
    return [do("status", 30 if status == "evasion" else 3, status=status, **to) for to in group if status]

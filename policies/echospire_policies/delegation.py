"""Which kinds of decision a user's player leaves to a built-in policy."""

from collections.abc import Iterable
from enum import auto
from typing import NamedTuple, get_args

from echospire_sim.core.jit import inline_kernel
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.state import Game
from echospire_sim.core.vocabulary import Decision
from echospire_sim.errors import InputError, quoted, typed_id, unknown
from echospire_sim.ruleset.schema.rules import PolicyName

DEFAULT_DELEGATE = "regular"


class DecisionKind(Code):
    """A script's sections, but a pick or an option in a fight is part of the fight."""

    FIGHT = auto()
    PICK = auto()
    OPTION = auto()
    ROUTE = auto()
    REWARD = auto()
    SHOP = auto()
    SANCTUARY = auto()
    MINIGAME = auto()
    OVER = auto()


DECISIONS = tuple(kind.word for kind in DecisionKind if kind != DecisionKind.OVER)


@inline_kernel
def decision_kind(game: Game) -> int:
    decision = game.decision
    if decision == Decision.OVER:
        return DecisionKind.OVER
    if game.fight.board.active:
        return DecisionKind.FIGHT
    if decision == Decision.PICK_CARD:
        return DecisionKind.PICK
    if decision == Decision.PICK_OPTION:
        return DecisionKind.OPTION
    if decision == Decision.ROUTE:
        return DecisionKind.ROUTE
    if decision == Decision.REWARD:
        return DecisionKind.REWARD
    if decision == Decision.SHOP:
        return DecisionKind.SHOP
    return DecisionKind.SANCTUARY if decision == Decision.SANCTUARY else DecisionKind.MINIGAME


class Delegation(NamedTuple):
    kinds: frozenset[DecisionKind] = frozenset()
    policy: str = DEFAULT_DELEGATE

    @property
    def mask(self) -> int:
        return sum(1 << kind for kind in self.kinds)


def checked_delegation(kinds: object, policy: object, places: tuple[str, str]) -> Delegation:
    """From what a user wrote. `places` are what a message calls the two."""
    written = [] if kinds is None else [kinds] if isinstance(kinds, str) else kinds
    if isinstance(written, dict) or not isinstance(written, Iterable):
        raise InputError(
            f"{places[0]}: {quoted(kinds)} is not a list of kinds of decision. Write some of: {', '.join(DECISIONS)}. "
            f"{places[1]} names the policy that takes them."
        )
    words = [typed_id(str(word)) for word in written]
    if wrong := [word for word in words if word not in DECISIONS]:
        raise InputError(*(f"{places[0]}: {unknown('kind of decision', word, DECISIONS)}" for word in wrong))
    if policy is not None and not words:
        raise InputError(f"{places[1]}: has nothing to decide. List its kinds of decision as {places[0].split()[-1]}.")
    name = typed_id(str(policy or DEFAULT_DELEGATE))
    if name.partition(":")[0] not in get_args(PolicyName):
        raise InputError(f"{places[1]}: {unknown('built-in policy', policy, get_args(PolicyName))}")
    return Delegation(frozenset(DecisionKind[word.upper()] for word in words), name)

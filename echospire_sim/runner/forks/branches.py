"""A branch: a copy of a game, played to its end by a policy."""

from typing import Annotated

from echospire_policies.mind import Mind, Policy
from echospire_sim.core.jit import copy_items, kernel
from echospire_sim.core.limits import NONE
from echospire_sim.core.runtime.records import I64, Array, Flag, Record, record
from echospire_sim.core.state import Game, Stream
from echospire_sim.core.step import advance, take
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, Outcome
from echospire_sim.runner.playout import choose_action

# In place of an action: play on with no answer, even where the rules say that a card must be picked.
DECLINE = NONE - 1
_MEMORY_SLOTS = vars(Mind)["memory"].size // 8


@record
class Branch(Record):
    # The policy chose an illegal action.
    refused: Flag
    # It ends when the hero is next on the map.
    is_short: Flag
    # Its stream and memory at the fork.
    stream: Stream
    memory: Annotated[Array[I64], _MEMORY_SLOTS]
    game: Game


@kernel
def take_step(game: Game, rules: Rules, branch: Branch, code: int) -> None:
    """The one copy of the engine in a program that forks."""
    if code == DECLINE:
        game.decision = Decision.OVER if game.decision == Decision.OVER else Decision.NONE
    elif not take(game, rules, code):
        branch.refused = True
        return
    advance(game, rules)


@kernel
def play_out(rules: Rules, mind: Mind, choose: Policy, branch: Branch, code: int, way_out: int) -> bool:
    """Whether the branch is won. The policy keeps nothing from it.

    It starts with `code`, and takes `way_out` if it is then asked the same again. Either may be NONE.
    """
    game = branch.game
    branch.stream = mind.stream
    copy_items(branch.memory, 0, mind.memory, 0, _MEMORY_SLOTS)
    asked, place, row = game.decision, game.run.place_key, game.work.pick.row
    while game.decision != Decision.OVER and not branch.refused:
        is_asked_again = game.decision == asked and game.run.place_key == place
        if asked == Decision.PICK_CARD and not (is_asked_again and game.work.pick.row == row):
            # A later pick has been paid for separately.
            way_out = NONE
        code = way_out if code == NONE and is_asked_again else code
        take_step(game, rules, branch, choose_action(game, rules, mind, choose) if code == NONE else code)
        code = NONE
        if branch.is_short and game.decision == Decision.ROUTE:
            break
    mind.stream = branch.stream
    copy_items(mind.memory, 0, branch.memory, 0, _MEMORY_SLOTS)
    return game.ledger.run.outcome == Outcome.WIN

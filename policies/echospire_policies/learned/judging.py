"""What the learned players make of someone else's play: of one decision, and of two gifts together."""

from typing import Annotated

from echospire_policies.learned.between_fights import run_value
from echospire_policies.learned.copies import start_copies
from echospire_policies.learned.net import best_choice, noisy_choice
from echospire_policies.learned.play import level_noise
from echospire_policies.learned.records import Learned, Level
from echospire_policies.learned.repeats import is_same_card
from echospire_sim.core.actions import action_index, action_kind, action_target
from echospire_sim.core.jit import clear, kernel, quiet_kernel
from echospire_sim.core.limits import MAX_REWARD_CARDS, NONE
from echospire_sim.core.lookahead import copy_game
from echospire_sim.core.lookups import picked_card
from echospire_sim.core.run.inventory import gain_item
from echospire_sim.core.runtime.records import F64, I32, Array, Flag, Record, record
from echospire_sim.core.state import Game, Stream
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Act, Decision, Zone

MAX_SCREENED = 2048
_LEVELS = len(Level)
# So that one absurd decision does not outweigh a run of good ones.
_MOST_LOSS = 8.0


@record
class LevelJudgement(Record):
    """What a level would do, on average."""

    loss: F64
    takes: Annotated[Array[F64], MAX_REWARD_CARDS]


@record
class Judgement(Record):
    """A loss is what an action gives up against the best, in units of `regular`'s noise."""

    has_choice: Flag
    loss: F64
    # The same with no limit.
    whole_loss: F64
    levels: Annotated[Array[LevelJudgement], _LEVELS]
    stream: Stream


@quiet_kernel
def judge(game: Game, rules: Rules, learned: Learned, code: int, found: Judgement) -> None:
    """After a level that does not search has chosen in this game, which leaves a score for each action."""
    clear(found)
    count = learned.position.end_choice
    found.has_choice = count > 1 and game.decision != Decision.MINIGAME
    if not found.has_choice:
        return
    best, unit = learned.choices[best_choice(learned, 0, count)], _noise_here(game, Level.REGULAR)
    for place in range(count):
        if _come_to_the_same(game, rules, code, learned.choices[place].code):
            found.whole_loss = (best.score - learned.choices[place].score) / unit
    found.loss = min(found.whole_loss, _MOST_LOSS)
    for level in range(_LEVELS):
        noise = _noise_here(game, level)
        noisy_choice(learned, 0, count, noise, found.stream)
        for place in range(count):
            choice = learned.choices[place]
            chance = choice.chance if noise > 0 else 1.0 * (choice.code == best.code)
            found.levels[level].loss += chance * min((best.score - choice.score) / unit, _MOST_LOSS)
            if game.decision == Decision.REWARD and action_kind(choice.code) == Act.TAKE:
                found.levels[level].takes[action_index(choice.code)] = chance


@kernel
def _noise_here(game: Game, level: int) -> float:
    fight_noise, run_noise = level_noise(level)
    return fight_noise if game.fight.board.active else run_noise


@kernel
def _come_to_the_same(game: Game, rules: Rules, code: int, other: int) -> bool:
    """Only one of several cards that are alike is scored."""
    kind, index, other_index = action_kind(code), action_index(code), action_index(other)
    if kind != action_kind(other) or action_target(code) != action_target(other):
        return False
    if kind == Act.PLAY:
        hand = game.fight.piles[Zone.HAND]
        return is_same_card(game.fight.cards[hand.cards[index]], game.fight.cards[hand.cards[other_index]])
    if kind in (Act.SELL, Act.SPLICE):
        return is_same_card(game.run.deck[index], game.run.deck[other_index])
    if kind == Act.PICK and game.decision == Decision.PICK_CARD:
        return is_same_card(picked_card(game, rules, index), picked_card(game, rules, other_index))
    return index == other_index


@record
class ScreenedGift(Record):
    # The run's log-odds with it. It is not taken if it is held already, and cannot be held twice.
    value: F64
    is_taken: Flag
    kind: I32
    item: I32


@record
class GiftScreen(Record):
    count: I32
    # With only the first gift, if there is one.
    value: F64
    gifts: Annotated[Array[ScreenedGift], MAX_SCREENED]


@quiet_kernel
def value_gifts(game: Game, rules: Rules, learned: Learned, screen: GiftScreen, first: int) -> None:
    """Between fights: the run's value with the gift `first`, which may be NONE, and then with each later one too."""
    start_copies(learned, game)
    if first != NONE:
        gain_item(learned.dealt, rules, screen.gifts[first].kind, screen.gifts[first].item)
    screen.value = run_value(learned.dealt, rules, learned)
    for number in range(first + 1, screen.count):
        gift = screen.gifts[number]
        copy_game(learned.after, learned.dealt)
        gift.is_taken = gain_item(learned.after, rules, gift.kind, gift.item) != 0
        gift.value = run_value(learned.after, rules, learned)

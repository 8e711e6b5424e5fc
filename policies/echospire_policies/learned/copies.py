"""Steps a game, or a copy of it. These are never inlined, so that a program holds the engine only once."""

from echospire_policies.learned.records import Learned
from echospire_sim.core.jit import inline_kernel, noinline_kernel
from echospire_sim.core.ledger import NO_TALLY
from echospire_sim.core.lookahead import copy_game
from echospire_sim.core.state import Game
from echospire_sim.core.step import advance, take
from echospire_sim.core.tables import Rules
from echospire_sim.core.verbs.interpreter import resolve


@noinline_kernel
def start_copies(learned: Learned, game: Game) -> None:
    """Make `learned.dealt` the game that the others are copied from, less what no look ahead reads."""
    dealt = learned.dealt
    _share_setup(dealt, game)
    _share_setup(learned.after, game)
    _share_setup(learned.picked, game)
    copy_game(dealt, game)
    dealt.ledger.card_count = NO_TALLY + 1
    if not game.fight.board.active:
        dealt.fight.board.card_count = 0


@inline_kernel
def _share_setup(copy: Game, game: Game) -> None:
    """The parts of the set-up that play reads once a run has begun."""
    mine, setup = copy.setup, game.setup
    mine.hero_class, mine.faction, mine.quest = setup.hero_class, setup.faction, setup.quest
    mine.difficulty, mine.tier, mine.charge = setup.difficulty, setup.tier, setup.charge
    mine.ordered_draw, mine.max_hp = setup.ordered_draw, setup.max_hp


@noinline_kernel
def take_on_copy(copy: Game, game: Game, rules: Rules, code: int) -> None:
    copy_game(copy, game)
    take_in_place(copy, rules, code)


@noinline_kernel
def take_in_place(game: Game, rules: Rules, code: int) -> None:
    """Take an action and resolve its effects, but do not move on from the place."""
    take(game, rules, code)
    if game.work.depth | game.work.queued:
        resolve(game, rules)


@noinline_kernel
def play_on(game: Game, rules: Rules) -> None:
    advance(game, rules)

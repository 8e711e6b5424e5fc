"""Follows a run that someone has played, with the learned players' view of each decision."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from echospire_policies.learned.judging import Judgement, judge
from echospire_policies.registry import find_policy
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.runtime.records import allocate
from echospire_sim.core.state import Setup
from echospire_sim.game.game import Game
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.playout import reset_mind


class RunJudge:
    """For the runs of one class. Like any learned player, it sees only what the player could."""

    def __init__(self, content: Content, setup: Setup) -> None:
        self._policy = replace(find_policy("expert"), budget=0)
        self._mind, self._found = self._policy.mind(content, setup), allocate(Judgement)

    def follow(self, game: Game, codes: Iterable[int]) -> Iterator[tuple[int, Judgement]]:
        """Gives each action with its judgement, and then takes it in `game`. Each judgement replaces the last."""
        choose, weigh, rules = compiled(self._policy.function), compiled(judge), game.content.rules
        compiled(reset_mind)(self._mind, 0)
        for code in codes:
            choose(game.record, rules, self._mind)
            weigh(game.record, rules, self._mind.learned, code, self._found)
            yield code, self._found
            game.step(code)

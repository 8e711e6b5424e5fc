"""The latest mini-game: what is shown of it and, while it lasts, that it can still be played."""

from echospire_sim.core.jit import count_bits
from echospire_sim.core.runtime.records import first, raw_bytes
from echospire_sim.core.state import Game, MinigameBoard
from echospire_sim.core.tables import MinigameRow, Rules
from echospire_sim.core.vocabulary import OfferSource, Riddle, Stage
from echospire_sim.game.saves.checks.errors import require

_PUZZLE = "run.progress.puzzle"


def check_minigame(game: Game, rules: Rules) -> None:
    puzzle, is_under_way = game.run.progress.puzzle, game.stage == Stage.MINIGAME
    was_played = any(row.source == OfferSource.MINIGAME for row in first(game.ledger.offers, game.ledger.offer_count))
    if not (is_under_way or was_played or any(raw_bytes(puzzle))):
        return
    minigame = rules.minigames[puzzle.minigame]
    require(minigame.slots, f"{_PUZZLE}.minigame", "names none, as the content has none")
    _check_board(puzzle, minigame)
    if is_under_way:
        require(puzzle.turn <= min(minigame.turns, minigame.mistakes), f"{_PUZZLE}.turn", "is past the last")
        (_check_set if minigame.riddle == Riddle.SET else _check_sequence)(puzzle, minigame)


def _check_board(puzzle: MinigameBoard, minigame: MinigameRow) -> None:
    no_such_slot = f"goes past the mini-game's {minigame.slots} slots"
    for name in ("confirmed", "locked", "ruled_out", "right"):
        require(getattr(puzzle, name) >> minigame.slots == 0, f"{_PUZZLE}.{name}", no_such_slot)
    require(puzzle.reached <= minigame.slots, f"{_PUZZLE}.reached", no_such_slot)
    require(max(first(puzzle.answer, minigame.slots)) < minigame.slots, f"{_PUZZLE}.answer", no_such_slot)
    require(puzzle.position <= puzzle.reached, f"{_PUZZLE}.position", "is past the furthest step reached")
    require(puzzle.pattern < max(1, minigame.pattern_count), f"{_PUZZLE}.pattern", "is not one of the mini-game's")
    require(1 <= puzzle.turn <= minigame.turns + 1, f"{_PUZZLE}.turn", "is not one of the mini-game's")


def _check_set(puzzle: MinigameBoard, minigame: MinigameRow) -> None:
    hidden = count_bits(puzzle.right & ~minigame.given)
    require(hidden == minigame.needed, f"{_PUZZLE}.right", f"must have {minigame.needed} slots besides those given")
    is_partial = not minigame.given & ~puzzle.confirmed and puzzle.confirmed & puzzle.right == puzzle.confirmed
    is_partial &= puzzle.confirmed != puzzle.right
    require(is_partial, f"{_PUZZLE}.confirmed", "must have the given slots, and some but not all of the right ones")
    require(not puzzle.locked & puzzle.right, f"{_PUZZLE}.locked", "has a right slot")
    for name in ("reached", "ruled_out"):
        require(getattr(puzzle, name) == 0, f"{_PUZZLE}.{name}", "belongs to a sequence")


def _check_sequence(puzzle: MinigameBoard, minigame: MinigameRow) -> None:
    answer = first(puzzle.answer, minigame.slots)
    require(len({*answer}) == len(answer), f"{_PUZZLE}.answer", "must have each slot once")
    require(puzzle.reached < minigame.slots, f"{_PUZZLE}.reached", "is past the last step")
    require(puzzle.position >= minigame.shown, f"{_PUZZLE}.position", "is among the steps that were shown")
    tapped = sum(1 << slot for slot in answer[: puzzle.position])
    require(puzzle.confirmed == tapped, f"{_PUZZLE}.confirmed", "must have the steps taken so far")
    require(not puzzle.ruled_out >> answer[puzzle.reached] & 1, f"{_PUZZLE}.ruled_out", "has the right slot")
    require(puzzle.locked == 0, f"{_PUZZLE}.locked", "belongs to a set")

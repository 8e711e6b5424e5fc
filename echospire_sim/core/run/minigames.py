"""The Anchor Rift's mini-games: tap the hidden slots before the turns run out. Only a wrong tap costs a turn."""

from echospire_sim.core.effects.triggers import push_effects
from echospire_sim.core.jit import clear, count_bits, inline_kernel, kernel
from echospire_sim.core.ledger import log, note, open_offer, record_offer
from echospire_sim.core.limits import HERO, NONE
from echospire_sim.core.lookups import nth_bit
from echospire_sim.core.rng import below, effect_roll, first_word, place_key, scaled, seed_stream
from echospire_sim.core.run.realm_map import reveal_realm
from echospire_sim.core.state import Game, MinigameBoard
from echospire_sim.core.tables import MinigameRow, Rules
from echospire_sim.core.vocabulary import EventKind, Feat, ItemKind, OfferSource, Origin, Purpose, Riddle, Stage


@inline_kernel
def _under_way(game: Game, rules: Rules) -> MinigameRow:
    return rules.minigames[game.run.progress.puzzle.minigame]


@inline_kernel
def open_slots(game: Game, rules: Rules) -> int:
    """The slots that can be tapped, as a mask."""
    puzzle = game.run.progress.puzzle
    return (1 << _under_way(game, rules).slots) - 1 & ~(puzzle.confirmed | puzzle.locked)


@inline_kernel
def known_step(game: Game, rules: Rules) -> int:
    """The next slot of a sequence, if the player has found it before or can work it out; otherwise NONE."""
    puzzle = game.run.progress.puzzle
    is_known = puzzle.position < puzzle.reached or _under_way(game, rules).riddle == Riddle.PATTERN
    return puzzle.answer[puzzle.position] if is_known else NONE


@kernel
def begin_minigame(game: Game, rules: Rules, index: int) -> None:
    minigame = rules.minigames[index]
    puzzle = game.run.progress.puzzle
    clear(puzzle)
    puzzle.minigame = index
    puzzle.turn = 1
    puzzle.confirmed = minigame.given
    if minigame.riddle == Riddle.PATTERN:
        key = place_key(game, Purpose.MINIGAME)
        puzzle.pattern = scaled(first_word(key, 1), minigame.pattern_count)
        start = scaled(first_word(key, 2), minigame.slots)
        for step in range(minigame.slots):
            puzzle.answer[step] = (start + minigame.patterns[puzzle.pattern].offsets[step]) % minigame.slots
        puzzle.reached = minigame.shown
        _restart_sequence(puzzle, minigame)
    deal_answer(game, rules)
    game.run.progress.place_symbol = minigame.symbol
    note(game, rules, EventKind.MINIGAME, minigame.symbol, minigame.turns)
    game.stage = Stage.MINIGAME


@kernel
def deal_answer(game: Game, rules: Rules) -> None:
    """Settle what is hidden, evenly among the answers that agree with all that the player has seen."""
    puzzle = game.run.progress.puzzle
    minigame = _under_way(game, rules)
    stream = game.scratch.stream
    seed_stream(stream, place_key(game, Purpose.MINIGAME))
    if minigame.riddle == Riddle.SET:
        puzzle.right = puzzle.confirmed
        for _ in range(minigame.needed - count_bits(puzzle.confirmed & ~minigame.given)):
            unsettled = open_slots(game, rules) & ~puzzle.right
            puzzle.right |= 1 << nth_bit(unsettled, below(stream, count_bits(unsettled)))
    elif minigame.riddle == Riddle.SEQUENCE:
        unused = (1 << minigame.slots) - 1
        for step in range(minigame.slots):
            if step >= puzzle.reached:
                allowed = unused & ~puzzle.ruled_out if step == puzzle.reached else unused
                puzzle.answer[step] = nth_bit(allowed, below(stream, count_bits(allowed)))
            unused &= ~(1 << puzzle.answer[step])


@inline_kernel
def _restart_sequence(puzzle: MinigameBoard, minigame: MinigameRow) -> None:
    puzzle.position = minigame.shown
    puzzle.confirmed = 0
    for step in range(minigame.shown):
        puzzle.confirmed |= 1 << puzzle.answer[step]


@kernel
def tap(game: Game, rules: Rules, slot: int) -> None:
    puzzle = game.run.progress.puzzle
    minigame = _under_way(game, rules)
    is_set = minigame.riddle == Riddle.SET
    right = puzzle.right >> slot & 1 != 0 if is_set else puzzle.answer[puzzle.position] == slot
    if right:
        puzzle.confirmed |= 1 << slot
    elif is_set:
        puzzle.locked |= 1 << slot
    if not is_set:
        _step_sequence(puzzle, minigame, slot, right)
    puzzle.turn += not right
    log(game, rules, EventKind.TAP, HERO, minigame.slot_symbols[slot], right, minigame.turns + 1 - puzzle.turn, 0)
    if puzzle.confirmed == (puzzle.right if is_set else (1 << minigame.slots) - 1):
        _finish(game, rules, True)
    elif not right and (puzzle.turn > min(minigame.turns, minigame.mistakes) or _drifts(game, rules)):
        _finish(game, rules, False)


@inline_kernel
def _step_sequence(puzzle: MinigameBoard, minigame: MinigameRow, slot: int, right: bool) -> None:
    if not right:
        puzzle.ruled_out |= (puzzle.position == puzzle.reached) << slot
        _restart_sequence(puzzle, minigame)
        return
    puzzle.position += 1
    if puzzle.position > puzzle.reached:
        puzzle.reached = puzzle.position
        puzzle.ruled_out = 0


@inline_kernel
def _drifts(game: Game, rules: Rules) -> bool:
    """Lose a right slot if the new turn calls for it. All are needed, so the game can no longer be won."""
    puzzle = game.run.progress.puzzle
    minigame = _under_way(game, rules)
    if not minigame.drift_turns >> puzzle.turn & 1:
        return False
    unsealed = puzzle.right & ~puzzle.confirmed
    slot = nth_bit(unsealed, effect_roll(game, count_bits(unsealed)))
    puzzle.locked |= 1 << slot
    note(game, rules, EventKind.DRIFT, minigame.slot_symbols[slot], 0)
    return True


@kernel
def _finish(game: Game, rules: Rules, won: bool) -> None:
    """The map opens either way."""
    progress = game.run.progress
    minigame = _under_way(game, rules)
    game.ledger.run.minigames_played += 1
    game.ledger.run.minigames_won += won
    progress.feats[Feat.MINIGAMES_WON] += won
    open_offer(game)
    game.ledger.offers[
        record_offer(game, rules, OfferSource.MINIGAME, ItemKind.MINIGAME, minigame.symbol, 0)
    ].taken = won
    note(game, rules, EventKind.MINIGAME_END, minigame.symbol, won)
    reveal_realm(game, rules)
    game.stage = Stage.PLACE_DONE
    if not won:
        push_effects(game, minigame.failure, HERO, HERO, Origin.MINIGAME, minigame.symbol)
    elif not (minigame.once and progress.minigames_paid >> progress.puzzle.minigame & 1):
        progress.minigames_paid |= 1 << progress.puzzle.minigame
        push_effects(game, minigame.success, HERO, HERO, Origin.MINIGAME, minigame.symbol)

"""What a play or an intent would do, from what the player can see. Nothing here changes the game."""

from echospire_sim.core.damage import block_amount, hit_amount, is_locked_on
from echospire_sim.core.formulas import holds, value_of
from echospire_sim.core.jit import clear, count_bits, inline_kernel, kernel, lowest_bit, pick
from echospire_sim.core.limits import FIRST_ENEMY, HERO, MAX_NUMBER, NONE
from echospire_sim.core.lookups import single
from echospire_sim.core.piles import PILES
from echospire_sim.core.state import Forecast, Frame, Game
from echospire_sim.core.tables import Effect, Play, Rules, Span
from echospire_sim.core.targets import reach
from echospire_sim.core.triggers import scratch_frame
from echospire_sim.core.vocabulary import CardType, Counter, Origin, Selection, Status, Verb, Who, Zone

FORECAST_VERBS = 1 << Verb.DAMAGE | 1 << Verb.BLOCK | 1 << Verb.DRAW | 1 << Verb.ENERGY


@inline_kernel
def arm_with_card(game: Game, rules: Rules, frame: Frame, index: int) -> None:
    """Give a frame what the card brings to its hits. Echo-Lock counts as it stands when an Attack starts."""
    card = game.fight.cards[index]
    frame.card = index
    frame.extra_damage = card.extra_damage
    frame.locked = pick(rules.cards[card.definition].type == CardType.ATTACK, game.fight.board.locked, 0)


@inline_kernel
def preview_card(game: Game, rules: Rules, index: int, enemy: int) -> Forecast:
    """A card's damage to one enemy, before Block, and its Block for the hero."""
    play = rules.cards[game.fight.cards[index].definition]
    frame = scratch_frame(game, HERO, enemy, Origin.CARD, 0)
    arm_with_card(game, rules, frame, index)
    if not play.summary.varies:
        return _from_summary(game, rules, frame, play)
    # A card counts itself among those played this turn.
    played = game.fight.board.this_turn.of
    played[Counter.CARDS] += 1
    played[play.type] += 1
    forecast = _walk(game, rules, frame, play.effects, enemy)
    played[Counter.CARDS] -= 1
    played[play.type] -= 1
    return forecast


@kernel
def preview_play(game: Game, rules: Rules, play: Play, origin: int, enemy: int) -> Forecast:
    """The same for an ability or a consumable."""
    return _walk(game, rules, scratch_frame(game, HERO, enemy, origin, 0), play.effects, enemy)


@kernel
def preview_move(game: Game, rules: Rules, slot: int) -> Forecast:
    """An enemy's intent: its damage to the body that it would hit now, and its own Block."""
    body = game.fight.bodies[slot]
    frame = scratch_frame(game, slot, body.target, Origin.MOVE, 0)
    if body.move == NONE or body.stacks[Status.STASIS] > 0:
        clear(game.scratch.forecast)
        return game.scratch.forecast
    luck = body.luck
    forecast = _walk(game, rules, frame, rules.moves[body.move].effects, NONE)
    body.luck = luck
    return forecast


@kernel
def forecast_intent(game: Game, rules: Rules, slot: int) -> None:
    """`preview_move` for Python, which reads the answer from `scratch.forecast`."""
    preview_move(game, rules, slot)


@inline_kernel
def _from_summary(game: Game, rules: Rules, frame: Frame, play: Play) -> Forecast:
    summary = play.summary
    forecast = game.scratch.forecast
    forecast.damage = summary.hits * hit_amount(game, rules, frame, frame.target, summary.damage, summary.attack, False)
    forecast.hits = summary.hits
    forecast.victim = frame.target
    forecast.area = summary.area
    forecast.draw = summary.draw
    forecast.energy = summary.energy
    forecast.pierces = is_locked_on(frame, frame.target, summary.attack)
    forecast.block = block_amount(game.fight, HERO, summary.block, frame.origin) if summary.block > 0 else 0
    return forecast


@kernel
def _walk(game: Game, rules: Rules, frame: Frame, effects: Span, enemy: int) -> Forecast:
    forecast = game.scratch.forecast
    clear(forecast)
    for row in range(effects.first, effects.end):
        effect = rules.effects[row]
        if not FORECAST_VERBS >> effect.verb & 1 and effect.save == 0:
            continue
        times = 1
        if effect.guarded:
            due = holds(game, rules, frame, effect.condition)
            times = max(0, value_of(game, rules, frame, effect.times)) if due else 0
        amount = value_of(game, rules, frame, effect.amount)
        mask = reach(game, rules, frame, effect) & game.fight.board.alive
        if effect.verb == Verb.DAMAGE:
            if mask != 0 and times > 0:
                _add_hits(game, rules, frame, effect, mask, enemy, amount, times)
        elif effect.verb == Verb.BLOCK and mask >> frame.source & 1:
            gained = times * block_amount(game.fight, frame.source, amount, frame.origin)
            forecast.block = min(forecast.block + gained, MAX_NUMBER)
        elif effect.verb == Verb.DRAW:
            forecast.draw = max(0, min(forecast.draw + times * amount, rules.hand_limit))
        elif effect.verb == Verb.ENERGY:
            forecast.energy = max(-MAX_NUMBER, min(forecast.energy + times * amount, MAX_NUMBER))
        if effect.save != 0 and times > 0:
            frame.saved[effect.save] = _likely_result(game, frame, effect, mask, amount)
    return forecast


@inline_kernel
def _add_hits(
    game: Game, rules: Rules, frame: Frame, effect: Effect, mask: int, enemy: int, base: int, times: int
) -> None:
    victim = lowest_bit(mask)
    if (victim >= FIRST_ENEMY) == (frame.source >= FIRST_ENEMY):
        return
    if enemy != NONE:
        if effect.tag != 0 and not mask >> enemy & 1:
            return
        victim = enemy
    forecast = game.scratch.forecast
    damage = times * hit_amount(game, rules, frame, victim, base, effect.attack, False)
    forecast.damage = min(forecast.damage + damage, MAX_NUMBER)
    forecast.hits = min(forecast.hits + times, MAX_NUMBER)
    forecast.victim = victim
    forecast.area |= effect.to == Who.ALL_ENEMIES
    forecast.pierces |= is_locked_on(frame, victim, effect.attack)


@inline_kernel
def _likely_result(game: Game, frame: Frame, effect: Effect, mask: int, amount: int) -> int:
    if effect.verb == Verb.DESTROY:
        return count_bits(mask)
    body = game.fight.bodies[single(frame, min(effect.to, Who.HERO))]
    if effect.verb == Verb.REMOVE_STATUS:
        return min(amount, body.stacks[effect.subject])
    if effect.verb == Verb.LOSE_BLOCK:
        return min(amount, body.block)
    if Verb.MOVE <= effect.verb <= Verb.REMOVE and effect.zone < PILES:
        # The card being played has left the hand by then.
        held = game.fight.piles[effect.zone].count - (effect.zone == Zone.HAND and frame.origin == Origin.CARD)
        return held if effect.selection == Selection.ALL else min(amount, held)
    return amount

"""Follows a script: for each decision, the first of its rules that some legal action meets."""

from echospire_policies.board import unblocked_damage, weakest_enemy
from echospire_policies.evaluation.worth import GAINS
from echospire_policies.heuristic import choose as heuristic_choice
from echospire_policies.mind import Mind, ScriptRule
from echospire_policies.picks import favours_the_card, tap_from_memory
from echospire_sim.core.actions import action_index, action_kind, action_target
from echospire_sim.core.combat.plays import usable
from echospire_sim.core.effects.formulas import evaluate, holds
from echospire_sim.core.effects.triggers import blank_frame
from echospire_sim.core.forecast.dry_run import dry_run_card, dry_run_moves, dry_run_use
from echospire_sim.core.jit import clear, inline_kernel, kernel, quiet_kernel
from echospire_sim.core.legal import list_actions
from echospire_sim.core.limits import FIRST_ENEMY, HERO, MAX_VALUE, NONE
from echospire_sim.core.lookups import IN_DECK, card_at, picked_index
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.state import Forecast, Frame, Game
from echospire_sim.core.tables import Play, Rules, Summary
from echospire_sim.core.verbs.choices import offered_option
from echospire_sim.core.vocabulary import Act, Decision, Gain, ItemKind, Origin, Zone


class ActionFact(Code):
    """What a script's formulas can read about an action. The gains of its summary come first."""

    COST = 48
    PRICE = 49
    TYPE = 50
    RARITY = 51
    KIND = 52
    LASTING = 53
    KEEPS = 54
    SPLICE = 55
    INCOMING = 56
    SUBJECT = 57


@quiet_kernel
def choose(game: Game, rules: Rules, mind: Mind) -> int:
    chosen = choose_by_rules(game, rules, mind)
    if chosen != NONE:
        return chosen
    if mind.script.defers:
        return heuristic_choice(game, rules, mind)
    if game.decision == Decision.MINIGAME:
        return tap_from_memory(game, rules)
    return game.scratch.actions[list_actions(game, rules) - 1]


@inline_kernel
def choose_by_rules(game: Game, rules: Rules, mind: Mind) -> int:
    """NONE if no rule applies."""
    section = mind.script.sections[game.decision]
    count = list_actions(game, rules)
    chosen, earliest, best = NONE, section.end, 0
    incoming = 0
    if game.decision == Decision.PLAY and section.end > section.first:
        dry_run_moves(game, rules, True)
        incoming = max(0, min(unblocked_damage(game), MAX_VALUE))
    for listed in range(count if section.end > section.first else 0):
        code = game.scratch.actions[listed]
        frame = _describe(game, rules, mind, code)
        game.scratch.hints[ActionFact.INCOMING] = incoming
        for row in range(section.first, min(earliest + 1, section.end)):
            rule = mind.script.rules[row]
            rank = _rank(game, mind, rule, code)
            if rank != NONE and holds(game, rules, frame, rule.condition):
                score = evaluate(game, rules, frame, rule.best) if rule.best else -rank
                if row < earliest or score > best:
                    chosen, earliest, best = code, row, score
                break
    return chosen


@inline_kernel
def _rank(game: Game, mind: Mind, rule: ScriptRule, code: int) -> int:
    """The place of the action's subject in the rule's ids; 0 if it lists none; NONE if the rule is not about it."""
    if action_kind(code) != rule.act or (rule.act == Act.ABILITY and action_index(code) != rule.ability):
        return NONE
    for row in range(rule.ids.first, rule.ids.end):
        if mind.script.ids[row] == game.scratch.hints[ActionFact.SUBJECT]:
            return row - rule.ids.first
    return 0 if rule.ids.first == rule.ids.end else NONE


@kernel
def _describe(game: Game, rules: Rules, mind: Mind, code: int) -> Frame:
    """Fill the hints for an action, and give the frame in which its formulas are worked out."""
    kind, index, target = action_kind(code), action_index(code), action_target(code)
    hints = game.scratch.hints
    progress = game.run.progress
    clear(hints)
    frame = blank_frame(mind.frame, 0, 0 if kind == Act.SPLICE else target, Origin.CARD)
    if game.decision == Decision.PLAY:
        # An action that names nobody is judged against the enemy that its forecast is for.
        frame.target = weakest_enemy(game) if target == HERO else target
    hints[ActionFact.SPLICE] = target if kind == Act.SPLICE else NONE
    if kind == Act.TRAVEL:
        hints[ActionFact.SUBJECT] = game.run.layers[progress.layer + 1].nodes[index].kind
    elif kind == Act.TAKE:
        _describe_ware(game, rules, index)
    elif kind == Act.PICK and game.decision == Decision.PICK_OPTION:
        _describe_play(game, offered_option(game, rules, index))
    elif kind == Act.ABILITY or kind == Act.USE:
        _describe_play(game, usable(game, rules, kind, index))
        _describe_forecast(game, dry_run_use(game, rules, kind, index, target, _enemy(game, target), True))
    elif kind != Act.END_TURN and kind != Act.DONE:
        _describe_card(game, rules, frame, kind, index, target)
    return frame


@inline_kernel
def _enemy(game: Game, target: int) -> int:
    return target if target >= FIRST_ENEMY else weakest_enemy(game)


@inline_kernel
def _describe_card(game: Game, rules: Rules, frame: Frame, kind: int, index: int, target: int) -> None:
    if kind == Act.PLAY:
        frame.card = game.fight.piles[Zone.HAND].cards[index]
    else:
        frame.card = picked_index(game, rules, index) if kind == Act.PICK else IN_DECK + index
    card = card_at(game, frame.card)
    _describe_play(game, rules.cards[card.definition])
    game.scratch.hints[ActionFact.COST] = card.cost
    if kind == Act.PLAY:
        _describe_forecast(game, dry_run_card(game, rules, frame.card, target, _enemy(game, target), True))
    elif kind == Act.PICK:
        game.scratch.hints[ActionFact.KEEPS] = favours_the_card(rules.effects[game.work.pick.row])


@inline_kernel
def _describe_ware(game: Game, rules: Rules, index: int) -> None:
    ware = game.run.wares[index]
    if ware.kind == ItemKind.RELIC:
        relic = rules.auras[ware.item]
        _describe_summary(game, relic.summary)
        game.scratch.hints[ActionFact.SUBJECT] = relic.symbol
        game.scratch.hints[ActionFact.RARITY] = relic.rarity
    elif ware.kind == ItemKind.CARD:
        _describe_play(game, rules.cards[ware.item])
    else:
        _describe_play(
            game, rules.abilities[ware.item] if ware.kind == ItemKind.CONSUMABLE else rules.options[ware.item]
        )
    game.scratch.hints[ActionFact.PRICE] = ware.price
    game.scratch.hints[ActionFact.KIND] = ware.kind


@kernel
def _describe_play(game: Game, play: Play) -> None:
    hints = game.scratch.hints
    _describe_summary(game, play.summary)
    hints[ActionFact.SUBJECT] = play.symbol
    hints[ActionFact.COST] = play.cost
    hints[ActionFact.TYPE] = play.type
    hints[ActionFact.RARITY] = play.rarity


@kernel
def _describe_summary(game: Game, summary: Summary) -> None:
    hints = game.scratch.hints
    for gain in range(GAINS):
        hints[gain] = (summary.now[gain] + summary.each_turn[gain] + 5) // 10
        hints[ActionFact.LASTING] |= summary.each_turn[gain] > 0
    hints[Gain.DAMAGE] += hints[Gain.AREA_DAMAGE]


@inline_kernel
def _describe_forecast(game: Game, forecast: Forecast) -> None:
    hints = game.scratch.hints
    hints[Gain.DAMAGE] = min(forecast.damage + forecast.hp_loss, MAX_VALUE)
    hints[Gain.AREA_DAMAGE] = min(forecast.area_damage, MAX_VALUE)
    hints[Gain.BLOCK] = forecast.block
    hints[Gain.DRAW] = forecast.draw
    hints[Gain.ENERGY] = forecast.energy

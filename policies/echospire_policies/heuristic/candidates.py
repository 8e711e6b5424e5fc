"""Sizes up each play that is open: what it would bring to this turn, and how early it should go."""

from echospire_policies.board import are_alike
from echospire_policies.evaluation.roles import most_in_role, stacks_in_role
from echospire_policies.evaluation.worth import appraise, card_appraisal
from echospire_policies.heuristic.board import MOST_POINTS
from echospire_policies.mind import Appraisal, Mind, Weight
from echospire_policies.turn_plan import MAX_CANDIDATES, Candidate, PlayTotals, Total
from echospire_sim.core.actions import action, action_index, action_kind
from echospire_sim.core.combat.plays import can_consume, is_ready
from echospire_sim.core.forecast.quick import forecast_card, forecast_use
from echospire_sim.core.groups import BIG_FIGHTS
from echospire_sim.core.jit import bits, clear, count_bits, inline_kernel, kernel
from echospire_sim.core.legal import ABILITIES
from echospire_sim.core.limits import CONSTRUCT_SLOTS, HERO, MAX_HAND, NONE
from echospire_sim.core.lookups import count_mutable, stacks_of
from echospire_sim.core.state import CardInstance, Forecast, Game
from echospire_sim.core.tables import Play, Rules, Summary
from echospire_sim.core.vocabulary import Ability, Act, Aim, Gain, Keyword, NodeKind, Verb, Zone

# Urgencies. What makes more plays possible goes first, then what adds to the others.
ENABLING = 9000
DRAWING = 8000
PREPARING = 7000
GUARDING = 6000
OPENING = 5000
STRIKING = 3000
OVERDRAWING = 1000
CLOSING = 0

_PREPARATIONS = 1 << Gain.EXPOSURE | 1 << Gain.PRIMING | 1 << Gain.ATTACK_BONUS | 1 << Gain.KEPT_BLOCK
_NOT_JUST_COST = Keyword.UNPLAYABLE | Keyword.CREDIT | Keyword.CONDITIONAL


@kernel
def gather_candidates(game: Game, rules: Rules, mind: Mind, with_ultimate: bool) -> None:
    plan = mind.plan
    plan.candidate_count = 0
    hand = game.fight.piles[Zone.HAND]
    playable = game.fight.board.playable
    for position in bits(playable):
        card = game.fight.cards[hand.cards[position]]
        twin = NONE
        for earlier in bits(playable & (1 << position) - 1):
            if are_alike(card, game.fight.cards[hand.cards[earlier]]):
                twin = count_bits(playable & (1 << earlier) - 1)
        if twin == NONE:
            _add_card(game, rules, mind, hand.cards[position], 0)
        else:
            plan.candidates[plan.candidate_count] = plan.candidates[twin]
            plan.candidates[plan.candidate_count].twin = 1 << twin
            plan.candidate_count += 1
        candidate = plan.candidates[plan.candidate_count - 1]
        candidate.code = action(Act.PLAY, position, candidate.code >> 16)
        candidate.effort.of[Total.MEMBERS] = 1 << (plan.candidate_count - 1)
    for ability in range(ABILITIES):
        if (with_ultimate or ability != Ability.ULTIMATE) and is_ready(game, rules, ability):
            _add_ability(game, rules, mind, ability)
    if game.run.progress.consumable_count > 0:
        _add_consumables(game, rules, mind)
    gained = 0
    for number in range(plan.candidate_count):
        gained -= min(0, plan.candidates[number].effort.of[Total.COST])
    if gained > 0:
        _add_dear_cards(game, rules, mind, gained)


@kernel
def _add_dear_cards(game: Game, rules: Rules, mind: Mind, gained: int) -> None:
    """Cards that cost too much until other plays have given Energy. They can be planned for, but not yet played."""
    board = game.fight.board
    hand = game.fight.piles[Zone.HAND]
    for position in bits((1 << hand.count) - 1 & ~board.playable):
        card = game.fight.cards[hand.cards[position]]
        is_dear = board.energy < card.cost <= board.energy + gained and not card.keywords & _NOT_JUST_COST
        if is_dear and mind.plan.candidate_count < MAX_CANDIDATES:
            candidate = _add_card(game, rules, mind, hand.cards[position], 0)
            candidate.urgency = NONE
            # Its own Energy comes too late to pay for it.
            candidate.effort.of[Total.COST] = candidate.effort.of[Total.FIRM_COST] = card.cost


@kernel
def _add_card(game: Game, rules: Rules, mind: Mind, index: int, surcharge: int) -> Candidate:
    card = game.fight.cards[index]
    play = rules.cards[card.definition]
    target = _target(game, mind, play)
    forecast = forecast_card(game, rules, index, target, _victim(mind, play, target))
    candidate = _add(game, rules, mind, play, card_appraisal(rules, mind, card.definition), forecast, target)
    parts = candidate.effort.of
    parts[Total.COST] += min(card.cost, MOST_POINTS) + surcharge
    candidate.overdraws = card.keywords & Keyword.CREDIT != 0
    parts[Total.FIRM_COST] = min(0, parts[Total.COST]) if candidate.overdraws else parts[Total.COST]
    if card.keywords & (Keyword.EXHAUST | Keyword.LASTING) == Keyword.EXHAUST:
        parts[Total.WORTH] += mind.weights.play[Gain.EXHAUST]
    return candidate


@kernel
def _add_ability(game: Game, rules: Rules, mind: Mind, ability: int) -> None:
    play = rules.abilities[game.run.progress.abilities[ability]]
    opening = rules.effects[play.effects.first]
    if opening.verb == Verb.MOVE and opening.zone == Zone.DISCARD and opening.into == Zone.HAND:
        # It stands for the card that it would fetch.
        pile = game.fight.piles[Zone.DISCARD]
        best, most = NONE, 0
        for position in range(pile.count):
            appeal = fetch_appeal(game, rules, mind, game.fight.cards[pile.cards[position]], opening.surcharge)
            if appeal > most:
                best, most = pile.cards[position], appeal
        if best != NONE:
            candidate = _add_card(game, rules, mind, best, opening.surcharge)
            candidate.code, candidate.urgency = action(Act.ABILITY, ability, _target(game, mind, play)), ENABLING
        return
    general = mind.weights.general
    cost = general[Weight.COOLDOWN] * (play.cooldown - 1)
    if ability == Ability.ULTIMATE:
        cost = general[Weight.ULTIMATE] // (1 + game.ledger.combat.tier)
    _add_free_action(game, rules, mind, play, action(Act.ABILITY, ability, HERO), cost)


@kernel
def _add_consumables(game: Game, rules: Rules, mind: Mind) -> None:
    """Kept for elites and bosses, unless there is no room for more or death is near."""
    progress = game.run.progress
    hero = game.fight.bodies[HERO]
    is_full = progress.consumable_count >= rules.consumable_slots
    is_big = game.ledger.combat.tier in BIG_FIGHTS
    if not (is_full or is_big or mind.plan.scene.threat >= hero.hp + hero.block):
        return
    cost = mind.weights.general[Weight.CONSUMABLE] // (1 + is_full + 2 * (game.ledger.combat.tier == NodeKind.BOSS))
    for slot in range(progress.consumable_count):
        if can_consume(game, rules, slot) and mind.plan.candidate_count < MAX_CANDIDATES:
            play = rules.abilities[progress.consumables[slot]]
            _add_free_action(game, rules, mind, play, action(Act.USE, slot, HERO), cost)


@kernel
def _add_free_action(game: Game, rules: Rules, mind: Mind, play: Play, code: int, cost: int) -> None:
    appraise(mind, play.summary, mind.other_appraisal)
    target = _target(game, mind, play)
    forecast = forecast_use(game, rules, action_kind(code), action_index(code), target, _victim(mind, play, target))
    candidate = _add(game, rules, mind, play, mind.other_appraisal, forecast, target)
    candidate.code |= code
    candidate.effort.of[Total.SURE_WORTH] -= cost
    candidate.effort.of[Total.FIRM_COST] = candidate.effort.of[Total.COST]


@kernel
def fetch_appeal(game: Game, rules: Rules, mind: Mind, card: CardInstance, surcharge: int) -> int:
    """How much a card is wanted in the hand now, for its cost. Not above 0 if it could not be played."""
    summary = rules.cards[card.definition].summary
    cost = max(0, card.cost + surcharge)
    if card.keywords & Keyword.UNPLAYABLE or cost > game.fight.board.energy:
        return 0
    scene = mind.plan.scene
    appraisal = card_appraisal(rules, mind, card.definition)
    unblocked = max(0, scene.threat - game.fight.bodies[HERO].block)
    worth = appraisal.fixed + appraisal.per_turn * scene.turns_left // 10
    worth += (
        (summary.now[Gain.DAMAGE] + summary.now[Gain.AREA_DAMAGE] * scene.foe_count) * scene.foes[0].damage_worth // 10
    )
    worth += min(summary.now[Gain.BLOCK] // 10, unblocked) * scene.hp_worth
    worth += summary.now[Gain.PRIMING] * mind.weights.play[Gain.PRIMING] // 10
    return worth // max(1, cost)


@kernel
def _add(
    game: Game, rules: Rules, mind: Mind, play: Play, appraisal: Appraisal, forecast: Forecast, target: int
) -> Candidate:
    plan = mind.plan
    candidate = plan.candidates[plan.candidate_count]
    clear(candidate)
    parts = candidate.effort.of
    parts[Total.MEMBERS] = 1 << plan.candidate_count
    plan.candidate_count += 1
    passed = game.fight.bodies[_victim(mind, play, target)].block if forecast.pierces else 0
    damage = min(forecast.damage + passed, MOST_POINTS)
    parts[Total.AREA_DAMAGE] = min(forecast.area_damage, damage)
    parts[Total.DAMAGE] = damage - parts[Total.AREA_DAMAGE]
    parts[Total.BLOCK] = min(forecast.block, MOST_POINTS)
    parts[Total.DRAWS] = min(forecast.draw, MAX_HAND)
    parts[Total.COST] = -max(-99, min(forecast.energy, 99))
    parts[Total.WORTH] = appraisal.fixed + appraisal.per_turn * plan.scene.turns_left // 10
    candidate.code = action(0, 0, target)
    for gain in bits(appraisal.situational):
        _weigh(game, rules, mind, play.summary, gain, target, candidate.effort)
    candidate.urgency = _urgency(mind, play.summary, forecast, candidate.effort)
    return candidate


@inline_kernel
def _target(game: Game, mind: Mind, play: Play) -> int:
    summary = play.summary
    if play.aim == Aim.ENEMY:
        hinders = summary.gives & (1 << Gain.STUN | 1 << Gain.WEAKNESS) != 0 and not summary.damages
        return mind.plan.scene.fiercest if hinders else mind.plan.scene.foes[0].slot
    chosen = HERO
    # The frailest Construct for a sacrifice, and otherwise the soundest.
    sign = -1 if summary.now[Gain.SACRIFICE] >= 10 else 1
    for slot in bits(game.fight.board.alive & CONSTRUCT_SLOTS if play.aim == Aim.CONSTRUCT else 0):
        if chosen == HERO or sign * game.fight.bodies[slot].hp > sign * game.fight.bodies[chosen].hp:
            chosen = slot
    return chosen


@inline_kernel
def _victim(mind: Mind, play: Play, target: int) -> int:
    return target if play.aim == Aim.ENEMY else mind.plan.scene.sturdiest


@inline_kernel
def _urgency(mind: Mind, summary: Summary, forecast: Forecast, effort: PlayTotals) -> int:
    parts = effort.of
    if parts[Total.COOLING] > 0 or summary.now[Gain.DODGE] > 0:
        return CLOSING
    if forecast.energy > 0:
        return ENABLING
    if forecast.draw > 0 or summary.gives >> Gain.MUTATE & 1:
        return DRAWING
    if forecast.hits == 0:
        return GUARDING if summary.varies or not summary.gives & ~(1 << Gain.BLOCK) else PREPARING
    power = min(forecast.damage, 999)
    if forecast.pierces:
        return PREPARING + power
    if summary.gives & _PREPARATIONS:
        return OPENING
    # Of the hits that would kill, the least; a hit that grows with other plays waits for them.
    kills = forecast.damage >= mind.plan.scene.foes[0].health
    return STRIKING + (1999 - power if kills else power) - 1000 * summary.varies


@inline_kernel
def _weigh(game: Game, rules: Rules, mind: Mind, summary: Summary, gain: int, target: int, effort: PlayTotals) -> None:
    """Add one of the gains whose worth depends on the board."""
    parts = effort.of
    hero = game.fight.bodies[HERO]
    tenths = summary.now[gain]
    if gain == Gain.HP_COST:
        parts[Total.HP_COST] += (tenths + 9) // 10
    elif gain == Gain.LAST_HP:
        parts[Total.HP_COST] += min(hero.hp - tenths // 10, MOST_POINTS)
    elif gain == Gain.HEAL:
        parts[Total.SURE_WORTH] += min(tenths // 10, hero.max_hp - hero.hp) * mind.weights.play[Gain.HEAL]
    elif gain == Gain.BLOCK:
        parts[Total.BLOCK] -= hero.block
    elif gain == Gain.DEBT:
        parts[Total.COOLING] -= tenths // 10
    elif gain == Gain.TAUNT:
        parts[Total.TAUNTS] += 1
    elif gain == Gain.DODGE:
        parts[Total.PREVENTED] += mind.plan.scene.first_hit if stacks_in_role(game, rules, mind, HERO, gain) == 0 else 0
    elif gain == Gain.DAMAGE_PERCENT:
        parts[Total.BOOST] += tenths // 20
    elif gain == Gain.EXPOSURE or gain == Gain.WEAKNESS or gain == Gain.STUN or gain == Gain.PRIMING:
        _weigh_debuff(game, rules, mind, summary, gain, target, effort)
    else:
        parts[Total.WORTH] += _really_gained(game, rules, mind, summary, gain, target) * mind.weights.play[gain] // 10


@inline_kernel
def _weigh_debuff(
    game: Game, rules: Rules, mind: Mind, summary: Summary, gain: int, target: int, effort: PlayTotals
) -> None:
    parts = effort.of
    scene = mind.plan.scene
    victim = scene.foes[0].slot if target == HERO else target
    stacks = stacks_in_role(game, rules, mind, victim, gain)
    threat = scene.fiercest_threat if victim == scene.fiercest else scene.foes[0].threat
    tenths = summary.now[gain]
    if gain == Gain.PRIMING:
        room = 10 * (most_in_role(rules, mind, gain) - stacks)
        parts[Total.BOOST] += mind.weights.general[Weight.PRIMER_BOOST] if 0 < room <= tenths else 0
        tenths = min(tenths, room)
    elif tenths < 0:
        pass
    elif gain == Gain.EXPOSURE:
        parts[Total.BOOST] += mind.roles.exposure_percent // 2 if stacks == 0 else 0
    elif gain == Gain.WEAKNESS:
        hindered = scene.threat if summary.spreads else threat
        parts[Total.PREVENTED] += (hindered * mind.roles.weakness_percent + 99) // 100 if stacks == 0 else 0
    elif stacks == 0 and (mind.roles.immunity == NONE or stacks_of(game, rules, victim, mind.roles.immunity) == 0):
        parts[Total.PREVENTED] += scene.threat if summary.spreads else threat
    else:
        tenths = 0
    parts[Total.WORTH] += tenths * mind.weights.play[gain] * min(scene.turns_left + 5, 20) // 200


@inline_kernel
def _really_gained(game: Game, rules: Rules, mind: Mind, summary: Summary, gain: int, target: int) -> int:
    """In tenths: what the summary's typical amount comes to on this board."""
    tenths = summary.now[gain]
    if gain == Gain.KEPT_BLOCK:
        held = 10 * stacks_in_role(game, rules, mind, HERO, gain)
        # A play that reads the status and gives more is taken to double it.
        wanted = held if summary.wants >> gain & 1 and not summary.damages else tenths
        return (
            max(tenths if tenths > -50 else -held, -held)
            if tenths < 0
            else min(wanted, 10 * most_in_role(rules, mind, gain) - held)
        )
    if gain == Gain.MUTATE:
        return min(tenths, 20 * max(0, count_mutable(game, rules) - 1))
    constructs = count_bits(game.fight.board.alive & CONSTRUCT_SLOTS)
    if gain == Gain.REPAIR:
        return tenths * min(constructs, 1)
    each = tenths > 10
    if gain == Gain.ACTIVATE:
        return 10 * constructs if each else tenths
    body = game.fight.bodies[target]
    lost = 10 * constructs if each else 10 if tenths == 10 or 2 * body.hp <= body.max_hp else 2
    return lost * mind.plan.scene.turns_left // 10

"""What a quest adds to a run: which realms are crossed, their environments, and the objectives."""

from echospire_sim.core.effects.formulas import holds
from echospire_sim.core.effects.stacks import add_aura, change_stacks
from echospire_sim.core.effects.triggers import push_effects, scratch_frame
from echospire_sim.core.jit import inline_kernel, kernel
from echospire_sim.core.ledger import NO_TALLY, note
from echospire_sim.core.limits import HERO, NONE
from echospire_sim.core.lookups import find_aura
from echospire_sim.core.rng import first_word, from_pool, key_place, scaled, stream_key
from echospire_sim.core.run.realm_map import layer_count, realm_plan, reveal_realm
from echospire_sim.core.runtime.records import U64
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Pool, Rules
from echospire_sim.core.vocabulary import EventKind, Lifetime, Origin, Purpose, Stage


@kernel
def enter_realm(game: Game, rules: Rules, realm: int) -> None:
    progress = game.run.progress
    _end_realm_statuses(game, rules)
    progress.realm = realm
    key_place(game)
    key = stream_key(game.run.seed, Purpose.REALM, realm, 0)
    plans = rules.legs[rules.quests[game.setup.quest].realms.first + realm]
    progress.plan = _draw_realm(game, rules, plans, first_word(key, 0))
    progress.realms_seen[realm] = realm_plan(game, rules).symbol
    progress.layer = progress.bosses[realm] = NONE
    progress.lane = progress.layers_dealt = progress.place_symbol = 0
    progress.anchor_dealt = progress.revealed = False
    note(game, rules, EventKind.REALM, progress.realms_seen[realm], realm + 1)
    _add_environments(game, rules, key)
    if not rules.has_fog:
        reveal_realm(game, rules)
    game.stage = Stage.MAP


@inline_kernel
def _draw_realm(game: Game, rules: Rules, plans: Pool, word: U64) -> int:
    """By weight among the realms not yet crossed, or among all if none is left."""
    total = 0
    for entry in range(plans.first, plans.first + plans.count):
        total += _weight_left(game, rules, plans, entry)
    ticket = scaled(word, total)
    for entry in range(plans.first, plans.first + plans.count):
        ticket -= _weight_left(game, rules, plans, entry)
        if ticket < 0:
            return rules.pool_entries[entry].item
    return from_pool(rules, plans, word)


@kernel
def _weight_left(game: Game, rules: Rules, plans: Pool, entry: int) -> int:
    """A plan's weight, or 0 once its realm has been crossed."""
    for realm in range(game.run.progress.realm):
        if game.run.progress.realms_seen[realm] == rules.realms[rules.pool_entries[entry].item].symbol:
            return 0
    before = rules.pool_entries[entry - 1].cumulative if entry > plans.first else 0
    return rules.pool_entries[entry].cumulative - before


@inline_kernel
def _add_environments(game: Game, rules: Rules, key: U64) -> None:
    pool = realm_plan(game, rules).environments
    wanted = rules.difficulties[game.setup.difficulty].environments
    every = rules.quests[game.setup.quest].tiers_per_environment
    wanted = min(pool.count, wanted + (game.setup.tier // every if every > 0 else 0))
    # The key's first word drew the realm.
    attempt = 1
    while wanted > 0:
        environment = from_pool(rules, pool, first_word(key, attempt))
        attempt += 1
        if find_aura(game, HERO, environment) == NONE:
            note(game, rules, EventKind.ENVIRONMENT, rules.auras[environment].symbol, 0)
            add_aura(game, rules, HERO, environment, Origin.ENVIRONMENT)
            wanted -= 1


@inline_kernel
def _end_realm_statuses(game: Game, rules: Rules) -> None:
    """Any shorter-lived status that the hero holds now is waiting for the next fight, and stays."""
    for index in range(game.fight.aura_count - 1, NONE, -1):
        aura = game.fight.auras[index]
        if rules.auras[aura.definition].lifetime == Lifetime.REALM:
            change_stacks(game, rules, HERO, aura.definition, -aura.stacks, Origin.MECHANIC, NO_TALLY)


@inline_kernel
def is_last_node(game: Game, rules: Rules) -> bool:
    progress = game.run.progress
    legs = rules.quests[game.setup.quest].realms
    last_realm = legs.first + progress.realm + 1 == legs.end
    return last_realm and progress.layer + 1 == layer_count(game, rules) and not progress.in_transit


@kernel
def check_objectives(game: Game, rules: Rules) -> None:
    """An objective that has been met stays met."""
    progress = game.run.progress
    rows = rules.quests[game.setup.quest].objectives
    for number in range(rows.end - rows.first):
        objective = rules.objectives[rows.first + number]
        frame = scratch_frame(game, HERO, HERO, Origin.EVENT, objective.symbol)
        if not progress.objectives_met >> number & 1 and holds(game, rules, frame, objective.goal):
            progress.objectives_met |= 1 << number
            game.ledger.run.objectives_met += 1
            note(game, rules, EventKind.OBJECTIVE, objective.symbol, 1)


@kernel
def punish_missed_objectives(game: Game, rules: Rules) -> None:
    # The jump here may have met one.
    check_objectives(game, rules)
    rows = rules.quests[game.setup.quest].objectives
    punished = 0
    for number in range(rows.end - rows.first):
        objective = rules.objectives[rows.first + number]
        if not game.run.progress.objectives_met >> number & 1 and objective.missed.end > objective.missed.first:
            note(game, rules, EventKind.OBJECTIVE, objective.symbol, 0)
            punished |= 1 << number
    # Backwards, so that the stack runs them in the order written.
    for number in range(rows.end - rows.first - 1, NONE, -1):
        if punished >> number & 1:
            objective = rules.objectives[rows.first + number]
            push_effects(game, objective.missed, HERO, HERO, Origin.EVENT, objective.symbol)

"""What the nets are told of a run: where it stands, and what the hero holds."""

from echospire_policies.learned.inputs.names import (
    MAX_LAYERS_LEFT,
    MAX_REALMS_LEFT,
    Input,
    put,
    put_amount,
    put_curve,
    put_flag,
    put_measures,
    row_for,
)
from echospire_policies.learned.inputs.pairs import put_pairs
from echospire_policies.learned.records import InputRole, Inputs, Learned, Measure, Measures
from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.jit import add_arrays, bits, clear, count_bits, inline_kernel, kernel, rarely
from echospire_sim.core.limits import HERO, MAX_CARD_STATUSES, NONE
from echospire_sim.core.run.realm_map import layer_count, realm_plan
from echospire_sim.core.state import Aura, CardInstance, Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Keyword, NodeKind, Splice

# What one sixteenth of a measure counts for, in a sum over the deck.
DECK_WEIGHT = 1 / 64
ITEM_WEIGHT = 1 / 32


@kernel
def distance_left(game: Game, rules: Rules, layer: int) -> tuple[int, int]:
    """The realms after this one, and this one's layers from `layer` on. A realm's end is the start of the next."""
    if game.setup.quest == NONE:
        return 0, 1
    realms = rules.quests[game.setup.quest].realms
    later, layers = realms.end - realms.first - 1 - game.run.progress.realm, layer_count(game, rules)
    return (later - 1, layers) if layer == layers and later > 0 else (later, layers - layer)


@inline_kernel
def next_layer(game: Game, learned: Learned) -> int:
    """The first layer that is not behind the hero."""
    progress = game.run.progress
    return progress.layer + (not (progress.in_transit or (game.fight.board.active and not learned.fight_is_over)))


@inline_kernel
def realms_left(game: Game, rules: Rules, learned: Learned) -> int:
    return distance_left(game, rules, next_layer(game, learned))[0]


@inline_kernel
def nodes_left(game: Game, rules: Rules, layer: int) -> int:
    realms, layers = distance_left(game, rules, layer)
    return layers if realms == 0 else layers + realms * layer_count(game, rules)


@kernel
def put_place(game: Game, rules: Rules, learned: Learned, inputs: Inputs) -> None:
    setup, layer = game.setup, next_layer(game, learned)
    realms, layers = distance_left(game, rules, layer)
    put(inputs, Input.BIAS, 1.0)
    put(inputs, Input.PLACE + min(realms, MAX_REALMS_LEFT) * (MAX_LAYERS_LEFT + 1) + min(layers, MAX_LAYERS_LEFT), 1.0)
    put_curve(inputs, Input.NODES_LEFT, nodes_left(game, rules, layer), 1)
    put_flag(inputs, row_for(learned, InputRole.FACTION, max(setup.faction, 0)), setup.faction != NONE)
    if setup.quest == NONE:
        return
    difficulty, quest = rules.difficulties[setup.difficulty], rules.quests[setup.quest]
    put(inputs, row_for(learned, InputRole.DIFFICULTY, setup.difficulty), 1.0)
    put(inputs, row_for(learned, InputRole.QUEST, setup.quest), 1.0)
    put(inputs, Input.ENEMY_SCALE, _beyond_usual(difficulty.hp_percent, setup.tier * quest.hp_percent_per_tier))
    put(
        inputs,
        Input.ENEMY_SCALE + 1,
        _beyond_usual(difficulty.damage_percent, setup.tier * quest.damage_percent_per_tier),
    )
    if setup.tier > 0:
        put_curve(inputs, Input.TIER, setup.tier, 0)
    progress = game.run.progress
    put_amount(
        inputs,
        Input.OBJECTIVES_LEFT,
        quest.objectives.end - quest.objectives.first - count_bits(progress.objectives_met),
        1.0,
    )
    last = game.run.layers[layer_count(game, rules) - 1].nodes[0]
    if progress.revealed and layer < layer_count(game, rules) and last.kind == NodeKind.BOSS:
        put(inputs, row_for(learned, InputRole.BOSS, rules.encounters[last.content].symbol), 1.0)
    put(
        inputs,
        row_for(learned, InputRole.NODE, realm_plan(game, rules).symbol),
        1.0 * (layer < layer_count(game, rules)),
    )


@inline_kernel
def _beyond_usual(percent: int, more: int) -> float:
    return min(percent * (100 + more) - 10_000, 20_000) * (1 / 4096)


@kernel
def put_node(game: Game, rules: Rules, learned: Learned, inputs: Inputs, layer: int, lane: int) -> None:
    """A node that the hero is heading for, as the map shows it."""
    node = game.run.layers[layer].nodes[lane]
    if node.kind in FIGHT_NODES:
        put_encounter(rules, learned, inputs, node.content)
    else:
        put(inputs, Input.HEADING + node.kind, 1.0)
    for kind in bits(kinds_beyond(game, layer, lane)):
        put(inputs, Input.BEYOND + kind, 1.0)


@inline_kernel
def kinds_beyond(game: Game, layer: int, lane: int) -> int:
    """A mask of the kinds of node that this one leads to, if the map shows them."""
    kinds = 0
    if game.run.progress.revealed and layer + 1 < game.run.progress.layers_dealt:
        for link in bits(game.run.layers[layer].nodes[lane].links):
            kinds |= 1 << game.run.layers[layer + 1].nodes[link].kind
    return kinds


@kernel
def put_encounter(rules: Rules, learned: Learned, inputs: Inputs, encounter: int) -> None:
    put(inputs, Input.HEADING + rules.encounters[encounter].tier, 1.0)
    put(inputs, row_for(learned, InputRole.NODE, rules.encounters[encounter].symbol), 1.0)


@kernel
def put_cards(game: Game, rules: Rules, learned: Learned, inputs: Inputs, first: int, end: int, sign: float) -> None:
    """These cards of the deck, to be added or taken away. Their measures are only added to `learned.totals`."""
    totals, upgrades = learned.totals, 0
    for slot in range(first, end):
        card = game.run.deck[slot]
        symbol, is_upgraded = rules.cards[card.definition].symbol, card.keywords & Keyword.UPGRADED != 0
        put(inputs, row_for(learned, InputRole.DECK, symbol), 0.5 * sign)
        put(inputs, row_for(learned, InputRole.UPGRADED, symbol), 0.5 * sign * is_upgraded)
        upgrades += is_upgraded
        add_arrays(totals.of, totals.of, learned.measured.cards[card.definition].of)
        if rarely(card.keywords & Keyword.SPLICED):
            _put_splice(rules, learned, inputs, card, sign)
        if rarely(card.kinds[0]):
            put_card_statuses(rules, learned, inputs, card, InputRole.HERO, sign)
    put(inputs, Input.UPGRADES, 0.25 * sign * upgrades)


@kernel
def put_card_statuses(
    rules: Rules, learned: Learned, inputs: Inputs, card: CardInstance, role: int, sign: float
) -> None:
    """No body can hold a card's status, so its rows in a body's roles are free."""
    for place in range(MAX_CARD_STATUSES):
        if card.kinds[place] != 0:
            row = row_for(learned, role, rules.auras[rules.card_statuses[card.kinds[place]]].symbol)
            put(inputs, row, max(-32, min(card.stacks[place], 32)) * 0.125 * sign)


@kernel
def _put_splice(rules: Rules, learned: Learned, inputs: Inputs, card: CardInstance, sign: float) -> None:
    defined = rules.cards[card.definition]
    gained = card.keywords & ~defined.keywords
    if card.extra_damage > 0:
        hits = learned.measured.cards[card.definition].of[Measure.HITS] // 4
        learned.totals.of[Measure.DAMAGE] += min(card.extra_damage * max(hits, 1), 96)
        put(inputs, Input.SPLICES + Splice.DAMAGE, 0.5 * sign)
    else:
        put(inputs, Input.SPLICES + (Splice.RETAIN if gained & Keyword.RETAIN else Splice.EXHAUST), 0.5 * sign)
    put(
        inputs,
        row_for(learned, InputRole.SPLICED, defined.symbol),
        -0.5 * sign if gained & Keyword.EXHAUST else 0.5 * sign,
    )


@kernel
def put_deck_shape(game: Game, rules: Rules, learned: Learned, inputs: Inputs, totals: Measures) -> None:
    """What is not a sum over the cards."""
    put_pairs(game, rules, learned, inputs)
    put_deck_means(game, inputs, totals)


@inline_kernel
def put_deck_means(game: Game, inputs: Inputs, totals: Measures) -> None:
    size = game.run.progress.deck_size
    put_curve(inputs, Input.DECK_SIZE, size, 1)
    each = 1 / (4 * max(size, 1))
    put(inputs, Input.DECK_MEAN, totals.of[Measure.DAMAGE] * each)
    put(inputs, Input.DECK_MEAN + 1, totals.of[Measure.AREA_DAMAGE] * each)
    put(inputs, Input.DECK_MEAN + 2, totals.of[Measure.BLOCK] * each)
    put(inputs, Input.DECK_MEAN + 3, totals.of[Measure.COST] * each - 2)
    put(inputs, Input.DECK_MEAN + 4, totals.of[Measure.DRAW] * each)


@inline_kernel
def put_status(
    learned: Learned, inputs: Inputs, role: int, amount_role: int, symbol: int, stacks: int, sign: float
) -> None:
    put(inputs, row_for(learned, role, symbol), sign)
    put(inputs, row_for(learned, amount_role, symbol), max(-16, min(stacks - 1, 32)) * 0.125 * sign)


@inline_kernel
def is_lasting(rules: Rules, aura: Aura) -> bool:
    """Whether it is part of the hero, and so changes too seldom to be read again at each decision of a fight."""
    defined = rules.auras[aura.definition]
    return aura.owner == HERO and (defined.is_relic or defined.is_inborn)


@kernel
def put_auras(
    game: Game, rules: Rules, learned: Learned, inputs: Inputs, first: int, sign: float, only_lasting: bool
) -> None:
    """The hero's relics and statuses, from this one on."""
    totals, relics = learned.totals, 0
    clear(totals)
    for index in range(first, game.fight.aura_count):
        aura = game.fight.auras[index]
        if aura.owner == HERO and aura.stacks > 0 and (is_lasting(rules, aura) or not only_lasting):
            defined = rules.auras[aura.definition]
            put_status(learned, inputs, InputRole.HERO, InputRole.HERO_AMOUNT, defined.symbol, aura.stacks, sign)
            add_arrays(totals.of, totals.of, learned.measured.auras[aura.definition].of)
            relics += defined.is_relic
    if relics > 0:
        put(inputs, Input.RELICS, 0.25 * sign * relics)
        put_measures(inputs, Input.RELIC_TOTAL, totals, ITEM_WEIGHT * sign)


@inline_kernel
def put_hero(game: Game, rules: Rules, learned: Learned, inputs: Inputs) -> None:
    progress = game.run.progress
    put_curve(inputs, Input.HP, game.fight.bodies[HERO].hp, 2)
    put_amount(
        inputs,
        Input.CHARGE,
        min(game.fight.charge, progress.hero_class.charge_needed),
        1 / max(1, progress.hero_class.charge_needed),
    )
    put_amount(inputs, Input.CONSUMABLES, progress.consumable_count, 0.5)
    for slot in range(progress.consumable_count):
        put(inputs, row_for(learned, InputRole.HERO, rules.abilities[progress.consumables[slot]].symbol), 0.5)


@inline_kernel
def put_gold(inputs: Inputs, gold: int, realms: int) -> None:
    put_curve(inputs, Input.GOLD, gold, 4)
    put_amount(inputs, Input.GOLD_BY_REALMS_LEFT + min(realms, MAX_REALMS_LEFT), gold, 1 / 128)


@inline_kernel
def has_same_goods(game: Game, other: Game) -> bool:
    """Whether `put_goods` would say the same of both, if they are at one place and see the same map."""
    mine, theirs = game.run.progress, other.run.progress
    hero, twin = game.fight.bodies[HERO], other.fight.bodies[HERO]
    is_same = (hero.hp == twin.hp) & (hero.max_hp == twin.max_hp) & (game.fight.charge == other.fight.charge)
    is_same &= mine.ambush == theirs.ambush
    # Between fights, consumables are only ever gained.
    return is_same & (mine.consumable_count == theirs.consumable_count)


@kernel
def put_goods(game: Game, rules: Rules, learned: Learned, inputs: Inputs) -> None:
    """What a choice between fights may change, other than cards, relics and gold."""
    progress, hero = game.run.progress, game.fight.bodies[HERO]
    layers = distance_left(game, rules, next_layer(game, learned))[1]
    put_hero(game, rules, learned, inputs)
    put(inputs, Input.HP_BY_LAYERS_LEFT + min(layers, MAX_LAYERS_LEFT), min(hero.hp, 256) * (1 / 32) - 1.5)
    put(inputs, Input.MAX_HP, min(hero.max_hp, 256) * (1 / 32) - 2)
    for slot in range(progress.consumable_count):
        put_measures(
            inputs, Input.CONSUMABLE_TOTAL, learned.measured.abilities[progress.consumables[slot]], ITEM_WEIGHT
        )
    put_flag(inputs, Input.REVEALED, progress.revealed and progress.layer + 1 < progress.layers_dealt)
    if rarely(progress.ambush != NONE):
        put_encounter(rules, learned, inputs, progress.ambush)


@kernel
def put_holdings(game: Game, rules: Rules, learned: Learned, inputs: Inputs, only_lasting: bool) -> None:
    """The place, the deck and the relics. The deck's measures are left in `learned.deck_totals`."""
    put_place(game, rules, learned, inputs)
    clear(learned.totals)
    put_cards(game, rules, learned, inputs, 0, game.run.progress.deck_size, 1.0)
    put_measures(inputs, Input.DECK_TOTAL, learned.totals, DECK_WEIGHT)
    learned.deck_totals = learned.totals
    put_auras(game, rules, learned, inputs, 0, 1.0, only_lasting)
    progress = game.run.progress
    if progress.in_transit and not game.fight.board.active:
        put_node(game, rules, learned, inputs, progress.layer, progress.lane)


@kernel
def put_run(game: Game, rules: Rules, learned: Learned, inputs: Inputs) -> None:
    """All that the run net is told."""
    put_holdings(game, rules, learned, inputs, game.fight.board.active)
    put_deck_shape(game, rules, learned, inputs, learned.deck_totals)
    put_goods(game, rules, learned, inputs)
    put_gold(inputs, game.run.progress.gold, realms_left(game, rules, learned))

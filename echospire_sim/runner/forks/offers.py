"""The compiled loop behind `value`: where a run meets an item, play it out both with the item and without."""

from echospire_policies.mind import Mind, Policy
from echospire_sim.core.actions import action, action_index, action_kind, action_target
from echospire_sim.core.combat.piles import card_symbol
from echospire_sim.core.jit import copy_items, kernel, quiet_kernel, u64
from echospire_sim.core.legal import list_actions
from echospire_sim.core.limits import HERO, NONE
from echospire_sim.core.lookahead import copy_game
from echospire_sim.core.lookups import picked_card
from echospire_sim.core.rng import first_word, mix, place_key, seed_stream
from echospire_sim.core.run.inventory import item_symbol
from echospire_sim.core.run.offers import deal_item, roll_rarity
from echospire_sim.core.state import Game
from echospire_sim.core.step import deal_run
from echospire_sim.core.tables import FIRST_SPLICE_SYMBOL, Rules
from echospire_sim.core.verbs.choices import offered_option
from echospire_sim.core.vocabulary import Act, Decision, ItemKind, OfferSource, Purpose, Verb
from echospire_sim.runner.forks.branches import DECLINE, play_out, take_step
from echospire_sim.runner.forks.records import MAX_FORK_ROWS, Forks, Priced
from echospire_sim.runner.playout import choose_action, reset_mind, run_seed

_DROPS = 1 << Priced.RELIC | 1 << Priced.CONSUMABLE
# Gold and HP are forked at one node in this many.
_NODES_APART = 4


@quiet_kernel
def play_forks(
    game: Game, rules: Rules, mind: Mind, choose: Policy, adviser: Mind, advise: Policy, forks: Forks
) -> None:
    """The adviser is a learned player, who is asked only which card to splice."""
    branch = forks.branch
    forks.before.setup = game.setup
    branch.game.setup = game.setup
    while forks.played < forks.wanted and forks.count < MAX_FORK_ROWS // 2 and not branch.refused:
        seed = run_seed(forks.seed_key, forks.runs[forks.played])
        reset_mind(mind, seed)
        deal_run(game, rules, seed)
        take_step(game, rules, branch, DECLINE)
        forks.visited, earlier_forks = NONE, forks.count
        while game.decision != Decision.OVER and not branch.refused:
            if not game.fight.board.active:
                if game.decision == Decision.SHOP and forks.kinds >> Priced.SPLICE & 1:
                    reset_mind(adviser, seed)
                    advise(game, rules, adviser)
                _fork_decision(game, rules, mind, choose, adviser, forks)
                if forks.only_rival != NONE and forks.count > earlier_forks:
                    break
            code = choose_action(game, rules, mind, choose)
            rows_before = game.ledger.offer_count
            if forks.kinds >> Priced.RELIC & 1:
                copy_game(forks.before, game)
            take_step(game, rules, branch, code)
            for row in range(rows_before, game.ledger.offer_count if forks.kinds & _DROPS else 0):
                _fork_drop(game, rules, mind, choose, forks, code, row)
        forks.played += 1


@kernel
def _is_wanted(forks: Forks, kind: int, item: int) -> bool:
    return forks.items[item] >> kind & 1 != 0


@kernel
def _branch(game: Game, rules: Rules, mind: Mind, choose: Policy, forks: Forks, code: int, way_out: int) -> bool:
    copy_game(forks.branch.game, game)
    return play_out(rules, mind, choose, forks.branch, code, way_out)


@kernel
def _keep(game: Game, forks: Forks, kind: int, item: int, rival: int, with_item: bool, without: bool) -> None:
    """Rows past the last are only counted, so that the caller can tell."""
    row = forks.rows[min(forks.count, MAX_FORK_ROWS - 1)]
    row.run, row.step = forks.runs[forks.played], game.ledger.run.decisions
    row.kind, row.item, row.rival = kind, item, rival
    row.with_item, row.without = with_item, without
    forks.count += 1


@kernel
def _fork_decision(game: Game, rules: Rules, mind: Mind, choose: Policy, adviser: Mind, forks: Forks) -> None:
    decision, depth = game.decision, game.run.progress.depth
    if decision == Decision.ROUTE:
        _fork_rivals(game, rules, mind, choose, forks, Priced.NODE)
        if (forks.runs[forks.played] + depth) % _NODES_APART == 0:
            _fork_gold_and_hp(game, rules, mind, choose, forks)
    elif decision == Decision.PICK_OPTION:
        _fork_rivals(game, rules, mind, choose, forks, Priced.OPTION)
    elif decision == Decision.PICK_CARD:
        _fork_offer(game, rules, mind, choose, adviser, forks, DECLINE)
    elif decision == Decision.REWARD or (decision != Decision.MINIGAME and depth != forks.visited):
        forks.visited = forks.visited if decision == Decision.REWARD else depth
        _fork_offer(game, rules, mind, choose, adviser, forks, action(Act.DONE, 0, 0))


@kernel
def _priced_as(game: Game, rules: Rules, code: int) -> tuple[int, int]:
    """The kind and the item that an action between fights stands for. The kind is NONE if it has no worth."""
    decision, act, index = game.decision, action_kind(code), action_index(code)
    if act == Act.TRAVEL:
        return int(Priced.NODE), int(game.run.layers[game.run.progress.layer + 1].nodes[index].kind)
    if act == Act.SELL:
        return int(Priced.SALE), card_symbol(rules, game.run.deck[index])
    if act == Act.SPLICE:
        return int(Priced.SPLICE), FIRST_SPLICE_SYMBOL + action_target(code)
    if act == Act.TAKE:
        ware = game.run.wares[index]
        bought = Priced.PURCHASE if decision == Decision.SHOP else Priced.SERVICE
        return int(Priced.CARD if decision == Decision.REWARD else bought), item_symbol(rules, ware.kind, ware.item)
    if decision == Decision.PICK_OPTION:
        return int(Priced.OPTION), int(offered_option(game, rules, index).symbol)
    verb = rules.effects[game.work.pick.row].verb
    if act == Act.PICK and (verb == Verb.UPGRADE or verb == Verb.REMOVE):
        kind = Priced.UPGRADE if verb == Verb.UPGRADE else Priced.REMOVE
        return int(kind), card_symbol(rules, picked_card(game, rules, index))
    return NONE, 0


@kernel
def _list_alternatives(game: Game, rules: Rules, forks: Forks) -> None:
    """The first legal action for each item."""
    forks.listed = 0
    for listed in range(list_actions(game, rules)):
        code = game.scratch.actions[listed]
        kind, item = _priced_as(game, rules, code)
        is_new = kind != NONE
        for earlier in range(forks.listed):
            other = forks.alternatives[earlier]
            is_new &= other.item != item or action_kind(other.code) != action_kind(code)
        forks.alternatives[forks.listed].code, forks.alternatives[forks.listed].item = code, item
        forks.listed += is_new


@kernel
def _fork_offer(
    game: Game, rules: Rules, mind: Mind, choose: Policy, adviser: Mind, forks: Forks, way_out: int
) -> None:
    """Taking one thing and no more, against taking nothing."""
    _list_alternatives(game, rules, forks)
    # One branch serves every item of the offer: the way out or, for swaps, the offer as it is.
    shared = NONE
    for number in range(forks.listed):
        code = forks.alternatives[number].code
        kind, item = _priced_as(game, rules, code)
        if not _is_wanted(forks, kind, item):
            continue
        if shared == NONE:
            shared = int(_branch(game, rules, mind, choose, forks, NONE, NONE if forks.swaps else way_out))
        if forks.swaps:
            copy_game(forks.branch.game, game)
            _swap_ware(forks.branch.game, rules, action_index(code))
            _keep(game, forks, kind, item, 0, shared == 1, play_out(rules, mind, choose, forks.branch, NONE, NONE))
        else:
            code = _best_splice(adviser, code) if kind == Priced.SPLICE else code
            _keep(game, forks, kind, item, 0, _branch(game, rules, mind, choose, forks, code, way_out), shared == 1)


@kernel
def _best_splice(adviser: Mind, code: int) -> int:
    """The same splice, on the card where the adviser has just scored it highest."""
    learned, best = adviser.learned, NONE
    for place in range(learned.position.end_choice):
        choice = learned.choices[place]
        is_alike = action_kind(choice.code) == Act.SPLICE and action_target(choice.code) == action_target(code)
        if is_alike and (best == NONE or choice.score > learned.choices[best].score):
            best = place
    return learned.choices[best].code


@kernel
def _swap_ware(game: Game, rules: Rules, index: int) -> None:
    """Deal a card that is not on offer, at the offer's own odds."""
    count = game.run.progress.ware_count
    key = mix(place_key(game, Purpose.CARD_OFFER), u64(count + index))
    rarity = roll_rarity(game, rules, rules.loot[game.ledger.combat.tier].odds, first_word(key, 0), True)
    other = deal_item(game, rules, ItemKind.CARD, rarity, key, count)
    if other != NONE:
        game.run.wares[index].item = other


@kernel
def _fork_rivals(game: Game, rules: Rules, mind: Mind, choose: Policy, forks: Forks, kind: int) -> None:
    """Where one must be taken, each is set against each of the others."""
    if not forks.kinds >> kind & 1:
        return
    _list_alternatives(game, rules, forks)
    alternatives, listed, is_wanted = forks.alternatives, forks.listed, False
    forks.listed = 0
    for number in range(listed):
        item = alternatives[number].item
        is_wanted |= _is_wanted(forks, kind, item)
        alternatives[forks.listed] = alternatives[number]
        forks.listed += _is_wanted(forks, kind, item) or forks.only_rival == NONE or forks.only_rival == item
    if not is_wanted or forks.listed < 2:
        return
    for number in range(forks.listed):
        alternatives[number].won = _branch(game, rules, mind, choose, forks, alternatives[number].code, NONE)
    for number in range(forks.listed):
        for other in range(forks.listed):
            one, rival = alternatives[number], alternatives[other]
            if other != number and _is_wanted(forks, kind, one.item):
                _keep(game, forks, kind, one.item, rival.item, one.won, rival.won)


@kernel
def _fork_gold_and_hp(game: Game, rules: Rules, mind: Mind, choose: Policy, forks: Forks) -> None:
    """Gold is added and HP is taken away, since a hero always has room for that. Neither sets off a trigger."""
    branch, has_hp = forks.branch, 0 < forks.hp < game.fight.bodies[HERO].hp
    if forks.gold == 0 and not has_hp:
        return
    # With the run's own rolls, all of its forks would share one result, and tell half as much.
    forks.stream = mind.stream
    seed_stream(mind.stream, mix(mind.stream.a, u64(game.run.progress.depth)))
    as_it_is = _branch(game, rules, mind, choose, forks, NONE, NONE)
    if forks.gold > 0:
        copy_game(branch.game, game)
        branch.game.run.progress.gold += forks.gold
        _keep(game, forks, Priced.GOLD, 0, 0, play_out(rules, mind, choose, branch, NONE, NONE), as_it_is)
    if has_hp:
        copy_game(branch.game, game)
        branch.game.fight.bodies[HERO].hp -= forks.hp
        _keep(game, forks, Priced.HP, 0, 0, as_it_is, play_out(rules, mind, choose, branch, NONE, NONE))
    mind.stream = forks.stream


@kernel
def _fork_drop(game: Game, rules: Rules, mind: Mind, choose: Policy, forks: Forks, code: int, row: int) -> None:
    """A drop is no decision. For a relic, the step that brought it is taken again with the relic left lying."""
    offer, copy = game.ledger.offers[row], forks.branch.game
    kind = Priced.RELIC if offer.item_kind == ItemKind.RELIC else Priced.CONSUMABLE
    if offer.source != OfferSource.DROP or not offer.taken or not _is_wanted(forks, kind, offer.item_id):
        return
    with_item = _branch(game, rules, mind, choose, forks, NONE, NONE)
    if kind == Priced.RELIC:
        copy_game(copy, forks.before)
        for index in range(game.fight.aura_count):
            definition = game.fight.auras[index].definition
            if rules.auras[definition].is_relic and rules.auras[definition].symbol == offer.item_id:
                copy.run.progress.skipped_relic = definition + 1
    else:
        copy_game(copy, game)
        _drop_consumable(copy, rules, offer.item_id)
        code = NONE
    _keep(game, forks, kind, offer.item_id, 0, with_item, play_out(rules, mind, choose, forks.branch, code, NONE))


@kernel
def _drop_consumable(game: Game, rules: Rules, symbol: int) -> None:
    progress = game.run.progress
    for slot in range(progress.consumable_count - 1, -1, -1):
        if rules.abilities[progress.consumables[slot]].symbol == symbol:
            progress.consumable_count -= 1
            copy_items(progress.consumables, slot, progress.consumables, slot + 1, progress.consumable_count - slot)
            return

"""The plain cards, ally and enemy that sample boards are made of, and the numbers of each board.

They lie past the rows that a pack can use, and have no id, which is how the log tells them from what is measured.
"""

from echospire_sim.core.limits import MAX_CARDS, MAX_ENTRIES, MAX_ROWS, NONE, SAMPLE_ROWS
from echospire_sim.core.tables import Amount, EffectRow, MoveRow, Play, Rules, Span, Unit
from echospire_sim.core.vocabulary import Aim, CardType, Counter, Gain, Keyword, Verb, Who
from echospire_sim.measuring.records import Bench
from echospire_sim.ruleset.content import Content

FIRST_CARD = 2 * MAX_CARDS
ALLY, ENEMY = MAX_ENTRIES - 3, MAX_ENTRIES - 2
# Free for an effect that is tried by itself.
TRIED_ROW = MAX_ROWS
DAMAGE, BLOCK = 10, 7
# What the plain cards deal in a turn.
DAMAGE_PER_TURN = 18
MAX_HP, ENEMY_HP, ALLY_HP, GOLD = 75, 60, 12, 200

_CARDS = ((CardType.ATTACK, 1), (CardType.SKILL, 1), (CardType.ATTACK, 0), (CardType.SKILL, 2))
CARDS = len(_CARDS)
_ENEMY_HITS = (4, 14)

# For each typical board, and last for the bare one.
_NUMBERS = {
    "turn": (1, 2, 3, 6, 1),
    "hp": (50, 45, 35, 25, 50),
    "energy": (1, 2, 2, 3, 2),
    "enemy_max_hp": (60, 80, 130, 250, 60),
    "stacks": (0, 1, 3, 4, 0),
}
_COUNTERS = {
    Counter.ATTACKS: (0, 1, 1, 2, 0),
    Counter.SKILLS: (0, 0, 2, 2, 0),
    Counter.LAST_CARD_TYPE: (CardType.NONE, CardType.ATTACK, CardType.SKILL, CardType.ATTACK, CardType.NONE),
    Counter.LAST_CARD_COST: (0, 2, 0, 1, 0),
    Counter.LAST_CARD_DAMAGE: (0, 14, 0, 10, 0),
}
# The last is a probe's, since the bare board has none.
_LEVELS = {
    Gain.BLOCK: (0, 4, 10, 14, 20),
    Gain.DRAW: (0, 1, 3, 4, 5),
    Gain.HP_COST: (0, 0, 3, 5, 5),
    Gain.EXHAUST: (0, 3, 1, 4, 4),
    Gain.MUTATE: (0, 1, 0, 2, 3),
    Gain.DEPLOY: (1, 0, 1, 1, 2),
    Gain.ATTACK_BONUS: (0, 1, 1, 2, 3),
    Gain.KEPT_BLOCK: (3, 4, 5, 8, 99),
    Gain.DEBT: (2, 2, 2, 2, 4),
    Gain.EXPOSURE: (0, 1, 0, 1, 2),
    Gain.WEAKNESS: (0, 0, 1, 1, 2),
    Gain.PRIMING: (1, 2, 1, 3, 99),
    Gain.STUN: (0, 0, 0, 1, 1),
    Gain.TAUNT: (0, 1, 0, 0, 1),
    Gain.DODGE: (0, 0, 0, 0, 1),
}


def new_bench(content: Content) -> Bench:
    """Also writes the samples into the content's tables."""
    bench, index = Bench(subject=NONE), content.writer.index
    _write_boards(bench)
    _write_samples(content.rules)
    in_slots = [key for key in index.slots if content.pack.statuses[key].owner != "card"]
    for place, key in enumerate(sorted(in_slots, key=lambda key: -len(index.mentions.get(("statuses", key), ())))):
        bench.most_named[place] = content.rows["statuses"][key]
    return bench


def _write_boards(bench: Bench) -> None:
    for number in range(len(_NUMBERS["turn"])):
        board = bench.boards[number]
        for name, values in _NUMBERS.items():
            setattr(board, name, values[number])
        for counter, counts in _COUNTERS.items():
            board.counters[counter] = counts[number]
    for gain, (*levels, bench.probes[gain]) in _LEVELS.items():
        for number, level in enumerate(levels):
            bench.boards[number].levels[gain] = level


def _write_samples(rules: Rules) -> None:
    rows = iter(range(TRIED_ROW + 1, MAX_ROWS + SAMPLE_ROWS))

    def effect(verb: Verb, amount: int, to: Who) -> Span:
        row = next(rows)
        rules.effects[row] = EffectRow(verb=verb, to=to, attack=verb == Verb.DAMAGE, amount=Amount(constant=amount))
        return Span(first=row, end=row + 1)

    hit, block = effect(Verb.DAMAGE, DAMAGE, Who.TARGET), effect(Verb.BLOCK, BLOCK, Who.SELF)
    for number, (kind, cost) in enumerate(_CARDS):
        row, is_attack = FIRST_CARD + 2 * number, kind == CardType.ATTACK
        card = Play(type=kind, cost=cost, effects=hit if is_attack else block, aim=Aim.ENEMY * is_attack, upgrade=NONE)
        rules.cards[row] = rules.cards[row + 1] = card
        rules.cards[row].upgrade, rules.cards[row + 1].keywords = row + 1, Keyword.UPGRADED
    for number, amount in enumerate(_ENEMY_HITS):
        cycle = len(_ENEMY_HITS) * (number == 0)
        rules.moves[MAX_ROWS + number] = MoveRow(
            effects=effect(Verb.DAMAGE, amount, Who.TARGET), attacks=True, cycle=cycle
        )
    rules.units[ENEMY] = Unit(trait=NONE, moves=Span(first=MAX_ROWS, end=MAX_ROWS + len(_ENEMY_HITS)))
    # Firing leaves its mark in the log, and changes nothing. Having every tag, it is reached by whatever needs one.
    rules.units[ALLY] = Unit(trait=NONE, slots=1, tags=-1, effects=effect(Verb.ENERGY, 0, Who.SELF))

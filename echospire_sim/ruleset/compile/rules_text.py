"""Rules text, written from the same plans that the tables are."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import cast

from echospire_sim.core.groups import CARD_READS, CARD_VERBS
from echospire_sim.core.run.offers import ANY_RARITY
from echospire_sim.core.vocabulary import (
    CardPlace,
    CardType,
    Change,
    Counter,
    ItemKind,
    Keyword,
    Lifetime,
    NodeKind,
    Quantity,
    Rarity,
    Read,
    Selection,
    Verb,
    Who,
    Zone,
)
from echospire_sim.ruleset.plans.effects import AuraPlan, EffectPlan, ModifierPlan, PlayPlan, TriggerPlan
from echospire_sim.ruleset.plans.formulas import TESTS, Expression, Operation, readings, sole_term
from echospire_sim.ruleset.schema.formula_names import GAME_NAMES, Reading
from echospire_sim.ruleset.schema.modifiers import QUANTITIES
from echospire_sim.ruleset.schema.rules import GameRules
from echospire_sim.ruleset.schema.verbs import EVERYTHING, VERBS

_INFIXES = {
    "*": "×", "/": "/", "%": "modulo", "==": "is", "!=": "is not",
    "<": "is below", "<=": "is at most", ">": "is above", ">=": "is at least",
}  # fmt: skip
_BINDING = {"or": 0, "and": 1, "+": 3, "-": 3, "*": 4, "/": 4, "%": 4}
_PILES = {
    Zone.DRAW: "your draw pile",
    Zone.HAND: "your hand",
    Zone.DISCARD: "your discard pile",
    Zone.EXHAUST: "your exhaust pile",
    Zone.ARCHIVE: "the archive",
    Zone.DRAW_TOP: "the top of your draw pile",
    Zone.DRAW_BOTTOM: "the bottom of your draw pile",
    Zone.DECK: "your deck",
}
_BODIES = {
    Who.TARGET: "the target",
    Who.SELF: "self",
    Who.HERO: "the hero",
    Who.VIP: "the VIP",
    Who.ALL_ENEMIES: "all enemies",
    Who.RANDOM_ENEMY: "a random enemy",
    Who.ALLIES: "all allies",
    Who.RANDOM_ALLY: "a random ally",
    Who.CONSTRUCTS: "all Constructs",
}
_GRANTS = {
    Keyword.EXHAUST: "with Exhaust",
    Keyword.RETAIN: "with Retain",
    Keyword.FLEETING: "with Fleeting",
    Keyword.FREE: "free for one play this turn",
    Keyword.LASTING: "spared from Exhaust for one play this turn",
}
_LIFETIMES = {
    Lifetime.ROUND: "Ends with the round.",
    Lifetime.TURNS: "Loses a stack each round.",
    Lifetime.COMBAT: "",
    Lifetime.REALM: "Lasts for this realm.",
    Lifetime.RUN: "Lasts between fights.",
}
_SPENDING = {"one": ["lose a stack of this"], "all": ["this ends"]}
_PLACES = {
    CardPlace.DRAW: "while this is in your draw pile",
    CardPlace.HAND: "while this is in your hand",
    CardPlace.DISCARD: "while this is in your discard pile",
    CardPlace.EXHAUST: "while this is exhausted",
    CardPlace.ANYWHERE: "wherever this is",
}
_ORDINALS = {
    2: "second",
    3: "third",
    4: "fourth",
    5: "fifth",
    6: "sixth",
    7: "seventh",
    8: "eighth",
    9: "ninth",
    10: "tenth",
}
# Only a hero's own effects read "your".
_SAME_BODY = {Who.SELF: (Who.SELF, Who.HERO)}
_FLAG_READS = (Read.CARD_TAG, Read.BODY_TAG, Read.MINION)
_INTENDERS = {Who.HERO: "the hero", Who.SELF: "it", Who.TARGET: "the target", Who.VIP: "the VIP"}
_DENIALS = {
    GAME_NAMES["event.from_card"]: "your own card did not cause it",
    GAME_NAMES["card.anomaly"]: "the card is not an Anomaly",
    GAME_NAMES["card.exhaust"]: "the card lacks Exhaust",
    GAME_NAMES["card.retain"]: "the card lacks Retain",
    GAME_NAMES["card.innate"]: "the card is not Innate",
    GAME_NAMES["card.unplayable"]: "the card is not Unplayable",
    GAME_NAMES["card.x_cost"]: "the card does not cost X",
    GAME_NAMES["card.is_this"]: "it is another card",
    GAME_NAMES["event.attack"]: "no attack caused it",
    GAME_NAMES["event.again"]: "it is not being played again",
    GAME_NAMES["event.debuff"]: "it is not a debuff",
    GAME_NAMES["card.deploys"]: "the card deploys no Construct",
    GAME_NAMES["card.upgraded"]: "the card is not upgraded",
}
# What the number that one of these is compared with stands for.
_CODED: dict[Expression, list[str]] = {
    **{GAME_NAMES[name]: Rarity.words() for name in ("card.rarity", "event.rarity")},
    **{GAME_NAMES[name]: NodeKind.words() for name in ("fight.tier", "event.node")},
    GAME_NAMES["event.item"]: ItemKind.words(),
}
_OF_THAT_CARD = {Quantity.COST: "it costs 0", Quantity.PLAY: "it cannot be played"}
# In a modifier, `event.amount` is the quantity so far.
_OF_THE_QUANTITY = {"(-that amount)": "the shortfall", "that amount is below 0": "there is too little"}
_ALL_BLOCK = GameRules.model_fields["max_block"].default
_MULTIPLES = {-50: "halves", 100: "doubles", 200: "triples"}
SHOWN_KEYWORDS = (
    Keyword.UNPLAYABLE, Keyword.INNATE, Keyword.RETAIN, Keyword.FLEETING, Keyword.EXHAUST, Keyword.UNIQUE,
)  # fmt: skip


def spell(expression: Expression, binding: int = 0) -> str:
    if isinstance(expression, Reading):
        return expression.phrase if expression.only is None else _count(expression)
    if not isinstance(expression, Operation):
        return str(expression)
    symbol, left, right = expression
    if (symbol, right) in (("*", 1), ("/", 1), ("+", 0), ("-", 0)):
        return spell(left, binding)
    if (symbol, left) in (("*", 1), ("+", 0)):
        return spell(right, binding)
    if symbol == "roll":
        return f"{spell(left, 5)} to {spell(right, 5)}"
    if symbol in ("min", "max"):
        return f"the {'lower' if symbol == 'min' else 'higher'} of {spell(left, 5)} and {spell(right, 5)}"
    if _is_card_type(left) and isinstance(right, int) and 0 <= right < len(CardType):
        kind = CardType(right).word.title()
        if isinstance(left, Reading) and left.read == Read.CARD_TYPE and symbol in ("==", "!="):
            return f"the card {_INFIXES[symbol]} {'an' if kind[0] in 'AEIOU' else 'a'} {kind}"
        return f"{spell(left)} {_INFIXES.get(symbol, symbol)} {kind}"
    if symbol in TESTS and isinstance(right, int) and 0 <= right < len(_CODED.get(left, ())):
        return f"{spell(left)} {_INFIXES.get(symbol, symbol)} {_CODED[left][right]}"
    if symbol in ("==", "!=") and right == 0 and isinstance(left, Operation) and left.symbol == "%":
        return f"{spell(left.left, 3)} {_INFIXES[symbol]} a multiple of {spell(left.right, 5)}"
    own = _BINDING.get(symbol, 2)
    text = f"{spell(left, own)} {_INFIXES.get(symbol, symbol)} {spell(right, own + 1)}"
    if symbol == "-" and left == 0:
        text = f"-{spell(right, 5)}"
    return f"({text})" if own < binding else text


def _count(reading: Reading) -> str:
    what = f"cards {reading.phrase}" if reading.read == Read.COUNT_CARDS else reading.phrase
    return f"the number of {what} where {_test(reading.only)}"


def _is_card_type(expression: Expression) -> bool:
    if not isinstance(expression, Reading):
        return False
    is_counter = expression.read in (Read.THIS_TURN, Read.LAST_TURN)
    return expression.read == Read.CARD_TYPE or (is_counter and expression.subject == Counter.LAST_CARD_TYPE)


def _quantity(amount: Expression, unit: str, plural: str = "") -> str:
    if isinstance(amount, int) or (isinstance(amount, Operation) and amount.symbol == "roll"):
        return f"{spell(amount)} {unit if amount == 1 else plural or unit}"
    return f"{plural or unit} equal to {spell(amount)}"


def _share(row: EffectPlan, unit: str) -> str:
    """`_quantity`, for a verb that may take all there is."""
    is_all = row.amount == EVERYTHING == VERBS[row.word].defaults.get("amount")
    return f"all {unit}" if is_all else _quantity(row.amount, unit)


def _body(row: EffectPlan) -> str:
    body = "a Construct" if row.at_construct else _BODIES[row.to]
    if row.verb == Verb.CARD_STATUS:
        return _cards(row)
    return body + f" tagged {row.tag}" * bool(row.tag) + ("" if row.only == 1 else f" where {_test(row.only)}")


def _is_own(row: EffectPlan) -> bool:
    return row.to == Who.SELF and row.verb != Verb.CARD_STATUS


def _gain(row: EffectPlan, unit: str, own: str = "gain", other: str = "give {what} to {whom}") -> str:
    what = _share(row, unit)
    return f"{own} {what}" if _is_own(row) else other.format(what=what, whom=_body(row))


def _cards(row: EffectPlan) -> str:
    """Which cards a row acts on."""
    if row.selection == Selection.IT:
        return "that card"
    if row.selection == Selection.THIS:
        return "this card"
    if row.selection == Selection.TOP:
        return f"the top {'card' if row.amount == 1 else spell(row.amount, 5) + ' cards'} of your draw pile"
    noun = "random card" if row.selection == Selection.RANDOM else "card"
    cards = "every card" if row.selection == Selection.ALL else _quantity(row.amount, noun, f"{noun}s")
    pile = f"the top {spell(row.look, 5)} of your draw pile" if row.look != 0 else _PILES[row.zone]
    narrowed = f" where {_test(row.only)}" if row.only != 1 else ""
    return f"{'up to ' if row.optional else ''}{cards} from {pile}{narrowed}"


def _changes(row: EffectPlan) -> str:
    changes = [phrase for keyword, phrase in _GRANTS.items() if row.grant & keyword]
    changes += [f"costing {abs(row.surcharge)} {'more' if row.surcharge > 0 else 'less'} this turn"] * bool(
        row.surcharge
    )
    if row.verb == Verb.MODIFY and row.subject_name:
        changes.append(f"giving it {_quantity(row.size, row.subject_name)}")
    return f", {' and '.join(changes)}" if changes else ""


def _item(row: EffectPlan, noun: str) -> str:
    rarity = "" if row.rarity == ANY_RARITY else f"{Rarity(row.rarity).word} "
    return row.subject_name or f"random {rarity}{noun}"


def _create(row: EffectPlan) -> str:
    one = _item(row, "card")
    cards = _quantity(row.amount, one, f"copies of {one}" if row.subject_name else f"{one}s")
    cards += "" if row.only == 1 else f" where {_test(row.only)}"
    return f"add {cards} to {_PILES[row.into]}{_changes(row)}"


def _mutate(row: EffectPlan) -> str:
    is_one = row.selection == Selection.IT or (row.amount == 1 and row.selection != Selection.ALL)
    into = " into a Legendary Anomaly" if is_one else " into Legendary Anomalies"
    return f"mutate {_cards(row)}{into * row.legendary}{_changes(row)}"


def _move(row: EffectPlan) -> str:
    return f"move {_cards(row)} to {_PILES[row.into]}{_changes(row)}"


def _choose(row: EffectPlan) -> str:
    options = (f"{option.name} ({play_text(option).rstrip('.') or 'nothing happens'})" for option in row.options)
    return f"choose: {'; or '.join(options)}"


def _is_negative(row: EffectPlan) -> bool:
    return isinstance(row.amount, int) and row.amount < 0


def _status(row: EffectPlan) -> str:
    held = row.amount
    if isinstance(held, Reading) and held.status == row.subject_id and held.who in _SAME_BODY.get(row.to, (row.to,)):
        return f"double {held.phrase}"
    if _is_negative(row):
        return _gain(replace(row, amount=-cast(int, held)), row.subject_name, "lose", "take {what} from {whom}")
    return _gain(row, row.subject_name, other="apply {what} to {whom}")


def _remove_status(row: EffectPlan) -> str:
    if row.verb == Verb.CARD_STATUS:
        row = replace(row, amount=-row.amount if isinstance(row.amount, int) else cast(Operation, row.amount).right)
    return _gain(row, row.subject_name, "lose", "remove {what} from {whom}")


def _signed(row: EffectPlan, unit: str) -> str:
    if _is_negative(row):
        return f"lose {-cast(int, row.amount)} {unit}"
    if isinstance(row.amount, Operation) and row.amount[:2] == ("-", 0):
        lost = row.amount.right
        is_all = row.verb == Verb.ENERGY and isinstance(lost, Reading) and lost.read == Read.ENERGY
        return f"lose all {unit}" if is_all else f"lose {_quantity(lost, unit)}"
    return f"gain {_quantity(row.amount, unit)}"


PHRASES: dict[str, Callable[[EffectPlan], str]] = {
    "damage": lambda row: f"deal {_quantity(row.amount, 'damage')} to {_body(row)}",
    "lose_hp": lambda row: _gain(row, "HP", "lose", "take {what} from {whom}"),
    "heal": lambda row: _gain(row, "HP", "heal", "restore {what} to {whom}"),
    "set_hp": lambda row: f"set {'' if _is_own(row) else _body(row) + ' to '}HP to {spell(row.amount)}",
    "max_hp": lambda row: _signed(row, "max HP") if _is_own(row) else _gain(row, "max HP"),
    "block": lambda row: _gain(row, "Block"),
    "lose_block": lambda row: _gain(row, "Block", "lose", "take {what} from {whom}"),
    "status": _status,
    "remove_status": _remove_status,
    "flee": lambda row: "flee" if _is_own(row) else f"make {_body(row)} flee",
    "intend": lambda row: f"intend {row.subject_name}",
    "play": lambda row: f"play {_cards(row)}{' again' * row.again}{_changes(row)}",
    "vent": lambda row: f"vent {_share(row, 'Density')}",
    "destroy": lambda row: f"destroy {_body(row)}",
    "activate": lambda row: f"fire {_body(row)}",
    "move": _move,
    "discard": lambda row: f"discard {_cards(row)}",
    "exhaust": lambda row: f"exhaust {_cards(row)}",
    "recall": _move,
    "scan": lambda row: f"scan {spell(row.amount)}",
    "reorder": lambda row: f"put the top {spell(row.amount, 5)} cards of your draw pile in any order",
    "modify": lambda row: f"change {_cards(row)}{_changes(row)}",
    "mutate": _mutate,
    "copy": lambda row: f"copy {_cards(row)} to {_PILES[row.into]}{_changes(row)}",
    "replay": lambda row: f"play {_cards(row)} against the hero",
    "upgrade": lambda row: f"upgrade {_cards(row)}",
    "remove": lambda row: f"remove {_cards(row)}",
    "draw": lambda row: f"draw {_quantity(row.amount, 'card', 'cards')}",
    "energy": lambda row: _signed(row, "Energy"),
    "base_energy": lambda row: f"set your base Energy to {spell(row.amount)} for this fight",
    "create": _create,
    "deploy": lambda row: f"deploy {row.subject_name}",
    "summon": lambda row: (
        f"summon {row.subject_name}" + ("" if row.size == 0 else f" with {_quantity(row.size, 'HP')}")
    ),
    "gold": lambda row: f"gain {_quantity(row.amount, 'gold')}",
    "lose_gold": lambda row: f"lose {_quantity(row.amount, 'gold')}",
    "relic": lambda row: f"gain {'' if row.subject_name else 'a '}{_item(row, 'relic')}",
    "consumable": lambda row: f"gain {'' if row.subject_name else 'a '}{_item(row, 'consumable')}",
    "reveal_map": lambda row: "reveal this realm's map",
    "fight": lambda row: f"fight {row.subject_name}",
    "choose": _choose,
}


# Without the target, which a player's pick or an enemy's intent shows.
_AIMED_PHRASES: dict[str, Callable[[EffectPlan], str]] = {
    "damage": lambda row: f"deal {_quantity(row.amount, 'damage')}",
    "status": lambda row: _status(row) if _is_negative(row) else f"apply {_share(row, row.subject_name)}",
}


def result_phrase(row: EffectPlan) -> str:
    """How later effects refer to what a row saved."""
    if row.verb == Verb.REMOVE_STATUS:
        return f"the {row.subject_name} {'vented' if row.word == 'vent' else 'removed'}"
    if row.verb in (*CARD_VERBS, Verb.DRAW):
        return "the number of those cards"
    nouns = {Verb.DAMAGE: "HP taken", Verb.LOSE_HP: "HP lost", Verb.LOSE_BLOCK: "Block lost"}
    return f"the {(nouns | {Verb.DESTROY: 'number destroyed'}).get(row.verb, 'amount')}"


def _statement(expression: Expression, holds: bool = True) -> str:
    """A reading that is true or false, as a clause. Empty for any other expression."""
    if isinstance(expression, Reading) and expression.read == Read.ATTACKING:
        return f"{_INTENDERS[expression.who]} {'intends' if holds else 'does not intend'} to attack"
    if isinstance(expression, Reading) and expression in _DENIALS:
        return expression.phrase if holds else _DENIALS[expression]
    if isinstance(expression, Reading) and expression.read in _FLAG_READS:
        return expression.phrase if holds else expression.phrase.replace(" is ", " is not ").replace(" has ", " lacks ")
    return ""


def _test(condition: Expression) -> str:
    if isinstance(condition, Operation) and condition.symbol in ("and", "or"):
        sides = [
            f"({_test(side)})" if isinstance(side, Operation) and side.symbol == "or" else _test(side)
            for side in (condition.left, condition.right)
        ]
        return f" {condition.symbol} ".join(sides)
    if not isinstance(condition, Operation) or condition.symbol not in TESTS:
        return _statement(condition) or f"{spell(condition)} is not 0"
    if condition.right == 0 and condition.symbol in ("==", "!=", ">"):
        return _statement(condition.left, condition.symbol != "==") or spell(condition)
    return spell(condition)


def _period(condition: Expression) -> str:
    """Such as "every third turn", for a test of the turn's remainder. Empty for any other."""
    match condition:
        case Operation("==", Operation("%", Reading(Read.TURN), int(length)), int(rest)) if (
            length in _ORDINALS and 0 <= rest < length
        ):
            return f"every {_ORDINALS[length]} turn" + f" from turn {rest}" * (rest > 0)
    return ""


def _if(condition: Expression) -> str:
    match condition:
        case Operation("==" | ">=" as symbol, Reading(Read.STACKS), int(stacks)):
            return f"at {_quantity(stacks, 'stack', 'stacks')}{' or more' * (symbol == '>=')}"
    return _period(condition) or f"if {_test(condition)}"


def _clause(row: EffectPlan, aimed: bool = True) -> str:
    is_aimed = aimed and row.word in _AIMED_PHRASES and row.to == Who.TARGET and not (row.at_construct or row.tag)
    text = (_AIMED_PHRASES if is_aimed else PHRASES)[row.word](row)
    if row.times != 1:
        text += f" {row.times} times" if isinstance(row.times, int) else f", as many times as {spell(row.times)}"
    return text if row.condition == 1 else f"{_if(row.condition)}, {text}"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def rows_text(rows: list[EffectPlan]) -> str:
    return " ".join(_sentence(_clause(row)) for row in rows if not row.implied)


def play_text(play: PlayPlan) -> str:
    needs = "" if play.requires == 1 else _sentence(f"only if {_test(play.requires)}")
    return joined(needs, rows_text(play.rows))


def _trigger_text(trigger: TriggerPlan, on_hero: bool) -> str:
    spec = trigger.spec
    clauses = [_clause(row, aimed=False) for row in trigger.rows if not row.implied]
    clauses += _SPENDING.get(trigger.spends or "", [])
    often = {1: "once", 2: "twice"}.get(trigger.limit, f"{trigger.limit} times")
    limit = f" ({often} a {trigger.period.word})" if trigger.limit else ""
    condition = "" if trigger.condition == 1 else f", {_if(trigger.condition)}"
    when = spec.phrase.replace(" its ", " your ") if on_hero else spec.phrase
    when = when.format(status=trigger.status_name or "a status")
    if trigger.place == CardPlace.ITSELF:
        when = when.replace("a card", "this")
    elif trigger.place is not None:
        when += f", {_PLACES[trigger.place]}"
    what = f"{condition}{limit}: {'; '.join(clauses) or 'nothing'}"
    return _sentence(when + what.replace(_BODIES[Who.TARGET], spec.target or _BODIES[Who.TARGET]))


def _change_text(plan: ModifierPlan) -> str:
    spec, amount, status = QUANTITIES[plan.quantity], plan.amount, plan.status_name or "stacks"
    what = spec.phrase.format(status=status)
    if plan.quantity == Quantity.TAUNT:
        return "takes every enemy attack that has a single victim"
    if plan.change == Change.CANCEL or (plan.change == Change.CAP and amount == 0 and spec.cancelled):
        return spec.cancelled.format(status=status) or f"no {what}"
    is_all = plan.change == Change.ADD and not plan.short_form and isinstance(amount, int) and amount >= _ALL_BLOCK
    if plan.quantity == Quantity.BLOCK_KEPT and is_all:
        return "keeps its Block between turns"
    if plan.change in (Change.CAP, Change.SET):
        return f"{what} {'cannot exceed' if plan.change == Change.CAP else 'becomes'} {spell(amount)}"
    if plan.change == Change.PERCENT and not plan.short_form and isinstance(amount, int) and amount in _MULTIPLES:
        return f"{_MULTIPLES[amount]} {what}"
    phrase = f"{{}}% to {what}" if plan.change == Change.PERCENT else f"{{}} {'to ' * what.startswith('the ')}{what}"
    term = sole_term(amount)
    if isinstance(amount, int):
        size, each = amount, ""
    elif term and term.reading.read == Read.STACKS and term.offset == 0:
        size, each = term.scale, " for each stack"
    elif plan.change == Change.ADD and not plan.short_form:
        return f"adds {spell(amount)} to {what}"
    else:
        return phrase.format(f"({spell(amount)})")
    if abs(size) == 1:
        phrase = phrase.replace("{} cards", "{} card").replace("slots", "slot")
    return phrase.format(f"{size:+}") + each


def _modifier_text(plan: ModifierPlan) -> str:
    clauses = [
        _change_text(plan),
        *(_clause(row, aimed=False) for row in plan.rows),
        *_SPENDING.get(plan.spends or "", []),
    ]
    condition = "" if plan.condition == 1 else f"{_if(plan.condition)}: "
    if plan.change == Change.CANCEL and any(reading.read in CARD_READS for reading in readings(plan.condition)):
        clauses[0] = _OF_THAT_CARD.get(plan.quantity, clauses[0])
    whole = condition + "; ".join(clauses)
    for words, plainer in _OF_THE_QUANTITY.items():
        whole = whole.replace(words, plainer)
    return _sentence(whole.replace(_BODIES[Who.TARGET], QUANTITIES[plan.quantity].target or _BODIES[Who.TARGET]))


def triggers_text(triggers: list[TriggerPlan], on_hero: bool) -> str:
    return joined(*(_trigger_text(trigger, on_hero) for trigger in triggers if not trigger.implied))


def aura_text(aura: AuraPlan, on_hero: bool = False) -> str:
    return joined(*map(_modifier_text, aura.modifiers), triggers_text(aura.triggers, on_hero))


def status_text(aura: AuraPlan, for_class: AuraPlan, primes_at: int, most: int, decay: int) -> str:
    """Each number is 0 if it is not worth a word."""
    return joined(
        f"An Attack that starts while it has {_quantity(primes_at, 'stack', 'stacks')} spends it:" * bool(primes_at),
        aura_text(aura),
        f"Loses {_quantity(decay, 'stack', 'stacks')} each round." * bool(decay),
        _LIFETIMES[aura.lifetime],
        f"At most {_quantity(most, 'stack', 'stacks')}." * bool(most),
        f"For a class that has it as its mechanic: {aura_text(for_class, on_hero=True)}" * bool(for_class.triggers),
    )


def statuses_given(rows: Iterable[EffectPlan], aura: AuraPlan | None = None) -> Iterator[EffectPlan]:
    """The rows that give a status which content defines, those in options and triggers included."""
    for row in [*rows, *(row for trigger in (aura.triggers if aura else []) for row in trigger.rows)]:
        if row.verb == Verb.STATUS and not row.implied:
            yield row
        for option in row.options:
            yield from statuses_given(option.rows)


def before_choice(rows: list[EffectPlan]) -> list[EffectPlan]:
    return rows[:-1] if rows and rows[-1].options else rows


def _enemy_text(rows: list[EffectPlan]) -> str:
    # An enemy's enemies are the reader's own side.
    return rows_text(rows).replace(_BODIES[Who.ALL_ENEMIES], "the hero's whole side")


def move_text(rows: list[EffectPlan], condition: Expression) -> str:
    return joined("" if condition == 1 else f"{_sentence(_if(condition))[:-1]}:", _enemy_text(rows) or "Wait.")


def beyond_intent(rows: list[EffectPlan]) -> str:
    """An intent shows damage and Block after scaling, which the text's own numbers would seem to contradict."""

    def is_shown(row: EffectPlan) -> bool:
        return row.condition == 1 and (
            row.hostile if row.verb == Verb.DAMAGE else row.verb == Verb.BLOCK and _is_own(row)
        )

    return _enemy_text([row for row in rows if not is_shown(row)]) if rows else move_text(rows, 1)


def objective_text(goal: Expression, missed: list[EffectPlan]) -> str:
    return joined(_sentence(f"met when {_test(goal)}"), f"If missed: {rows_text(missed)}" if missed else "")


def discount_text(discount: Expression) -> str:
    return "" if discount == 0 else _sentence(f"costs less by {spell(discount)}")


def keyword_text(keywords: int, own: list[str]) -> str:
    """`own` has the names of the pack's keywords."""
    names = [keyword.word.title() for keyword in SHOWN_KEYWORDS if keywords & keyword]
    first = bool(keywords & Keyword.UNPLAYABLE)
    return " ".join(f"{name}." for name in [*names[:first], *own, *names[first:]])


def joined(*parts: str) -> str:
    return " ".join(filter(None, parts))

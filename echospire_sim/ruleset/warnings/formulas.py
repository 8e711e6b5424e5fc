"""What each name in a formula can be in one context, and which can only be 0."""

from dataclasses import dataclass, field

from echospire_sim.core.groups import CARD_READS
from echospire_sim.core.limits import MAX_BODIES, MAX_DECK, MAX_FIGHT_CARDS, MAX_VALUE, NONE
from echospire_sim.core.vocabulary import CardType, Counter, Read, Trigger, Who, Zone
from echospire_sim.ruleset.plans.formulas import Expression, readings
from echospire_sim.ruleset.schema.formula_names import BODY_NAMES, GAME_NAMES, Reading
from echospire_sim.ruleset.schema.triggers import TRIGGERS
from echospire_sim.ruleset.warnings.contexts import TRIGGER_PHASES, Bodies, EffectContext, Phase, reach
from echospire_sim.ruleset.warnings.facts import PackFacts
from echospire_sim.ruleset.warnings.intervals import Range, can_hold

_OF_A_FIGHT = (
    *(Read.TURN, Read.STATUS, Read.THIS_TURN, Read.LAST_TURN, Read.BLOCK, Read.AGE, Read.ATTACKING),
    *(Read.ENERGY, Read.PILE, Read.MUTABLE, Read.BODIES),
)
# The engine does not say what caused these.
_WITHOUT_CAUSE = {
    *TRIGGER_PHASES,
    *(Trigger.CARD_DRAWN, Trigger.CARD_DISCARDED, Trigger.CARD_EXHAUSTED, Trigger.CARD_MUTATED),
    *(Trigger.SHUFFLED, Trigger.ABILITY_USED, Trigger.CONSUMABLE_USED),
    *(Trigger.GOLD_GAINED, Trigger.GOLD_SPENT, Trigger.CARD_ADDED),
}
# The counters that something other than a play can raise.
_ANY_TIME = (Counter.HP_LOST, Counter.EXHAUSTED, Counter.MUTATED)
_PLAY_COUNTERS = (Counter.CARDS, Counter.ATTACKS, Counter.SKILLS, Counter.POWERS)


@dataclass
class FormulaChecker:
    """Where a formula is worked out."""

    facts: PackFacts
    context: EffectContext
    when: Trigger | None = None
    has_card: bool = False
    # Whether the entry is a status that can go below 0.
    is_signed: bool = False
    # The most that a run's counts can reach, where the quest is known.
    most_feats: dict[int, int] = field(default_factory=dict)

    def can_hold(self, formula: Expression) -> bool:
        return can_hold(formula, self._range)

    def always_zero(self, formula: Expression) -> str | None:
        """Names the first thing that a formula reads and that is not there to be read."""
        for reading in readings(formula):
            if reason := self._why_zero(reading):
                return f"'{self._name(reading)}' is always 0 here: {reason}"
        return None

    def _why_zero(self, reading: Reading) -> str | None:
        read, phase = reading.read, self.context.phase
        if read in CARD_READS and reading.who != Who.SELF and not self.has_card:
            return "there is no card. Read it in 'only', after an effect that picks one, or under a card's trigger."
        if read == Read.EVENT_AMOUNT and self.when is not None and not TRIGGERS[self.when].amount:
            return f"{self.when.word} has no amount. Write a number, or read the game, as with card.cost or hero.block."
        if read == Read.EVENT_FROM_CARD and (self.when in _WITHOUT_CAUSE or self._is_enemy_attack()):
            return "this trigger is never put down to a card. Remove it."
        if read == Read.ATTACKING and Bodies.ENEMY not in reach(reading.who, self.context):
            return "only an enemy has an intent. Read target.attacking, of an enemy."
        is_hp_lost = read == Read.THIS_TURN and reading.subject == Counter.HP_LOST
        if phase == Phase.OUTSIDE and (read in _OF_A_FIGHT or reading.who == Who.VIP) and not is_hp_lost:
            return "there is no fight. Read the run, as with hero.hp, hero.gold, hero.deck or run.elites_won."
        if phase == Phase.COMBAT_START and read in (Read.TURN, Read.LAST_TURN):
            return "the first turn has not begun. Remove it, or use turn_start."
        if phase.is_before(Phase.ACTION) and read == Read.THIS_TURN and reading.subject not in _ANY_TIME:
            return "nothing has been played yet in this turn. Read last_turn, or use turn_end."
        return None

    def _is_enemy_attack(self) -> bool:
        return self.when == Trigger.ATTACKED and self.context.target == Bodies.ENEMY

    def _range(self, reading: Reading) -> Range:
        if self._why_zero(reading):
            return 0, 0
        read, pack = reading.read, self.facts.pack
        rules = pack.rules
        if reading.status:
            return self.facts.status(reading.status).stacks
        if read == Read.TURN:
            return 1, rules.turns_per_fight
        if read == Read.REALM:
            return 1, max(len(quest.realms) for quest in pack.quests.values())
        if read == Read.PILE:
            return 0, rules.hand_limit if reading.subject == Zone.HAND else MAX_FIGHT_CARDS
        if read == Read.BODIES:
            return 0, self._most_bodies(reading.who)
        if read in (Read.THIS_TURN, Read.LAST_TURN) and reading.subject in _PLAY_COUNTERS:
            return 0, rules.plays_per_turn
        return {
            Read.STACKS: (-rules.max_stacks * self.is_signed, rules.max_stacks),
            Read.BLOCK: (0, rules.max_block),
            Read.FEAT: (0, self.most_feats.get(reading.subject, MAX_VALUE)),
            Read.DECK: (0, MAX_DECK),
            # A modifier that ends can leave more Constructs than there are slots.
            Read.FREE_SLOTS: (-MAX_VALUE, self.facts.most_slots),
            Read.SAVED: (-MAX_VALUE, MAX_VALUE),
            Read.CARD_TYPE: (0, max(CardType)),
            Read.CARD_COST: (NONE, MAX_VALUE),
            Read.CARD_KEYWORD: (0, 1),
            Read.CARD_TAG: (0, 1),
            Read.ATTACKING: (0, 1),
            Read.EVENT_AMOUNT: (-MAX_VALUE * (self.when is None), MAX_VALUE),
            Read.EVENT_FROM_CARD: (0, 1),
        }.get(read, (0, MAX_VALUE))

    def _most_bodies(self, who: Who) -> int:
        if who == Who.CONSTRUCTS:
            return self.facts.most_slots
        return self.facts.pack.rules.max_enemies if reach(who, self.context) == Bodies.ENEMY else MAX_BODIES

    def _name(self, reading: Reading) -> str:
        if reading in GAME_NAMES.values():
            return next(name for name, known in GAME_NAMES.items() if known == reading)
        if reading.read in CARD_READS:
            return f"card.{reading.status or self.facts.index.card_tags[reading.subject]}"
        members = {known.read: name for name, known in BODY_NAMES.items()}
        return f"{reading.who.word}.{reading.status or members.get(reading.read, reading.phrase)}"

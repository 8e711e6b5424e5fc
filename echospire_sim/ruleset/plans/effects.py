"""Effects with every name resolved and every default filled in. Tables and text both read these."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from echospire_sim.core.limits import NONE
from echospire_sim.core.vocabulary import (
    Aim,
    CardPlace,
    Change,
    Lifetime,
    Period,
    Quantity,
    Selection,
    Trigger,
    Verb,
    Who,
    Zone,
)
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.plans.formulas import Expression
from echospire_sim.ruleset.schema.triggers import TriggerSpec


@dataclass
class EffectPlan:
    # The verb as written, and the core's.
    word: str
    verb: Verb
    amount: Expression = 0
    times: Expression = 1
    condition: Expression = 1
    to: Who = Who.SELF
    # `to` is a Construct that the player names.
    at_construct: bool = False
    tag: str = ""
    attack: bool = False
    hostile: bool = False
    save: int = 0
    subject: int = NONE
    subject_id: str = ""
    subject_name: str = ""
    rarity: int = 0
    selection: Selection = Selection.CHOSEN
    zone: Zone = Zone.HAND
    into: Zone = Zone.HAND
    look: Expression = 0
    only: Expression = 1
    optional: bool = False
    legendary: bool = False
    grant: int = 0
    surcharge: int = 0
    size: Expression = 0
    again: bool = False
    in_modifier: bool = False
    # For a status that is kept on a card.
    on_card: bool = False
    # Whether the status can change no hit and no Block that follows.
    is_harmless: bool = False
    # Whether holding it is bad, and whether it may bring triggers or replace what comes after.
    is_debuff: bool = False
    may_listen: bool = True
    options: list["PlayPlan"] = field(default_factory=list)
    # Added by the compiler, and left out of the text.
    implied: bool = False
    # `it` is looked for in every pile, since none was written.
    anywhere: bool = False
    # Part of a `died` trigger.
    on_death: bool = False
    # Where it was written.
    path: KeyPath = ()

    @property
    def revives(self) -> bool:
        heals = self.verb in (Verb.HEAL, Verb.SET_HP, Verb.MAX_HP) and self.to == Who.SELF
        return self.on_death and (heals or any(row.revives for option in self.options for row in option.rows))

    def formulas(self) -> Iterator[Expression]:
        """Its own, and those of its options."""
        yield from (self.amount, self.times, self.condition, self.look, self.only, self.size)
        for option in self.options:
            for row in option.rows:
                yield from row.formulas()


@dataclass
class PlayPlan:
    id: str
    name: str
    rows: list[EffectPlan]
    requires: Expression = 1
    # What the effects themselves need, such as the gold that they spend.
    needs: Expression = 1
    aim: Aim = Aim.NOTHING
    path: KeyPath = ()


@dataclass
class TriggerPlan:
    when: Trigger
    condition: Expression
    limit: int
    period: Period
    rows: list[EffectPlan]
    spends: str | None
    spec: TriggerSpec
    status: int = NONE
    status_id: str = ""
    status_name: str = ""
    place: CardPlace | None = None
    # Added by the compiler, and left out of the text.
    implied: bool = False


@dataclass
class ModifierPlan:
    quantity: Quantity
    change: Change
    amount: Expression
    path: KeyPath
    condition: Expression = 1
    status: int = NONE
    status_name: str = ""
    spends: str | None = None
    rows: list[EffectPlan] = field(default_factory=list)
    # Whether its answer holds until a status that changes hits does.
    is_steady: bool = True
    # The key that it was written under, if it was written in short.
    short_form: str = ""


@dataclass
class AuraPlan:
    id: str
    name: str
    triggers: list[TriggerPlan]
    modifiers: list[ModifierPlan]
    lifetime: Lifetime
    per_stack: bool = False


@dataclass
class Resolved:
    """What each key path was resolved to, kept for the warnings. A path has a second item for an upgrade."""

    effects: dict[KeyPath, list[list[EffectPlan]]] = field(default_factory=lambda: defaultdict(list))
    formulas: dict[KeyPath, list[Expression]] = field(default_factory=lambda: defaultdict(list))
    plays: dict[KeyPath, list[PlayPlan]] = field(default_factory=lambda: defaultdict(list))
    triggers: dict[KeyPath, TriggerPlan] = field(default_factory=dict)
    modifiers: dict[KeyPath, list[ModifierPlan]] = field(default_factory=lambda: defaultdict(list))
    # By status, the fewest and the most stacks.
    stack_ranges: dict[str, tuple[int, int]] = field(default_factory=dict)
    # The effects that were left out of a list, since a number that they need is 0.
    switched_off: dict[KeyPath, EffectPlan] = field(default_factory=dict)

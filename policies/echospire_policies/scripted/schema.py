"""The YAML of a scripted policy."""

from typing import Annotated

from pydantic import Field

from echospire_policies.learned.records import Level
from echospire_sim.core.vocabulary import Decision
from echospire_sim.ruleset.schema.fields import Formula, Model, Name, Whole, between, word

FORMAT = 1
# Each section: the decision that it is for, and the actions that its rules can take. The first is the default.
SECTIONS = {
    "fight": (Decision.PLAY, ["play", "innate", "ultimate", "passive", "use", "end_turn"]),
    "pick": (Decision.PICK_CARD, ["pick", "done"]),
    "option": (Decision.PICK_OPTION, ["pick"]),
    "route": (Decision.ROUTE, ["travel"]),
    "reward": (Decision.REWARD, ["take", "done"]),
    "shop": (Decision.SHOP, ["take", "sell", "splice", "done"]),
    "sanctuary": (Decision.SANCTUARY, ["take", "done"]),
}
_ACTIONS = dict.fromkeys(name for _, names in SECTIONS.values() for name in names)


class Rule(Model):
    do: Annotated[str, word("action", _ACTIONS)] | None = None
    # In order of preference.
    ids: list[Name] = Field(default=[])
    condition: Formula | None = Field(None, alias="if")
    best: Formula | None = None
    # A branch of the tree, in place of an action.
    then: list["Rule"] = Field(default=[])
    otherwise: list["Rule"] = Field(default=[], alias="else")


class ScriptFile(Model):
    format: Annotated[Whole, between(1, FORMAT)] = FORMAT
    # Who decides when no rule applies. `pass` ends the turn, skips or leaves.
    otherwise: Annotated[str, word("fallback", ["heuristic", "pass", *Level.words()])] = "heuristic"
    fight: list[Rule] = Field(default=[])
    pick: list[Rule] = Field(default=[])
    option: list[Rule] = Field(default=[])
    route: list[Rule] = Field(default=[])
    reward: list[Rule] = Field(default=[])
    shop: list[Rule] = Field(default=[])
    sanctuary: list[Rule] = Field(default=[])

    @property
    def defers(self) -> bool:
        return self.otherwise == "heuristic"

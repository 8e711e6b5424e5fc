"""What each picker of one record offers: only what the content's check would take there."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any

from echospire_sim.admin.forms.schema import FieldSchema, Names
from echospire_sim.api.models.records import Data, RecordKey
from echospire_sim.core.vocabulary import Trigger
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.schema.modifiers import QUANTITIES
from echospire_sim.ruleset.schema.triggers import TRIGGERS
from echospire_sim.ruleset.schema.verbs import VERBS

# A change to one of these fields changes what the pickers beside it offer.
NARROWING = ("when", "of", "transit")
# The kinds whose effects, other than those of a trigger, happen outside fights.
_OUTSIDE = ("relics", "encounters", "events", "services", "minigames", "quests")
_MAY_REPEAT = ("enemies", "stock")


class Choices:
    def __init__(self, key: RecordKey, data: Data, names: Names, fitting: Mapping[str, Sequence[str]]) -> None:
        self.key, self.data, self.names, self.fitting = key, data, names, fitting

    def at(self, path: KeyPath, shape: FieldSchema) -> dict[Any, str] | None:
        """None for a field that is typed."""
        every = shape.choices(self.names)
        return every and {choice: label for choice, label in every.items() if self._fits(path, choice)}

    def held(self, path: KeyPath) -> Any:
        return reduce(getitem, path, self.data)  # type: ignore[arg-type]

    def _fits(self, path: KeyPath, choice: Any) -> bool:
        match path:
            case (*_, "after", int()) if choice == self.key[1]:
                return False
            case (*_, str(field), int(place)):
                others = [item for at, item in enumerate(self.held(path[:-1])) if at != place]
                return choice in self.fitting.get(field, [choice]) and (field in _MAY_REPEAT or choice not in others)
            case (*_, int(), "do"):
                return self._takes_verb(path, choice)
            case (*_, int(), "from" | "into"):
                return self._is_in_fight(path) or bool(choice == "deck")
        return True

    def _takes_verb(self, path: KeyPath, verb: str) -> bool:
        if verb == "fight":
            return self.key[0] == "events" and bool(self.data.get("transit"))
        if verb in ("replay", "intend") and self.key[0] != "enemies":
            return False
        return self._is_in_fight(path) or not VERBS[verb].fight_only

    def _is_in_fight(self, path: KeyPath) -> bool:
        if (field := next((key for key in path if key in ("triggers", "class_triggers", "modifiers")), None)) is None:
            return self.key[0] not in _OUTSIDE or "opening" in path
        rule = self.held(path[: path.index(field) + 2])
        if field == "modifiers":
            return all(spec.in_fight for quantity, spec in QUANTITIES.items() if quantity.word == rule.get("of"))
        when = rule.get("when")
        return when not in Trigger.words() or TRIGGERS[Trigger[when.upper()]].in_fight

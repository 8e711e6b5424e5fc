"""Which runs used a part of a pack, as far as the tables tell, and which others may have."""

from collections.abc import Iterator
from typing import NamedTuple

from echospire_sim.analysis.edits.paired_runs import PairedRuns, Runs, union
from echospire_sim.analysis.edits.references import NODES, SELECTED, ReferenceGraph, is_general_rule
from echospire_sim.authoring.changed_fields import PackPart, leaves
from echospire_sim.ruleset.warnings.effect_lists import is_playable

# The tables name none of these, so a run may have used one wherever it met something that leads to it.
_UNRECORDED = ("statuses", "constructs", "enemies", "events", "maps", "rules")
# Each is read whenever its source is met. Other rules are caps and prices, which a run may never come up against.
_ALWAYS_READ = "starting_gold branch_percent reward_cards loot stability_points shop_cards shop_relics shop_consumables"
_WHEN_PLAYED = ("effects", "triggers", "modifiers")


class Exposure(NamedTuple):
    """`used` is certain. `near` holds it, and every other run on which the part could have had an effect."""

    used: Runs
    near: Runs


class Exposures:
    """For one side's pack."""

    def __init__(self, references: ReferenceGraph, seen: PairedRuns) -> None:
        self._references, self._pack, self._seen = references, references.pack, seen
        self._known: dict[PackPart, Exposure] = {}

    def of(self, part: PackPart) -> Exposure:
        sources = self._references.leading_to(part, _UNRECORDED)
        return Exposure(self._own(part).used, union(self._own(source).near for source in sources))

    def _own(self, part: PackPart) -> Exposure:
        if part not in self._known:
            used, near = self._recorded(part)
            self._known[part] = Exposure(used, used | near)
        return self._known[part]

    def _recorded(self, part: PackPart) -> tuple[Runs, Runs]:
        saw, key = self._seen.saw, part.id
        match part.kind:
            case "cards":
                return self._card(part), saw("cards", "held", key) | saw("offers", "card offered", key)
            # An effect can give one of these two without an offer.
            case "relics":
                return saw("offers", "relic taken", key) | self._from("unlocks", part), self._selected(part)
            case "consumables":
                used = saw("offers", "consumable taken", key) & saw("combats", "used", "consumable")
                return used, self._selected(part)
            case "enemies":
                return self._from("encounters", part), 0
            case "encounters":
                fought = saw("combats", "encounter", key)
                return saw("combats", "vip_lost", key) if part.field == "penalty" else fought, fought
            case "events":
                return self._event(part), 0
            case "services":
                offered = saw("offers", "option offered", key)
                return saw("offers", "option taken", key) if part.field == "effects" else offered, offered
            case "minigames":
                event = {"success": "taken", "failure": "left"}.get(part.field, "offered")
                return saw("offers", f"minigame {event}", key), saw("offers", "minigame offered", key)
            case "realms":
                return 0 if part.field == "environments" else saw("combats", "realm", key), self._from("quests", part)
            case "environments":
                realms = self._references.sources(part)
                return 0, self._selected(part) & union(self._own(realm).near for realm in realms)
            case "maps":
                return self._map(part), 0
            case "rules":
                return self._rule(part)
            case kind if kind == NODES:
                return saw("offers", "node", key), self._from("quests", part) if key == "transit" else 0
            case kind if kind in SELECTED:
                return self._selected(part) & self._how_far(part), self._selected(part) & self._leg_reached(part)
        return 0, 0

    def _selected(self, part: PackPart) -> Runs:
        return self._seen.having(self._references.needs(part))

    def _from(self, kind: str, part: PackPart) -> Runs:
        """The runs that used something of this kind which names the part."""
        return union(self._own(source).used for source in self._references.sources(part) if source.kind == kind)

    def _card(self, part: PackPart) -> Runs:
        if part.field == "upgrade":
            return 0
        must_be_played = part.field in _WHEN_PLAYED and is_playable(self._pack.cards[part.id], version=0)
        return self._seen.saw("cards", "played" if must_be_played else "held", part.id)

    def _event(self, part: PackPart) -> Runs:
        """Only its options are recorded."""
        options = dict(self._options(part))
        inside = [path for path in options if part.path[: len(path)] == path]
        if not inside:
            offered = union(self._seen.saw("offers", "option offered", option) for option in options.values())
            return offered | self._from("maps", part)
        path = max(inside, key=len)
        event = "taken" if part.path[len(path) :][:1] == ("effects",) else "offered"
        return self._seen.saw("offers", f"option {event}", options[path])

    def _options(self, part: PackPart) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each option's path, and its id in the tables, which starts with those of the options that it lies in."""
        named = {
            at.path[:-1]: key for at, key in leaves(part.entry, self._references.data(part)) if at.path[-1] == "id"
        }
        for path in named:
            yield path, ".".join([part.id, *(named[path[:end]] for end in range(len(path) + 1) if path[:end] in named)])

    def _map(self, part: PackPart) -> Runs:
        """A layer is dealt when the one before it has been cleared. Its relic and stock are offers of their own."""
        if part.path[2:3] in (("relic",), ("stock",)):
            return 0
        runs = 0
        for leg in self._references.sources(part):
            earlier = self._pack.quests[leg.id].realms[: leg.position("realms")]
            cleared = sum(len(self._pack.maps[one.map].layers) for one in earlier) + (part.position("layers") or 0)
            runs |= self._own(leg).used & self._seen.at_least("nodes_cleared", cleared)
        return runs

    def _rule(self, part: PackPart) -> tuple[Runs, Runs]:
        everywhere = self._seen.all if is_general_rule(part) else 0
        return (everywhere | self._from(NODES, part) if part.id in _ALWAYS_READ.split() else 0), everywhere

    def _leg_reached(self, part: PackPart) -> Runs:
        leg = part.position("realms") if part.kind == "quests" else None
        return self._seen.at_least("realms_completed", leg or 0)

    def _how_far(self, part: PackPart) -> Runs:
        """Of the runs that were played with a class, a faction or a quest, those that came to this part of it."""
        if part.kind == "classes" and part.field in ("innate", "ultimate"):
            return self._seen.saw("combats", "used", part.field)
        if (part.kind, part.field) == ("factions", "deck"):
            starters = (key for key, unlock in self._pack.unlocks.items() if unlock.deck)
            return ~union(self._seen.labelled("unlocks", key) for key in starters)
        if part.kind == "quests" and part.path[2:3] in (("missed",), ("bosses",)):
            return 0
        return self._leg_reached(part)

"""Setting up a run: the quest, the hero, the difficulty and the seed."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from echospire_sim.client.lookup import ContentLookup
from echospire_sim.client.scene import Choice, Scene, numbered
from echospire_sim.client.scenes.descriptions import entry_page
from echospire_sim.client.scenes.menus import MenuRow, lined_up
from echospire_sim.client.storage.run import RunPlan
from echospire_sim.client.text import FAINT, STRONG, Text, joined, text
from echospire_sim.client.widgets.input_dialog import InputField
from echospire_sim.client.widgets.scene_screen import SceneScreen
from echospire_sim.errors import InputError, checked_count
from echospire_sim.game.seeds import parse_seed, seed_code
from echospire_sim.game.setup import MAX_TIER, refusal

# Each field of a plan that is an id: its label, its key and its kind.
_LISTS = {
    "quest": ("Quest", "q", "quests"),
    "class_id": ("Class", "c", "classes"),
    "faction": ("Faction", "f", "factions"),
    "difficulty": ("Difficulty", "d", "difficulties"),
    "deck": ("Deck", "k", "unlocks"),
}
_STANDARD_DECK = "The usual"


class SetupLimits(NamedTuple):
    quests: Sequence[str]
    # The unlocks that are to be had.
    unlocks: Sequence[str]
    # A hero's class and faction.
    pair: tuple[str, str] | None = None
    highest_tier: int = MAX_TIER
    seed_note: str = ""
    # Orders come with their seed, and with `highest_tier` as their only tier.
    is_ordered: bool = False


async def pick_entry(
    screen: SceneScreen, lookup: ContentLookup, label: str, kind: str, refusals: dict[str, str], held: Any = None
) -> Any:
    """One of the ids in `refusals` whose refusal is empty, or None."""
    choices = [
        Choice(_entry_label(lookup, kind, key), key, "", entry_page(lookup, kind, key), refused)
        for key, refused in refusals.items()
    ]
    cursor = list(refusals).index(held) if held in refusals else None
    return await screen.ask(Scene(text(label), numbered(choices), cursor=cursor, details_beside=True))


def typed_seed(written: str) -> str | None:
    return seed_code(parse_seed(written)) if written.strip() else None


def _entry_label(lookup: ContentLookup, kind: str, key: str) -> Text:
    quest = lookup.pack.quests[key] if kind == "quests" else None
    mode = "" if not quest or quest.is_quick_play else "orders" if quest.is_template else quest.mode
    return joined([lookup.name(key, kind) or _STANDARD_DECK, (mode, FAINT)], " ")


class RunSetup:
    def __init__(
        self, screen: SceneScreen, lookup: ContentLookup, limits: SetupLimits, preset: RunPlan | None, seed: str | None
    ) -> None:
        self._screen, self._lookup, self._limits = screen, lookup, limits
        rules = lookup.pack.rules
        defaults = RunPlan(quest=rules.default_quest, class_id="", faction="", difficulty=rules.default_difficulty)
        self._plan = (preset or defaults).model_copy(update={"seed": None if limits.is_ordered else seed})
        self._settle()

    async def plan(self) -> RunPlan | None:
        screen = self._screen
        while field := await screen.ask(Scene(text("New run"), self._rows(), details_beside=True)):
            if field == "start":
                return self._plan
            if field == "seed":
                box = InputField("A number or a SPIRE- code. Empty is random.", self._plan.seed or "")
                await screen.ask_text("Seed", self._take_seed, box)
            elif field == "tier":
                box = InputField(f"From 1 to {self._limits.highest_tier}", str(self._plan.tier))
                await screen.ask_text("Tier", self._take_tier, box)
            else:
                label, _, kind = _LISTS[field]
                key = await pick_entry(
                    screen, self._lookup, label, kind, self._options(field), getattr(self._plan, field)
                )
                if key is not None:
                    self._change(**{field: key or None})
        return None

    def _options(self, field: str) -> dict[str, str]:
        """Each id, with why it does not go with the fields above it, if it does not."""
        content, plan, limits = self._lookup.content, self._plan, self._limits
        pack = content.pack
        if field == "quest":
            return dict.fromkeys((key for key in limits.quests if content.pairs(key)), "")
        if limits.pair and field in ("class_id", "faction"):
            return {limits.pair[field == "faction"]: ""}
        if field == "class_id":
            able = {hero for hero, _ in content.pairs(plan.quest)}
            return {key: "" if key in able else "This quest's faction bans that class." for key in pack.classes}
        if field == "faction":
            return {key: refusal(content, plan.class_id, key, plan.quest) or "" for key in pack.factions}
        if field == "difficulty":
            return dict.fromkeys(sorted(pack.difficulties, key=lambda key: pack.difficulties[key].hp_percent), "")
        decks = [key for key, unlock in pack.unlocks.items() if unlock.deck and unlock.faction in (None, plan.faction)]
        return dict.fromkeys(["", *(key for key in decks if key in limits.unlocks)], "")

    def _change(self, **fields: Any) -> None:
        self._plan = self._plan.model_copy(update=fields)
        self._settle()

    def _settle(self) -> None:
        """A field that no longer goes with those above it takes its first choice that does."""
        for field in _LISTS:
            allowed = [key or None for key, refused in self._options(field).items() if not refused]
            if not allowed:
                raise InputError("This content has no such quest that a hero can go on.")
            if getattr(self._plan, field) not in allowed:
                self._plan = self._plan.model_copy(update={field: allowed[0]})
        highest = self._limits.highest_tier if self._lookup.pack.quests[self._plan.quest].has_tiers else 1
        self._plan = self._plan.model_copy(update={"tier": min(self._plan.tier, highest)})

    def _rows(self) -> list[Choice]:
        lookup, plan = self._lookup, self._plan
        rows = [MenuRow((("Start", STRONG), ""), "start", entry_page(lookup, "quests", plan.quest))]
        for field, (label, key, kind) in _LISTS.items():
            held, is_fixed = getattr(plan, field), len(self._options(field)) == 1
            if held or not is_fixed:
                cells = (label, FAINT), lookup.name(held, kind) or _STANDARD_DECK
                detail = entry_page(lookup, kind, held)
                rows.append(MenuRow(cells, None, detail) if is_fixed else MenuRow(cells, field, detail, key))
        tier = ("Tier", FAINT), str(plan.tier)
        if self._limits.is_ordered:
            return lined_up([*rows, MenuRow(tier, None, text("The orders fix the tier and the seed."))])
        if lookup.pack.quests[plan.quest].has_tiers:
            rows.append(MenuRow(tier, "tier", text("A higher tier is harder, and pays more."), "t"))
        about_seed = text("The same seed, set-up and actions give the same run. ", self._limits.seed_note)
        return lined_up([*rows, MenuRow((("Seed", FAINT), plan.seed or "Random"), "seed", about_seed, "s")])

    async def _take_seed(self, written: str) -> None:
        self._change(seed=typed_seed(written))

    async def _take_tier(self, written: str) -> None:
        number = int(written) if written.strip().isdecimal() and len(written) < 10 else written
        self._change(tier=checked_count(number, "tier", self._limits.highest_tier))

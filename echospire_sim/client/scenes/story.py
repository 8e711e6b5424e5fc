"""The pages between decisions: story, the end of a fight or of a mini-game, and the end of the run."""

from datetime import timedelta
from typing import Any

from echospire_sim.api.models.runs import Event
from echospire_sim.client.scenes.career import level_news
from echospire_sim.client.scenes.log import event_lines, notable
from echospire_sim.client.storage.run import ClientRun, run_title
from echospire_sim.client.text import BAD, FAINT, GOLD, GOOD, STRONG, Part, Text, columns, joined, paragraphs, text

_OUTCOMES = {
    "win": ("Victory", f"bold {GOOD}"),
    "death": ("Defeat", f"bold {BAD}"),
    "stall": ("Stalled: the fight reached the cap on turns", f"bold {GOLD}"),
    "loop": ("Stopped: effects went round in a loop", f"bold {GOLD}"),
    "overflow": ("Stopped: the run outgrew the engine's limits", f"bold {GOLD}"),
}
# Each of these begins a part of its own.
_ARRIVALS = ("realm", "node", "story", "fight", "minigame", "run_end")
_LAST_BLOWS = 8


def interlude(run: ClientRun) -> Text:
    """What the last action led to that deserves a pause, if anything does."""
    fresh = len(notable(run.now.events))
    parts: list[list[tuple[Event, str]]] = []
    for event, line in event_lines(run)[-fresh:] if fresh else ():
        if not parts or event["kind"] in _ARRIVALS:
            parts.append([])
        parts[-1].append((event, line.words))
    opening = _opening(run) if fresh and run.now.step == 0 else None
    return paragraphs(opening, *(_page(run, part, is_last=part is parts[-1]) for part in parts))


def _opening(run: ClientRun) -> Text | None:
    quest = run.lookup.pack.quests[run.plan.quest]
    goals = [f"Objective: {name}. {words}" for name, words, _ in objectives(run)]
    return joined([(quest.name, STRONG), quest.story, *((goal, GOLD) for goal in goals)])


def objectives(run: ClientRun) -> list[tuple[str, str, bool]]:
    """Each one's name and text, and whether it is met."""
    return [
        (run.lookup.name(key), run.lookup.rules_text("quests", run.plan.quest, "objectives", place), is_met)
        for place, (key, is_met) in enumerate(run.now.view.objectives.items())
    ]


def _page(run: ClientRun, part: list[tuple[Event, str]], is_last: bool) -> Text | None:
    pack, first, lines = run.lookup.pack, part[0][0], [line for _, line in part]
    for place, (event, _) in enumerate(part):
        if event["kind"] in ("fight_end", "minigame_end"):
            blows = [(line, FAINT) for line in lines[:place][-_LAST_BLOWS:]]
            return joined([_verdict(run, event), *blows, *lines[place:]])
    if first["kind"] == "realm":
        return _realm(run, first, [event["environment"] for event, _ in part if "environment" in event])
    if first["kind"] == "node":
        layers = [layer for leg in pack.quests[run.plan.quest].realms for layer in pack.maps[leg.map].layers]
        layer = layers[first["depth"] - 1]
        words = [(layer.name or "", STRONG), layer.story, (layer.lesson or "", GOLD)]
        return joined(words) if layer.story or layer.lesson else None
    # An event that waits for a choice tells its story above its options.
    if first["kind"] == "story" and not (is_last and run.now.view.decision in ("pick_option", "pick_card")):
        entry = pack.events[first["event"]]
        return joined([(entry.name, STRONG), entry.story or entry.flavor, *((line, GOLD) for line in lines[1:])])
    return None


def _verdict(run: ClientRun, event: Event) -> Part:
    if event["kind"] == "minigame_end":
        name = run.lookup.name(event["minigame"], "minigames")
        return (f"{name}: won", f"bold {GOOD}") if event["won"] else (f"{name}: lost", f"bold {BAD}")
    return _OUTCOMES.get(event["outcome"], (event["outcome"].replace("_", " ").capitalize(), f"bold {BAD}"))


def _realm(run: ClientRun, event: Event, environments: list[str]) -> Text | None:
    lookup = run.lookup
    if not (realm := lookup.pack.realms.get(event["title"] or "")):
        return None
    rules = [
        text((lookup.name(key, "environments"), GOLD), ": ", lookup.rules_text("environments", key))
        for key in environments
    ]
    return joined([(f"Realm {event['realm']}: {realm.name}", STRONG), realm.story or realm.flavor, *rules])


def end_picture(run: ClientRun, summary: dict[str, Any], sync_status: str) -> Text:
    lookup, outcome = run.lookup, summary["outcome"]
    title = joined([_OUTCOMES.get(outcome, (outcome.title(), STRONG)), run_title(lookup, run.plan)], "  ")
    ending = lookup.pack.quests[run.plan.quest].ending if outcome == "win" else None
    lists = {
        "Relics": [lookup.name(key, "relics") for key in summary["relics"]],
        "Objectives": [f"{name} ({'met' if is_met else 'missed'})" for name, _, is_met in objectives(run)],
        "Unlocked": [lookup.name(key, "unlocks") for key in summary["unlocked"]],
    }
    listed = [text((f"{label}: ", FAINT), ", ".join(names)) for label, names in lists.items() if names]
    figures = joined([*_figures(run, summary), *listed, level_news(lookup, summary)])
    return paragraphs(joined([title, ending]), figures, (sync_status, GOLD))


def _figures(run: ClientRun, summary: dict[str, Any]) -> list[Text]:
    rows = [
        ("Seed", "{seed_code}", "Difficulty", "{difficulty}"),
        ("Realms", "{realms_completed}", "Nodes cleared", "{nodes_cleared}"),
        ("Turns", "{total_turns}", "Time", "{time}"),
        ("Damage dealt", "{damage_dealt}", "Damage taken", "{damage_taken}"),
        ("Cards played", "{cards_played}", "Cards exhausted", "{cards_exhausted}"),
        ("Mini-games won", "{minigames_won} of {minigames_played}", "Earned", "{xp} XP, {currency} currency"),
    ]
    values = summary | {
        "time": timedelta(seconds=round(summary["seconds"])),
        "difficulty": run.lookup.name(summary["difficulty"], "difficulties"),
    }
    return columns([[(a, FAINT), b.format_map(values), (c, FAINT), d.format_map(values)] for a, b, c, d in rows])

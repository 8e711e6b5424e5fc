"""What has happened, in the words of the transcript."""

from echospire_sim.api.models.runs import Event
from echospire_sim.client.storage.run import ClientRun
from echospire_sim.client.text import FAINT, Text, joined, text
from echospire_sim.game.events import TranscriptLine, transcript_lines

# The scene itself shows these.
_IN_THE_SCENE = ("draw", "intent", "offer")


def recent_lines(run: ClientRun) -> list[Text]:
    """Since the last node began, with the last action's lines bright."""
    pairs, fresh = event_lines(run), len(notable(run.now.events))
    return [
        text((line._replace(indent=max(0, line.indent - 2)).text, FAINT if place < len(pairs) - fresh else ""))
        for place, (_, line) in enumerate(pairs)
    ]


def event_lines(run: ClientRun) -> list[tuple[Event, TranscriptLine]]:
    """Each notable event with its line, from the node at which the last action was taken."""
    history, before = run.history, len(run.history) - len(run.now.events)
    start = next((place for place in reversed(range(before)) if history[place]["kind"] == "node"), 0)
    events = notable(history[start:])
    return [*zip(events, _lines(run, events), strict=True)]


def notable(events: list[Event]) -> list[Event]:
    return [event for event in events if event["kind"] not in _IN_THE_SCENE]


def whole_log(run: ClientRun) -> Text:
    return joined([line.text for line in _lines(run, run.history)])


def _lines(run: ClientRun, events: list[Event]) -> list[TranscriptLine]:
    return transcript_lines(map(_as_on_screen, events), run.lookup.content.names)


def _as_on_screen(event: Event) -> Event:
    """The screen numbers bodies from 1, as their keys do."""
    changed = {"pile": event["pile"].replace("_", " ")} if "pile" in event else {}
    for field in ("body", "target"):
        side, _, place = event.get(field, "").partition(":")
        if place:
            changed[field] = f"{side}:{int(place) + 1}"
    return event | changed

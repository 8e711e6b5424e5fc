"""A mini-game's board. The same slots serve an order, a pattern and a set."""

from textual.geometry import Size

from echospire_sim.api.models.view import SeenBoard
from echospire_sim.client.scene import DIGITS, Choice, Scene, pressing
from echospire_sim.client.scenes.menus import only
from echospire_sim.client.storage.run import ClientRun
from echospire_sim.client.text import BAD, COOL, FAINT, GOLD, GOOD, KEY, STRONG, Text, fitted, joined, text
from echospire_sim.formatting import counted
from echospire_sim.ruleset.schema.quests import Minigame

_LOOKS = {"open": ("", "$foreground"), "confirmed": ("✓", GOOD), "locked": ("✗", BAD)}


def minigame_scene(run: ClientRun) -> Scene:
    lookup, board = run.lookup, run.now.view.minigame
    assert board
    entry = lookup.pack.minigames[board.id]
    stakes = lookup.rules_text("minigames", board.id)
    choices = []
    for place, (slot, state) in enumerate(board.slots.items()):
        action, name = only(run.now.actions, "tap", place), lookup.name(slot)
        note = "wrong for this step" if slot in board.ruled_out else state * (state != "open")
        label = joined([name, (note, FAINT)], "  ")
        refusal = "" if action else f"{name} is {state}."
        choices.append(Choice(label, action, DIGITS[place], lookup.explained("At stake", stakes), refusal))

    def picture(room: Size) -> Text:
        words = [(entry.name, STRONG), entry.story, (entry.hint or "", COOL), (stakes, FAINT)]
        return joined([*words, _slots(run, board, room.width), _progress(run, entry, board)])

    prompt = text((f"{counted(board.turns_left, 'turn')} left", f"bold {GOLD}"), " · only a wrong tap costs one")
    return Scene(prompt, choices, picture, commands=())


def _slots(run: ClientRun, board: SeenBoard, width: int) -> Text:
    boxes, all_fit = [], sum(text(run.lookup.name(slot)).cell_length + 5 for slot in board.slots) <= width
    for key, (slot, state) in zip(DIGITS, board.slots.items(), strict=False):
        mark, colour = _LOOKS[state]
        face = text((mark, colour) if mark else (key, KEY), " ", (run.lookup.name(slot), colour))
        inner = face.cell_length if all_fit else min(face.cell_length, width // len(board.slots) - 3)
        rows: list[str | Text] = [f"╭{'─' * inner}╮", text("│", fitted(face, inner), "│"), f"╰{'─' * inner}╯"]
        boxes.append([pressing(key, (row, colour)) for row in rows])
    return joined(joined(row, " ") for row in zip(*boxes, strict=True))


def _progress(run: ClientRun, entry: Minigame, board: SeenBoard) -> Text:
    if entry.riddle == "set":
        found = [*board.slots.values()].count("confirmed") - len(entry.given)
        return text(f"Found {found} of {entry.needed}.")
    steps = [*map(run.lookup.name, board.found), *"?" * (len(board.slots) - len(board.found))]
    styles = [GOOD] * board.position + ["bold reverse"] + [FAINT] * len(steps)
    rule = f"Rule: {run.lookup.name(board.pattern)}.  " * bool(board.pattern)
    return text(rule, "Order: ", joined(zip(steps, styles, strict=False), " → "))

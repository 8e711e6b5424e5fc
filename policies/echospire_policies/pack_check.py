"""What `content check` says of a pack's own weights."""

from typing import Any

from echospire_policies.learned.weights import read_players
from echospire_sim.errors import suggest
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.warnings.pack import ContentWarning


def training_records(content: Content) -> dict[str, dict[str, Any]]:
    """What each class's weights were trained on. An `InputError` names every file that is damaged."""
    records = {class_id: weights.trained_on for class_id, weights in read_players(content.own_players).items()}
    return {
        class_id: {
            "runs": record.runs,
            "content": record.content,
            "edited": sorted({edit.id for edit in record.edits(content)}),
        }
        for class_id, record in records.items()
    }


def player_warnings(content: Content) -> list[ContentWarning]:
    """A misspelt name would leave its class to play with other weights."""
    own, classes = content.own_players, content.pack.classes
    if not (lacking := [class_id for class_id in classes if class_id not in own]):
        return []
    return [
        ContentWarning((), f"is named for no class of this pack. {suggest(name, lacking)}", file.source, 0)
        for name, file in own.items()
        if name not in classes
    ]

"""Turns a request into the same one with adapted players.

First the players adapt to the request's own content. Then, if it has variants, every variant's players start from
those weights and train alike, several times over, so that a comparison can measure the noise of learning.
"""

import time
from collections.abc import Iterable, Mapping
from dataclasses import replace

from echospire_policies.learned.loading import class_file
from echospire_policies.learned.training_record import EditedEntries, TrainingRecord
from echospire_policies.learned.weights import read_weights
from echospire_sim.core.rng import mix
from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.players import PlayerFile
from echospire_sim.runner.request import RunRequest
from echospire_sim.runner.selection import cell_spec
from echospire_sim.studies.adapt.lessons import learn
from echospire_sim.studies.adapt.reach import edits_met, specs_meeting
from echospire_sim.studies.adapt.training import Lesson, class_specs
from echospire_sim.telemetry.manifest import Adapted

# With eight or fewer, the noise of learning is so roughly known that some intervals are over ±2 points wide.
TRAININGS = 10
# Of variants times classes. Each stores the weights of all its trainings.
MOST_TRAINED_TOGETHER = 250


def adapted(request: RunRequest) -> RunRequest:
    return after_edits(before_edits(request)) if request.adapts else request


def will_adapt(request: RunRequest) -> bool:
    """Whether any player has something to learn. It refuses all that adapting would."""
    own = (_own_lessons(variant.content, request.learned_classes(name)) for name, variant in request.played.items())
    return request.adapts and bool(edited_classes(request) or any(own))


def adapted_for(request: RunRequest, classes: Iterable[str]) -> RunRequest:
    """For a command that has no cells."""
    if not (request.adapts and any(policy.is_learned for policy in request.policies.values())):
        return request
    began, lessons = time.perf_counter(), _own_lessons(request.content, classes)
    files = learn(request, lessons)
    content = _with_weights(request.content, {lesson.class_id: files[lesson.key] for lesson in lessons})
    return replace(request, content=content, adapts=False, adapted=_counted(request, lessons, files, began))


def before_edits(request: RunRequest) -> RunRequest:
    """The players of the day of the patch: they know the request's content, and not its variants' edits."""
    base, edited = request.content, edited_classes(request)
    played = {name: request.learned_classes(name) for name in request.played}
    # A variant's other classes are those that only it has, or for which it brings weights of its own.
    apart = {
        name: [hero for hero in played[name] if hero not in edited and not _shares(base, variant.content, hero)]
        for name, variant in request.played.items()
    }
    shared = sorted({hero for name in played for hero in played[name] if hero not in apart[name]})
    began, common = time.perf_counter(), _own_lessons(base, shared)
    own = {name: _own_lessons(request.played[name].content, heroes) for name, heroes in apart.items()}
    lessons = [*common, *(lesson for some in own.values() for lesson in some)]
    files = learn(request, lessons)
    base = _with_weights(base, {lesson.class_id: files[lesson.key] for lesson in common})
    variants = {}
    for name, variant in request.variants.items():
        weights = {hero: class_file(base, hero) for hero in played[name] if hero not in apart[name]}
        weights |= {lesson.class_id: files[lesson.key] for lesson in own[name]}
        variants[name] = variant._replace(content=_with_weights(variant.content, weights))
    spent = _counted(request, lessons, files, began)
    return replace(request, content=base, variants=variants, adapts=False, adapted=spent)


def after_edits(request: RunRequest) -> RunRequest:
    """Follows `before_edits`. The variant that gains for longest sets the runs of every training of that class."""
    began, base, edited = time.perf_counter(), request.content, edited_classes(request)
    first = {
        (name, hero): Lesson(variant.content, hero, class_file(base, hero), edited[hero], mix(request.seed, 0))
        for name, variant in request.variants.items()
        for hero in request.learned_classes(name)
        if hero in edited
    }
    if not first:
        return request
    leading = [lesson for lesson in first.values() if lesson.content.hash != base.hash]
    files = learn(request, leading)
    taken = {lesson.key: lesson.runs_in(files[lesson.key]) for lesson in leading}
    runs = {hero: max((taken[one.key] for one in leading if one.class_id == hero), default=0) for hero in edited}
    lessons = {
        (name, hero, number): lesson
        if (number, taken.get(lesson.key)) == (0, runs[hero])
        else replace(lesson, seed=mix(request.seed, number), runs=runs[hero])
        for (name, hero), lesson in first.items()
        for number in range(TRAININGS)
    }
    files |= learn(request, [lesson for lesson in lessons.values() if lesson.key not in files])
    variants = {}
    for name, variant in request.variants.items():
        heroes = [hero for hero in edited if (name, hero) in first]
        content, *others = (
            _with_weights(variant.content, {hero: files[lessons[name, hero, number].key] for hero in heroes})
            for number in range(TRAININGS)
        )
        variants[name] = variant._replace(content=content, trainings=tuple(others))
    return replace(request, variants=variants, adapted=_counted(request, [*leading, *lessons.values()], files, began))


def edited_classes(request: RunRequest) -> dict[str, EditedEntries]:
    """For each class that the request's content has too: the variants' edits that its selected cells can meet."""
    base, found = request.content, dict[str, EditedEntries]()
    for name, variant in request.variants.items():
        heroes = [hero for hero in request.learned_classes(name) if hero in base.pack.classes]
        edits = TrainingRecord.of(base, 0).edits(variant.content) if heroes else {}
        for hero in heroes:
            specs = [cell_spec(cell) for cell in request.cells if (cell.variant, cell.class_id) == (name, hero)]
            for edit, is_design in edits.items():
                if any(specs_meeting(side, [edit], specs) for side in (base, variant.content)):
                    of_class = found.setdefault(hero, {})
                    of_class[edit] = is_design or of_class.get(edit, False)
    if len(found) * len(request.variants) > MOST_TRAINED_TOGETHER:
        raise InputError(
            f"the players of {len(found)} classes would adapt to each of {len(request.variants)} variants, and the "
            f"limit is {MOST_TRAINED_TOGETHER} in all. Select fewer, or add {request.option('no_adapt')}."
        )
    return found


def _shares(base: Content, variant: Content, hero: str) -> bool:
    return hero in base.pack.classes and class_file(base, hero).hash == class_file(variant, hero).hash


def _own_lessons(content: Content, classes: Iterable[str]) -> list[Lesson]:
    """For the classes that can meet something that their weights have not."""
    lessons = []
    for hero in classes:
        weights = read_weights(*(start := class_file(content, hero)))
        if edits := weights.trained_on.edits(content):
            lessons.append(Lesson(content, hero, start, edits_met(content, edits, class_specs(content)[hero], weights)))
    return [lesson for lesson in lessons if lesson.edits]


def _with_weights(content: Content, files: Mapping[str, PlayerFile]) -> Content:
    changed = {hero: file for hero, file in files.items() if file.hash != class_file(content, hero).hash}
    return content.with_players(content.own_players | changed) if changed else content


def _counted(
    request: RunRequest, lessons: list[Lesson], files: Mapping[str, PlayerFile], began: float
) -> Adapted | None:
    """With what the request had taken already."""
    if not lessons:
        return request.adapted
    earlier = request.adapted or Adapted(runs=0, seconds=0, classes=[])
    return Adapted(
        runs=earlier.runs + sum({lesson.key: lesson.runs_in(files[lesson.key]) for lesson in lessons}.values()),
        seconds=earlier.seconds + time.perf_counter() - began,
        classes=sorted({*earlier.classes, *(lesson.class_id for lesson in lessons)}),
    )

"""What a record would be in the game, with edits that need not have been saved. Nothing here changes the draft."""

from echospire_sim.api.errors import existing
from echospire_sim.api.models import previews as models
from echospire_sim.api.models.common import FieldFault
from echospire_sim.api.models.records import RULES, Data, RecordKey, put_record, record_in
from echospire_sim.errors import KeyPath, dotted
from echospire_sim.game import samples
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.ruleset.schema.quests import MapLayer
from echospire_sim.service.content.snapshots import Snapshots

# The tiers that a curve is drawn at.
_TIERS = (1, 2, 3, 5, 10, 15, 20)


def _with_record(draft: Content, key: RecordKey, data: Data) -> Content:
    snapshot = draft.shared_snapshot()
    if record_in(snapshot, key) == data:
        return draft
    put_record(snapshot, key, data)
    return Content(Source.of(snapshot, "draft", draft.pack))


def preview(snapshots: Snapshots, key: RecordKey, asked: models.Sampling) -> models.Preview:
    content = draft = snapshots.get("draft")
    if isinstance(asked, models.UnsavedPreview):
        content = snapshots.recent(_with_record(draft, key, asked.data))
    kind, member = key
    own, pack = f"{member}.", content.pack
    existing(({RULES: pack.rules} if kind == RULES else getattr(pack, kind)).get(member), "record")
    options = {name.removeprefix(own): name for name in content.option_texts if name.startswith(own)}
    parts: dict[str, KeyPath | str] = {"": key, **options} if kind == "events" else {}
    map_id = {"maps": member, RULES: pack.quests[pack.rules.default_quest].realms[0].map}.get(kind)
    defaults = content.index.defaults
    return models.Preview(
        text={dotted(path[2:]): text for path, text in content.texts.items() if path[:2] == key and text},
        options={name: content.option_texts[option] for name, option in options.items()},
        before_choice={name: content.short_texts[part] for name, part in parts.items() if part in content.short_texts},
        defaults=[models.Default(path=path[2:], value=value) for path, value in defaults.items() if path[:2] == key],
        warnings=_warnings(draft, content, key),
        enemy=_enemy(content, member, asked) if kind == "enemies" else None,
        map=_map(content, map_id, asked.seed) if map_id else None,
    )


def _warnings(draft: Content, content: Content, key: RecordKey) -> list[FieldFault]:
    own, known = (RULES,) if key[0] == RULES else key, {(each.path, each.message) for each in draft.warnings}
    return [
        FieldFault(path=[*each.path], message=each.message)
        for each in content.warnings
        if each.path[: len(own)] == own or (each.path, each.message) not in known
    ]


def _enemy(content: Content, enemy: str, asked: models.Sampling) -> models.EnemySample:
    rules = content.pack.rules
    quest_id = content.find("quests", asked.quest or rules.default_quest, "quest")
    difficulty = content.find("difficulties", asked.difficulty or rules.default_difficulty, "difficulty")
    quest = content.pack.quests[quest_id]
    tier = asked.tier if quest.has_tiers else 1
    stages = [samples.FightSetting(quest_id, difficulty, realm, tier) for realm in range(1, len(quest.realms) + 1)]
    if quest.has_tiers:
        along = [stage._replace(tier=other) for stage in stages for other in sorted({*_TIERS, tier})]
    else:
        along = [stage._replace(difficulty=other) for stage in stages for other in content.pack.difficulties]
    strengths = {stage: samples.enemy_scaling(content, enemy, stage) for stage in along}
    timelines = (
        samples.timeline(content, enemy, strengths[stage], asked.seed, asked.hp_left_percent) for stage in stages
    )
    return models.EnemySample(
        quest=quest_id,
        difficulty=difficulty,
        curve=[models.Scaled.model_validate(stage._asdict() | found._asdict()) for stage, found in strengths.items()],
        timelines=[[*map(models.Turn.model_validate, turns)] for turns in timelines],
    )


def _map(content: Content, map_id: str, seed: int) -> list[list[models.MapNode]]:
    def node(dealt: Data, layer: MapLayer) -> models.MapNode:
        # The player's view keeps events and mini-games hidden until the hero arrives.
        named = {"encounters": dealt["encounter"], "events": layer.event, "minigames": layer.minigame}
        name = next((getattr(content.pack, kind)[key].name for kind, key in named.items() if key), None)
        is_fixed = bool(layer.encounter or layer.event or layer.minigame)
        return models.MapNode(kind=dealt["kind"], name=name, is_fixed=is_fixed, links=dealt["links"])

    layers = zip(samples.sample_map(content, map_id, seed), content.pack.maps[map_id].layers, strict=True)
    return [[node(dealt, layer) for dealt in nodes] for nodes, layer in layers]

"""A sound save loads. An edited one is refused with an `InputError`, or else plays on with every index checked."""

import json
import random
from contextlib import suppress
from functools import cache, partial

import numpy as np

from echospire_policies.registry import find_policy
from echospire_sim import Game, InputError, load_content
from echospire_sim.game.saves.named_state import fields
from kits.fights import frozen_pack
from kits.random_content import SCRIPT, new_run
from kits.saves import ask_everything, check, decisions, designer_for, signed

ODDITIES = [None, True, -1, 0, 1, 300, 2**31, 2**64, 10**400, 1.5, float("nan"), "", "hero", "\ud800", "{0}", [], {}]
ODDITIES += [[None], [[]], [[1], [1, 2]], [0] * 5000, {"": None}, "x" * 5000]


def any_run(designer):
    if designer.random() < 0.6:
        return new_run(designer, designer.content())
    content = designer.choice([load_content(), frozen_pack()])
    game = Game.new(*designer.choice(content.pairs()), designer.getrandbits(64), content=content)
    # So that random play sees more than the first fights.
    hero = game.record.fight.bodies[0]
    hero.hp = hero.max_hp = 3000
    return game


def moments(game, seed):
    """The last of each sort of moment, so that a rare sort is edited as often as a common one."""
    found = {}
    for _ in decisions(game, seed, 300):
        record = game.record
        found[record.decision, record.stage, record.work.queued > 0, record.fight.board.dying > 0] = game.copy()
    return [*found.values()]


def edit_number(dice, record, other):
    field = dice.choice([field for name, field in fields().items() if dice.random() < interest(name)])
    values = field.within(record)
    used = [tuple(at) for at in np.argwhere(values).tolist()]
    at = dice.choice(used) if used and dice.random() < 0.7 else tuple(dice.randrange(min(n, 10)) for n in field.shape)
    was, bits = int(values[at]), 8 * field.dtype.itemsize
    choices = [was + 1, was - 1, was ^ 1 << dice.randrange(min(bits, 16)), 0, -1, dice.randrange(20)]
    choices += [dice.getrandbits(bits), 1 << bits - 1, (1 << bits - 1) - 1, int(field.within(other)[at])]
    values[at] = np.array(dice.choice(choices) % 2**64, np.uint64).astype(field.dtype)


def interest(name):
    return 0.1 if name.startswith(("setup.", "ledger.combats.", "ledger.cards.", "run.progress.hero_class.")) else 1


def edit_part(dice, record, other):
    """Take whole parts from another moment, which keeps each sound in itself."""
    parts = ["decision", "stage", "work", "work.pick", "work.frames", "fight", "fight.board", "fight.bodies"]
    parts += ["fight.aura", "run", "run.progress", "run.layers", "run.ware", "run.progress.puzzle", "ledger"]
    chosen = tuple(dice.sample(parts, dice.randint(1, 6)))
    for name, field in fields().items():
        if name.startswith(chosen):
            field.within(record)[...] = field.within(other)


def edited(dice, game, others):
    """Edits that pass build on one another, and so lead ever further from anything that play could reach."""
    for _ in range(30):
        trial = game.copy()
        for _ in range(dice.choice([1, 1, 2, 3])):
            (edit_part if dice.random() < 0.2 else edit_number)(dice, trial.record, dice.choice(others).record)
        with suppress(InputError):
            check(trial)
            game = trial
    return game


def play_edited_states(script, seed):
    designer = designer_for(seed)
    samples = moments(any_run(designer), seed)
    for sample in designer.sample(samples, min(len(samples), 6)):
        game = Game.load(edited(designer, sample, samples).save())
        for step, _ in enumerate(decisions(game, seed, 40)):
            if step < 3 or step % 8 == 0:
                ask_everything(game, script)
                # Bounds checks cannot see a wrong index that stays inside its array, but what it leads to shows.
                check(game)
        assert Game.load(game.save()).transcript() == game.transcript()


def play_sound_runs(seed):
    designer = designer_for(seed)
    content = designer.content()
    for _ in range(3):
        for game in decisions(new_run(designer, content), seed, 50):
            check(game)
        for ended in (game, game.redealt(seed)):
            assert Game.load(ended.save()).state_bytes() == ended.state_bytes()


def test_no_decision_on_generated_content_is_refused(fuzz):
    fuzz(play_sound_runs, quick=8)


def test_an_edited_state_is_refused_or_plays_on(fuzz, tmp_path):
    (tmp_path / "script.yaml").write_text(SCRIPT)
    fuzz(partial(play_edited_states, find_policy(tmp_path / "script.yaml")), quick=4)


@cache
def sound_save():
    *_, game = decisions(Game.new("machinist", "salvari", 5, content=frozen_pack()), 1, 40)
    return game.save()


def edit_json(dice, save):
    """Replace, remove or add one value, at any depth."""
    holder, key = save, dice.choice([*save, *["state", "events", "snapshot"] * 6])
    while isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.85:
        holder = holder[key]
        key = dice.choice([*holder] if isinstance(holder, dict) else range(len(holder)))
    neighbours = [*holder.values()] if isinstance(holder, dict) else holder
    value = dice.choice(dice.choice([ODDITIES, ODDITIES, neighbours]))
    if (way := dice.random()) < 0.7:
        holder[key] = value
    elif way < 0.9:
        del holder[key]
    elif isinstance(holder, dict):
        holder[dice.choice(["unit", "upgraded", "target", "right", "other"])] = value
    else:
        holder.append(value)


def play_edited_texts(seed):
    dice = random.Random(seed)
    for _ in range(10):
        save = json.loads(sound_save())
        edit_json(dice, save)
        try:
            game = Game.load(signed(save))
        except InputError:
            continue
        ask_everything(game)
        *_, game = decisions(game, seed, 10)
        assert Game.load(game.save()).transcript().encode() == game.transcript().encode()


def test_any_other_edit_is_refused_or_plays_on(fuzz):
    fuzz(play_edited_texts, quick=6)

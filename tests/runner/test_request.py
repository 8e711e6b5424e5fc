"""Options are parsed once, into a request that inner layers take as it is."""

from pathlib import Path
from unittest.mock import patch

import pytest

import echospire_sim as es
from echospire_sim.cli.options import SHARED
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.runner.request import RunOptions, parse_options
from kits.fights import PACK, frozen_pack
from kits.planted import PAIR

EDIT = {"changes": {"classes.anchor.hp": 70}}


def test_the_command_line_has_every_option():
    assert SHARED.keys() == RunOptions.__annotations__.keys() - {"progress"}


def test_an_option_may_be_one_value_several_or_none():
    ways = [{"classes": "anchor", "tiers": 1}, {"classes": iter(["ANCHOR"]), "tiers": [1], "quest": None, "runs": None}]
    one, other = (parse_options({"content": frozen_pack(), **way}, runs=7) for way in ways)
    assert (one.cells, one.runs) == (other.cells, other.runs)
    assert ({cell.class_id for cell in one.cells}, one.runs) == ({"anchor"}, 7)


@pytest.mark.parametrize("study", [es.sweep, es.compare, es.value, es.tune, es.hunt])
def test_a_misspelt_keyword_is_refused(study):
    with pytest.raises(es.InputError, match=r"unknown keyword 'clases'\. Did you mean 'classes'"):
        study(clases=None, **EDIT)


@pytest.mark.parametrize(
    ("study", "own"),
    [(es.sweep, {"report": False}), (es.compare, {}), (es.value, {}), (es.tune, {"band": "0-100"})],
)
def test_a_study_reads_its_content_once(study, own, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with patch.object(Source, "read", autospec=True, side_effect=Source.read) as read:
        study(content=PACK, runs=2, **PAIR, **EDIT, **own)
    assert [Path(call.args[1]) for call in read.call_args_list] == [PACK]

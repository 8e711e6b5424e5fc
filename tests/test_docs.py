"""Runs each page's commands and Python in order, in an empty folder, with sizes cut down."""

import os
import pty
import re
import select
import shlex
import shutil
import subprocess
import sys
import tomllib
from functools import cache, cached_property
from pathlib import Path

import plotly.graph_objects
import pytest
import typer

import echospire_sim as es
from echospire_sim.cli import app
from echospire_sim.devtools import fit
from echospire_sim.devtools.prove import intervals
from kits.docs import INLINE, PAGES, ROOT, blocks, lines
from kits.golden import FEW_PROBES, only_probe, play_less
from kits.interfaces.cli import echospire
from kits.interfaces.service import forked_command, in_background
from kits.planted import anchor_only
from kits.servers.processes import PATIENCE

RUNS = ["--runs", 5]
SMALLER = {
    "sweep": RUNS,
    "compare": RUNS,
    "value": RUNS,
    "tune": ["--class", "anchor", "--faction", "valerii", "--runs", 250, "--budget", 1400, "--band", "30-70"],
    "hunt": ["--class", "anchor", "--faction", "valerii", "--budget", 2000, "--runs", 50],
    "builds": ["--faction", "valerii", "--runs", 520, "--policy", "novice", "--difficulty", "standard"],
    "synergies": ["--faction", "valerii", *RUNS, "--policy", "novice", "--difficulty", "standard"],
    "review": RUNS,
    "seeds": ["--count", 1, "--runs", 25, "--band", "10-90"],
    "train": ["--class", "drifter", *RUNS],
    "fit": ["--generations", 1],
    "prove": ["--part", "compare", *anchor_only(es.load_content()), *RUNS],
    "bench": ["--quick", "--only", "game"],
}
# Each pair costs files of its own, however few its runs. The README's sweeps play every pair.
ONE_PAIR = {"--class": "anchor", "--faction": "aethari"}
# A flag needs more runs than a win rate.
TO_CLEAR = ["--runs", 1500, "--budget", 12_000, "--band", "40-60"]
# A check that finds a difference exits with 1.
FINDS_A_DIFFERENCE = re.compile("content diff|golden check .*--set")
WALK_THROUGH = "docs/content.md"
SERVER = "http://127.0.0.1:8000"
# These need more than a folder, and other tests read them from their pages: test_cluster.py and test_walk_through.py.
RUN_ELSEWHERE = re.compile(r"--address auto|\$\(")
COMMANDS = typer.main.get_command(app)


def named_command(words):
    """The command that the first words name, and the rest of them."""
    found = COMMANDS
    while words and words[0] in getattr(found, "commands", ()):
        found, words = found.commands[words[0]], words[1:]
    return found, words


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with in_background({"data": tmp_path_factory.mktemp("server")}, program=forked_command) as (_, api):
        yield api.client


@cache
def run_module(*words):
    shutil.copytree(ROOT / "docs", "docs", dirs_exist_ok=True)
    subprocess.run([sys.executable, *words], check=True)


class Reader:
    def __init__(self, page, request):
        self._page, self._request, self._names = page, request, {"es": es}
        # What the commands have printed to standard error.
        self.complaints = ""

    @property
    def server(self):
        return self._request.getfixturevalue("server")

    def follow(self):
        for language, text in blocks(self._page, "sh", "python", "yaml", INLINE):
            getattr(self, language)(text)

    def python(self, text):
        exec(text, self._names)

    def yaml(self, text):
        if name := re.match(r"# ([\w/]+\.yaml)\n", text):
            Path(name[1]).write_text(text, "utf-8")

    def sh(self, text):
        for program, *words in () if RUN_ELSEWHERE.search(text) else lines(text):
            getattr(self, program.strip("./").replace("/", "_"))(*words)

    def inline(self, text):
        """With nothing after a command's name, a sentence only mentions it."""
        program, *words = text.split()
        if program in ("echospire", "pytest") and named_command(words)[1]:
            self.sh(text)
        elif program == "python" and words[0] == "-m":
            run_module(*words)

    def pip(self, _install, *words):
        """test_docs_tools.py runs these, where there is time and an index."""
        extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
        asked = re.fullmatch(r"\.(?:\[(.*)\])?", words[-1])
        assert set(filter(None, (asked[1] or "").split(","))) <= extras.keys()

    def pytest(self, *words):
        """This is that command, so it is enough that the paths are there."""
        assert all([*ROOT.glob(word)] for word in words if word.startswith("tests"))

    def ci_run(self):
        assert os.access(ROOT / ".ci" / "run", os.X_OK)

    def echospire(self, name, *words):
        if name == "collect":
            self._collect(*words)
        elif name == "serve":
            assert self.server.get("/admin/").is_success
        elif name == "play":
            self._play([str(self.server.base_url) if word == SERVER else word for word in words])
        else:
            words = [self._filled(word) for word in words]
            with pytest.MonkeyPatch.context() as patch:
                # A check has to play what the shipped baselines hold.
                if [name, *words[:1]] == ["golden", "update"]:
                    play_less(patch, FEW_PROBES)
                elif "--set" in words:
                    only_probe(patch, FEW_PROBES)
                plays_all = (name, self._page) == ("sweep", "README.md") or "--quest" in words or "tiny_game" in words
                if name in ("sweep", "compare", "value") and not plays_all:
                    words += [word for option in ONE_PAIR.items() if option[0] not in words for word in option]
                ran = echospire(name, *words, *SMALLER.get(name, ()), *TO_CLEAR * ("--clear" in words))
            assert ran.code == bool(FINDS_A_DIFFERENCE.search(shlex.join([name, *words]))), (name, words, ran)
            self.complaints += ran.err

    def _collect(self, source, *words):
        """tests/service/test_collecting.py has a server with runs in it."""
        game = es.Game.new("anchor", "valerii", seed=1)
        while not game.over:
            game.step(game.actions()[-1])
        Path("saves").mkdir(exist_ok=True)
        Path("saves/one.json").write_text(game.save())
        assert echospire("collect", "saves" if source == SERVER else source, *words, "--json").json["total"] == 1

    def _filled(self, word):
        """A word in capitals stands for something of the reader's own."""
        if plain := {"PATH": sys.executable, "NAME": "random"}.get(word):
            return plain
        if word not in ("DIR", "RUN_ID", "BEFORE_RUN_ID"):
            return word
        run_ids = self._results.runs.collect()["run_id"]
        return str(self._results.folder if word == "DIR" else run_ids[(word == "RUN_ID" and 1) or 0])

    @cached_property
    def _results(self):
        """Runs that are soon lost, since their transcripts are printed."""
        return es.sweep(
            classes="anchor",
            factions="valerii",
            changes="classes.anchor.hp=10",
            events=True,
            report=False,
            policies="heuristic",
        )

    def _play(self, words):
        ours, terminal = pty.openpty()
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
        with (
            subprocess.Popen(forked_command("play", *words, "--data", "saves"), **streams) as game,
            os.fdopen(ours, "r+b", 0) as screen,
        ):
            os.close(terminal)
            shown = b""
            while b"quit" not in shown:
                assert select.select([screen], [], [], PATIENCE)[0], shown
                shown += screen.read(1 << 16)
            screen.write(b"\x11")
            with pytest.raises(OSError, match="Input/output"):
                while screen.read(1 << 16):
                    pass
            assert game.wait(PATIENCE) == 0


@pytest.fixture
def reader(page, request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    whole_sweep = es.sweep
    fewer = {} if page == "README.md" else {"classes": "anchor", "factions": "aethari"}
    monkeypatch.setattr(es, "sweep", lambda *given, **chosen: whole_sweep(*given, **fewer | chosen | {"runs": 5}))
    monkeypatch.setattr(fit, "RUNS_PER_SIDE", 2)
    monkeypatch.setattr(fit, "TRIALS", 4)
    monkeypatch.setattr(intervals, "_EDITED_CARDS", 1)
    monkeypatch.setattr(plotly.graph_objects.Figure, "show", plotly.graph_objects.Figure.to_json)
    return Reader(page, request)


@pytest.mark.parametrize(
    "page", sorted(page for page in PAGES if blocks(page, "sh", "python", INLINE) and page != WALK_THROUGH)
)
def test_a_page_works_as_written(reader):
    reader.follow()


@pytest.mark.parametrize("page", [WALK_THROUGH])
def test_the_walk_through_works_as_written_and_gives_what_it_says(reader, page):
    reader.follow()
    assert reader.complaints == ""
    (boss,) = echospire("fight", "trial.yaml", "--content", "my_pack", "--json").json["enemies"]
    assert (boss["hp"], boss["statuses"]) == (4, {"strength": 2})
    (later,) = [text for _, text in blocks(page, "yaml") if not text.startswith("#")]
    Path("later.yaml").write_text(later)
    assert es.load_content("my_pack", "later.yaml").pack.cards["rivet_storm"].values == {"damage": 4, "hits": 2}
    shown = echospire("content", "diff", "--content", "my_pack", "--set", "cards.rivet_storm.cost=2")
    warning, _ = echospire("content", "check", "--patch", "battery.yaml").out.splitlines(keepends=True)
    assert [shown.out, warning] == [text for _, text in blocks(page, "text")]
    assert es.load_content("my_pack").warnings == []


@pytest.mark.parametrize("page", sorted(PAGES))
def test_a_command_that_a_sentence_mentions_is_there_with_its_options(page):
    for _, text in blocks(page, INLINE):
        found, rest = named_command(text.removeprefix("echospire ").split())
        if text.startswith("echospire ") or (found is not COMMANDS and rest):
            options = {name for option in found.params for name in (*option.opts, *option.secondary_opts)}
            assert {word for word in rest if word.startswith("--")} <= options, text
            assert not (hasattr(found, "commands") and rest and rest[0].isalpha()), text


@pytest.mark.parametrize("page", sorted(PAGES))
def test_every_link_leads_to_a_file_and_a_heading(page):
    text = re.sub("```.*?```", "", (ROOT / page).read_text("utf-8"), flags=re.DOTALL)
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        if heading:
            titles = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles], path

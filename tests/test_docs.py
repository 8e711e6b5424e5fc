"""Runs each page's blocks in order, in an empty folder, with sizes cut down.

Every fenced block is run by `Reader` or by a test in `ELSEWHERE`, or is ```text, or says why it is not run.
"""

import os
import pty
import re
import select
import shlex
import shutil
import subprocess
import sys
import tomllib
from functools import cached_property
from pathlib import Path

import plotly.graph_objects
import pytest
import typer
import yaml

import echospire_sim as es
from echospire_sim.cli import app
from echospire_sim.devtools import fit
from echospire_sim.devtools.manual import python_reference
from echospire_sim.devtools.prove import intervals
from echospire_sim.runner.experiments import read_experiment
from echospire_sim.runner.request import RunOptions
from kits.docs import INLINE, PAGES, ROOT, blocks, code_of, lines, parse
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
# These need more than a folder. Each file reads blocks of this language and pattern from the pages that it names.
ELSEWHERE = {
    "runner/backends/test_cluster.py": ("sh", r"\Aechospire sweep .*--address auto.*\n\Z"),
    "api/test_walk_through.py": ("sh", r"\$\(|\$API"),
    "api/test_client_example.py": ("python", ""),
    "kits/servers/proxy.py": ("nginx", ""),
    "test_docs_tools.py": ("sql", r"FROM file\("),
}
PROGRAMS = {"echospire", "pip", "python"}
# A YAML block's kind, by a key that only that kind has. Any other mapping is a patch.
YAML_KINDS = {
    "scenario": {"hero"},
    "experiment": {"question", "variants", "grid"},
    "script": {"otherwise", "fight", "reward"},
}
COMMANDS = typer.main.get_command(app)


def named_command(words):
    """The command that the first words name, and the rest of them."""
    found = COMMANDS
    while words and words[0] in getattr(found, "commands", ()):
        found, words = found.commands[words[0]], words[1:]
    return found, words


def runs_elsewhere(page, block):
    return any(
        block.language == language and re.search(pattern, block.text) and page in (ROOT / "tests" / file).read_text()
        for file, (language, pattern) in ELSEWHERE.items()
    )


def runs_here(page, block):
    if block.excuse or runs_elsewhere(page, block):
        return False
    if block.language == "sh":
        return "$(" not in block.text and all(words[0] in PROGRAMS for words in lines(block.text))
    if block.language == INLINE:
        # Its sentences are about the reader's own files, of an earlier version.
        return page != "CHANGELOG.md" and block.text.startswith(("echospire ", "python -m "))
    return block.language in ("python", "yaml", "sql")


def untested(page, code):
    fenced = [block for block in code if block.language not in (INLINE, "text") and not block.excuse]
    return [f"{page}:{block.line}" for block in fenced if not (runs_here(page, block) or runs_elsewhere(page, block))]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with in_background({"data": tmp_path_factory.mktemp("server")}, program=forked_command) as (_, api):
        yield api.client


def run_python(*words):
    shutil.copytree(ROOT / "docs", "docs", dirs_exist_ok=True)
    subprocess.run([sys.executable, *words], check=True)


class Reader:
    def __init__(self, page, request):
        self._page, self._request, self._names = page, request, {"es": es}
        # What the commands have printed to standard error.
        self.complaints = ""
        # The named patches so far, which later ones may build on, and the commands that are still to come.
        self._patches, self._later = [], ""
        self._has_small_baselines = False

    @property
    def server(self):
        return self._request.getfixturevalue("server")

    def follow(self):
        code = [block for block in code_of(self._page) if runs_here(self._page, block)]
        for number, block in enumerate(code):
            self._later = "".join(later.text for later in code[number:] if later.language != "yaml")
            try:
                getattr(self, block.language)(block.text)
            except Exception as error:
                error.add_note(f"in the block at {self._page}:{block.line}")
                raise

    def python(self, text):
        exec(text.replace(SERVER, str(self.server.base_url)) if SERVER in text else text, self._names)

    def sql(self, text):
        self._results.sql(text)

    def yaml(self, text):
        """A first line such as `# card.yaml` names its file. One that no later command reads is loaded here."""
        named, written = re.match(r"# ([\w/]+\.yaml)\n", text), yaml.safe_load(text)
        file = Path(named[1] if named else "unnamed.yaml")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
        kinds = (
            ["workflow"] if isinstance(written, list) else [k for k, keys in YAML_KINDS.items() if keys & {*written}]
        )
        kind = kinds[0] if kinds else "patch"
        if kind == "patch" and named:
            self._patches.append(file)
        if str(file) not in self._later:
            getattr(self, f"_load_{kind}")(file)

    def _load_patch(self, file):
        if (file.parent / "pack.yaml").exists():
            es.load_content(file.parent)
        else:
            es.load_content(None, list(dict.fromkeys([*self._patches, file])))

    def _load_scenario(self, file):
        self.echospire("fight", str(file), *(f"--patch={patch}" for patch in self._patches))

    def _load_experiment(self, file):
        assert read_experiment(file).request({}, 1).cells

    def _load_script(self, file):
        self.echospire("run", "--class", "drifter", "--faction", "aethari", "--policy", str(file))

    def _load_workflow(self, file):
        for step in yaml.safe_load(file.read_text()):
            self.sh(step["run"])

    def sh(self, text):
        for program, *words in lines(text):
            if program == "python":
                run_python(*words)
            else:
                getattr(self, program)(*words)

    def inline(self, text):
        """With nothing after a command's name, a sentence only mentions it."""
        if named_command(text.split()[1:])[1]:
            self.sh(text)

    def pip(self, _verb, *words):
        """test_docs_tools.py runs these, where there is time and an index."""
        extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
        asked = [extra for group in re.findall(r"\[(.*?)\]", " ".join(words)) for extra in group.split(",")]
        assert set(asked) <= extras.keys()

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
                # A check has to play what the baselines hold, and the shipped ones are whole.
                self._has_small_baselines |= [name, *words[:1]] == ["golden", "update"]
                if name == "golden" and self._has_small_baselines and "--content" in words:
                    play_less(patch, FEW_PROBES)
                elif "--set" in words:
                    only_probe(patch, FEW_PROBES)
                plays_all = (name, self._page) == ("sweep", "README.md") or "--quest" in words or "tiny_game" in words
                if name in ("sweep", "compare", "value") and not plays_all:
                    words += [word for option in ONE_PAIR.items() if option[0] not in words for word in option]
                ran = echospire(name, *words, *SMALLER.get(name, ()), *TO_CLEAR * ("--clear" in words))
            # With so few runs, it is luck whether the alarm goes off.
            alarmed = "--alarm" in words and "outside the alarm band" in ran.out + ran.err
            fails = alarmed or bool(FINDS_A_DIFFERENCE.search(shlex.join([name, *words])))
            assert ran.code == fails, (name, words, ran)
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


@pytest.mark.parametrize("page", sorted(PAGES))
def test_every_block_is_run_or_says_why_not(page):
    assert untested(page, code_of(page)) == [], "Run each, or put <!-- not run: the reason --> on the line before it."


@pytest.mark.parametrize(
    ("markdown", "found"),
    [
        ("```sh\nechospire sweep\nmake\n```", [1]),
        ("```sh\nechospire sweep --seed $(date +%s)\n```", [1]),
        ("```sh\nechospire sweep --address auto\n```\n```nginx\n```", [4]),
        ("1. Then:\n\n   ```json\n   {}\n   ```\n\n~~~\nplain\n~~~", [3, 7]),
        ("<!-- not run: it rents machines -->\n```sh\nray up\n```\n```text\nDone.\n```", []),
        ("<!-- not run: -->\n```sh\nray up\n```\n<!-- not run: too far -->\n\n```sh\nray up\n```", [2, 7]),
    ],
)
def test_a_block_that_nothing_runs_is_named(markdown, found):
    assert untested("new.md", parse(markdown)) == [f"new.md:{line}" for line in found]


@pytest.mark.parametrize(
    "page", sorted(page for page in {*PAGES} - {WALK_THROUGH} if any(runs_here(page, one) for one in code_of(page)))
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
def test_a_command_that_is_only_mentioned_is_there_with_its_options(page):
    scripts = [block.text for block in code_of(page) if block.excuse and block.language == "sh"]
    unrun = [
        line
        for script in scripts
        for line in re.findall(r"^(?:\w+=\w+ )*((?:echospire|pytest) [^#|\n]*)", script, re.M)
    ]
    for text in [*unrun, *(text for _, text in blocks(page, INLINE))]:
        if text.startswith("pytest "):
            assert all([*ROOT.glob(word)] for word in text.split() if word.startswith("tests")), text
        found, rest = named_command(text.removeprefix("echospire ").split())
        if text.startswith("echospire ") or (found is not COMMANDS and rest):
            options = {name for option in found.params for name in (*option.opts, *option.secondary_opts)}
            assert {word for word in rest if word.startswith("--")} <= options, text
            assert not (hasattr(found, "commands") and rest and rest[0].isalpha()), text


@pytest.mark.parametrize("page", sorted(PAGES))
def test_every_link_leads_to_a_file_and_a_heading(page):
    def prose(file):
        return re.sub("```.*?```", "", file.read_text("utf-8"), flags=re.DOTALL)

    def leads_somewhere(path, heading):
        target = (ROOT / page).parent / path if path else ROOT / page
        if not (heading and target.exists()):
            return target.exists()
        titles = re.findall("^#+ (.*)", prose(target), re.MULTILINE)
        return heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(ROOT / page))
    assert ["#".join(link) for link in links if not leads_somewhere(*link)] == []


def test_every_page_is_in_the_navigation_the_front_page_and_the_readme():
    pages = {Path(page).name for page in PAGES if page.startswith("docs/")} - {"index.md"}
    for file in ("zensical.toml", "docs/index.md", "README.md"):
        assert pages - {*re.findall(r"[\w-]+\.md", (ROOT / file).read_text("utf-8"))} == set(), file
    # Zensical lists a page that is not there as "None", with no warning.
    assert {*re.findall(r'"([\w-]+\.md)"', (ROOT / "zensical.toml").read_text())} == {*pages, "index.md"}


def test_the_python_reference_is_fresh_and_whole():
    page = (ROOT / python_reference.PAGE).read_text("utf-8")
    assert python_reference.refreshed(page) == page, f"Run: python -m {python_reference.__name__}"
    clients = "".join(file.read_text("utf-8") for file in (ROOT / "echospire_sim/api/client").glob("*.py"))
    public = {*es.__all__, *re.findall(r"^class ([A-Z]\w+)", clients, re.MULTILINE)} - {"Content"}
    assert public - {*re.findall(r"^### (?:class )?(\w+)", page, re.MULTILINE)} == set()
    owners = es.Results, es.Game, es.Action, RunOptions
    assert [one.name for owner in owners for one in python_reference.members(owner) if not one.about] == []

"""`manifest.json`: what a sweep was asked to play, and the shards that it has finished."""

from datetime import datetime
from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, JsonValue, PlainSerializer, ValidationError
from pydantic_core import from_json

from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location
from echospire_sim.ruleset.content import id_hash
from echospire_sim.ruleset.loading.stored_players import CONTENT as CONTENT
from echospire_sim.ruleset.loading.stored_players import MANIFEST as MANIFEST
from echospire_sim.ruleset.loading.stored_players import PlayerHashes
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.telemetry.tables import EVENTS, PEOPLE_TABLES, TABLES, add_digests

if TYPE_CHECKING:
    from polars import Expr

# A folder has the oldest format that can describe it. The second adds tags to the names of shards, and the third
# what policies load: a folder for each that brings files, and the learned players' weights. The fourth is people's.
FORMAT = 1
TAGGED_FORMAT = 2
POLICY_FILES_FORMAT = 3
COLLECTED_FORMAT = 4
REPORT = "report.html"
FORKS = "forks.json"
PATCH_NOTES = "patch_notes.html"
# The policy of the runs that people played.
HUMAN = "human"
# A run's id is its cell's hash above this many bits of its index.
INDEX_BITS = 28
POLICY_FOLDER = "policies"
BASE_VARIANT = "base"
# The other side of a comparison.
CHANGED = "changed"
# Where players adapted several times, the trainings take turns at a cell's runs.
RUNS_IN_A_TURN = 10

# A number, or a column of them.
Index = TypeVar("Index", int, "Expr")


def training_of(index: Index, trainings: int) -> Index:
    return index // RUNS_IN_A_TURN % trainings


def level_of(policy_id: str) -> str | None:
    """Whatever its budget."""
    return name if (name := policy_id.partition(":")[0]) in LEVELS else None


def policy_order(policy_id: str) -> tuple[int, str]:
    """The levels come last, from the weakest."""
    return LEVELS.index(level) if (level := level_of(policy_id)) else -1, policy_id


class Cell(BaseModel):
    """One combination whose win rate is measured. The fields are columns of `runs`."""

    model_config = ConfigDict(frozen=True)

    class_id: str
    faction_id: str
    policy_id: str
    difficulty: str
    quest_id: str
    variant: str = BASE_VARIANT
    spire_tier: int = 1
    # Ids, in order, with commas between.
    unlocks: str = ""

    def __str__(self) -> str:
        return "/".join(map(str, self.model_dump().values()))

    @property
    def first_run_id(self) -> int:
        return id_hash(str(self)) >> 1 >> INDEX_BITS << INDEX_BITS


class Variant(BaseModel):
    # The hash of its content, and that content's path in the results folder.
    content: str
    file: str
    # For a point of a grid: the named variant that it belongs to, and its value for each swept path.
    series: str = BASE_VARIANT
    swept: dict[str, JsonValue] = {}
    # If a learned policy played: the hash of each class's weights.
    players: PlayerHashes = {}
    # The same for each further training, if its players adapted several times.
    trainings: list[PlayerHashes] = []


class Adapted(BaseModel):
    """What it took for the learned players to adapt. Weights from the cache count their runs, and take no time."""

    runs: int
    seconds: float
    classes: list[str]


def adapted_document(adapted: Adapted | None) -> dict[str, Any] | None:
    return adapted.model_dump() if adapted else None


class Experiment(BaseModel):
    question: str = ""
    cells: list[Cell]
    variants: dict[str, Variant]
    # The runs of each cell or, with a precision, the most that it may take to get an interval that narrow.
    runs: int
    precision: float | None = None
    # A cell plays its runs in stages, until its answer is known. See `analysis/doubt/stopping.py`.
    stops_early: bool = False
    events: bool = False
    # People played these runs. They have seeds and unlocks of their own, and each cell has as many as there were.
    collected: bool = False
    # A string in JSON, which cannot hold 64 bits as a number everywhere.
    seed: Annotated[int, PlainSerializer(str, when_used="json")]

    @property
    def tables(self) -> list[str]:
        return [*TABLES, *[EVENTS] * self.events, *PEOPLE_TABLES * self.collected]


class StoredFile(BaseModel):
    size: int
    crc32: int


class StoredShard(BaseModel):
    """The runs of one cell from index `first` on."""

    cell: int
    first: int
    runs: int
    wins: int
    decisions: int
    digest: str
    files: dict[str, StoredFile]
    # Tells apart the attempts of workers that write to the folder themselves.
    tag: Annotated[str, Field(pattern="^[0-9a-f]*$")] = ""

    def path(self, table: str) -> str:
        return f"{table}/{self.cell:04}-{self.first:09}{self.tag and '-'}{self.tag}.parquet"


class Manifest(BaseModel):
    format: int = FORMAT
    experiment: Experiment
    engine: str
    policies: dict[str, str]
    # For each policy that brings files: the SHA-256 of each, by its path.
    policy_files: dict[str, dict[str, str]] = {}
    # Those that play with the weights.
    learned_policies: list[str] = []
    content: str
    adapted: Adapted | None = None
    started: datetime
    # Playing and writing, added up if the sweep was resumed.
    seconds: float = 0
    # The runs that each cell is known to need so far.
    targets: list[int] = []
    shards: list[StoredShard] = []

    def policy_path(self, policy_id: str) -> str:
        """Where a policy that was given as a file is stored. Any files that it brings lie beside it."""
        name = PurePath(policy_id).name
        return "/".join([POLICY_FOLDER, *[PurePath(name).stem] * (policy_id in self.policy_files), name])

    @property
    def planned_runs(self) -> int:
        return sum(self.targets)

    @property
    def runs(self) -> int:
        return sum(shard.runs for shard in self.shards)

    @property
    def decisions(self) -> int:
        return sum(shard.decisions for shard in self.shards)

    @property
    def digest(self) -> str:
        return add_digests(*(shard.digest for shard in self.shards))


def read_manifest(folder: Location) -> Manifest:
    file = folder / MANIFEST
    try:
        data = from_json(file.read_bytes())
        if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > COLLECTED_FORMAT:
            raise InputError(f"{file}: has results format {data['format']}. Upgrade echospire-sim to open it.")
        return Manifest.model_validate(data)
    except OSError as error:
        raise InputError(
            f"{folder}: holds no results ({MANIFEST}: {error.strerror}). Name the folder of a sweep."
        ) from None
    except InputError:
        raise
    except (ValidationError, ValueError):
        raise InputError(f"{file}: is damaged, or is not the manifest of a sweep.") from None

import shlex
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import echospire_sim as es
from echospire_sim.core.compiler.cache import cache_folder
from echospire_sim.errors import JobError
from echospire_sim.files import locks, object_storage
from echospire_sim.files.locations import location
from kits import sweeps
from kits.fights import PACK
from kits.interfaces.cli import echospire
from kits.interfaces.service import as_fork
from kits.servers.processes import Background, free_port, has_ended, only_in_ci, until
from kits.servers.storage import BUCKET, SECRET
from kits.sweeps import AWKWARD_NAMES, DAMAGE, GatedSweep, sweep_command

pytestmark = pytest.mark.usefixtures("storage")
# Each pair costs a dozen requests.
FACTIONS = ("--faction", "aethari", "--faction", "salvari")


def sweep(folder, **options):
    return sweeps.sweep(folder, **{"factions": FACTIONS[1::2]} | options)


@pytest.fixture
def url(request):
    return f"s3://{BUCKET}/{request.node.name}"


@pytest.fixture(scope="module")
def on_disk(tmp_path_factory):
    return sweep(tmp_path_factory.mktemp("on_disk"))


@pytest.fixture
def quick_leases(monkeypatch):
    # A listing gives times in whole seconds.
    monkeypatch.setattr(locks, "RENEWAL_SECONDS", 0.2)
    monkeypatch.setattr(locks, "LAPSE_SECONDS", 2)


@pytest.fixture
def one_try_at_reading(monkeypatch):
    """The pauses between tries are seconds long, and cannot be set."""
    assert 1 < object_storage._READ_ATTEMPTS < object_storage._WRITE_ATTEMPTS
    monkeypatch.setattr(object_storage, "_READ_ATTEMPTS", 1)


def test_every_command_reads_what_it_would_from_a_disk(storage, on_disk, url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = ("--content", PACK, "--class", "catalyst", *FACTIONS, "--runs", 40, "--json")
    assert echospire("sweep", "--policy", "heuristic", *words, "--out", f"{url}/").json["out"] == url
    assert b"<title>Balance report" in storage.read(f"{url}/report.html")
    run_id = on_disk.sql("SELECT max(run_id) FROM runs").item()
    for name, *rest in (["report"], ["query", "FROM offers ORDER BY ALL LIMIT 50"], ["replay", run_id]):
        there, here = (echospire(name, folder, *rest, "--json").json for folder in (url, on_disk.folder))
        if name == "report":
            there |= {"out": here["out"], "seconds": here["seconds"]}
        assert there == here
    assert es.open_results(url).combats.collect().equals(on_disk.combats.collect())
    assert not list(tmp_path.iterdir())


def test_a_suggested_command_takes_the_stored_content_and_policy(url, tmp_path):
    (tmp_path / "mine.yaml").write_text("otherwise: pass\nfight:\n  - {do: play}\n")
    results = sweep(url, policies=tmp_path / "mine.yaml", runs=60)
    (tmp_path / "mine.yaml").unlink()
    trial = next(line for line in echospire("report", url).out.splitlines() if "Try: " in line)
    assert f"{url}/content.json" in trial and f"{url}/policies/mine.yaml" in trial
    one_pair = ("--class", "catalyst", "--faction", "salvari", "--runs", 2)
    compared = echospire(*shlex.split(trial)[2:], *one_pair, "--out", f"{url} compared", "--json").json
    assert {cell["policy"] for cell in compared["cells"]} == {"mine.yaml"}
    run = results.runs.collect().row(0, named=True)
    assert es.replay(results, run["run_id"]).outcome == run["outcome"]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_awkward_names_are_stored_as_written(storage, name):
    url = f"s3://{BUCKET}/{name}"
    sweep(url, factions="salvari")
    assert es.open_results(url).sql("SELECT count(*), min(depth) FROM combats").row(0)[1] == 1
    assert "manifest.json" in storage.names(url)


def test_a_damaged_shard_is_named_on_reading_and_alone_played_again(storage, on_disk, url):
    """Each of its tables in another way. On a disk, each way is tried alone."""
    shards = sweep(url).manifest.shards
    files = [f"{url}/{shards[1].path(table)}" for table in shards[1].files]
    for file, damage in zip(files, DAMAGE.values(), strict=True):
        storage.write(file, damage(storage.read(file))) if damage else storage.delete(file)
    with pytest.raises(es.InputError) as raised:
        es.open_results(url)
    assert sorted(problem.split(": ")[0] for problem in raised.value.problems) == sorted(files)
    repaired = sweep(url).manifest
    assert repaired.digest == es.open_results(url).digest == on_disk.digest
    assert [shard in shards for shard in repaired.shards].count(False) == 1
    listed = {shard.path(table) for shard in repaired.shards for table in shard.files}
    assert set(storage.names(url)) == {"manifest.json", "content.json", *listed}


def test_storage_that_fails_is_not_taken_for_damage(storage, url, monkeypatch):
    sweep(url)
    before = storage.names(url), storage.read(f"{url}/manifest.json")
    with monkeypatch.context() as patch:
        patch.setattr(storage, "fault", lambda method, path: (403, "AccessDenied") if "/cards/" in path else None)
        with pytest.raises(es.InputError, match="cannot be read: ACCESS_DENIED"):
            es.open_results(url)
        with pytest.raises(JobError, match="ACCESS_DENIED"):
            sweep(url)
    assert (storage.names(url), storage.read(f"{url}/manifest.json")) == before


def test_a_refused_upload_stops_the_sweep_and_it_resumes(storage, on_disk, url, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage, "fault", lambda _, path: (403, "AccessDenied") if "/cards/0001" in path else None)
        with pytest.raises(JobError, match=rf"cannot write it: ACCESS_DENIED.*--out {url}"):
            sweep(url, workers=1)
    assert es.open_results(url).manifest.runs == 40
    assert sweep(url).digest == on_disk.digest


def test_a_brief_outage_is_outlasted(storage, on_disk, url, one_try_at_reading, monkeypatch):
    failures = iter([(503, "SlowDown")] * object_storage._READ_ATTEMPTS)
    monkeypatch.setattr(storage, "fault", lambda _, path: next(failures, None) if "/cards/0001" in path else None)
    assert sweep(url, workers=1).digest == es.open_results(url).digest == on_disk.digest
    assert next(failures, None) is None


def test_a_folder_of_other_objects_is_refused_and_a_neighbour_is_not_mistaken_for_it(storage, url):
    storage.write(f"{url}/notes.txt", b"mine")
    with pytest.raises(es.InputError, match=r"notes\.txt"):
        sweep(url)
    assert sweep(url[:-1], runs=1).finished
    assert storage.names(url) == ["notes.txt"]


@pytest.mark.parametrize(
    ("out", "said"),
    [
        ("s3://no-such-bucket/x", "NO_SUCH_BUCKET"),
        ("s3://", "write s3://BUCKET/FOLDER"),
        (f"s3://driver:{SECRET}@{BUCKET}/x", "with no keys"),
        (f"s3://{BUCKET}/x?secret_key={SECRET}", "with no keys"),
        (f"s3://{BUCKET}/x/../y", "'..'"),
        (f"gs://driver:{SECRET}@{BUCKET}/x", "gs://...: this kind of URL is not supported"),
    ],
)
def test_a_bad_url_is_explained_and_shows_no_key(out, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    swept, read = (
        echospire("sweep", "--content", PACK, "--runs", 1, "--policy", "heuristic", "--out", out),
        echospire("report", out),
    )
    assert (swept.code, read.code) == (2, 2)
    assert said in swept.err
    assert SECRET not in swept.err + read.err
    assert not list(tmp_path.iterdir())


def test_an_endpoint_that_does_not_answer_is_named_as_bad_input(url, one_try_at_reading, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL_S3", f"http://127.0.0.1:{free_port()}")
    with pytest.raises(es.InputError, match="cannot be used for results: NETWORK_CONNECTION"):
        sweep(url)


def test_threads_that_arrive_together_share_what_is_made_for_them():
    @object_storage.made_once
    def make():
        time.sleep(0.05)
        return object()

    assert len(set(object_storage.in_parallel(lambda _: make(), range(8)))) == 1


@pytest.mark.parametrize("same_machine", [True, False])
def test_two_sweeps_cannot_write_one_folder(storage, url, quick_leases, same_machine, monkeypatch, tmp_path):
    with locks.sole_writer(location(url)) as confirm:
        if not same_machine:
            monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
        with pytest.raises(es.InputError, match="another sweep is writing"):
            sweep(url)
        confirm()
    assert storage.names(url) == []


def test_of_machines_that_start_together_one_at_most_holds_the_lease(url, quick_leases):
    def hold(seconds):
        try:
            with locks._Lease(location(url)).held([]):
                began = time.monotonic()
                time.sleep(seconds)
                return began, time.monotonic()
        except es.InputError:
            return None

    with ThreadPoolExecutor(4) as pool:
        spans = sorted(filter(None, pool.map(hold, [0.5] * 4)))
    moments = [moment for span in spans for moment in span]
    assert moments == sorted(moments)
    assert hold(0)


def test_a_dead_machines_lease_is_waited_out(storage, on_disk, url, quick_leases, caplog):
    storage.write(f"{url}/{locks.LEASE}dead", b"")
    assert sweep(url).digest == on_disk.digest
    assert "another machine's sweep" in caplog.text
    assert f"{locks.LEASE}dead" not in storage.names(url)


def test_a_sweep_that_slept_through_a_takeover_changes_nothing(storage, url, monkeypatch):
    sweep(url, runs=1)
    manifest = storage.read(f"{url}/manifest.json")

    def take_over(method, path):
        if method == "PUT" and "/offers/" in path:
            for lease in [name for name in storage.names(url) if name.startswith(locks.LEASE)]:
                storage.delete(f"{url}/{lease}")
                storage.write(f"{url}/manifest.json", manifest)
                storage.write(f"{url}/runs/0000-000000001-beef.parquet", b"the other sweep's")
                # The next confirmation is now overdue, as it is after a sleep.
                monkeypatch.setattr(locks, "LAPSE_SECONDS", 0)

    monkeypatch.setattr(storage, "fault", take_over)
    with pytest.raises(JobError, match="another sweep took it over"):
        sweep(url, workers=1)
    assert storage.read(f"{url}/manifest.json") == manifest
    assert "runs/0000-000000001-beef.parquet" in storage.names(url)


def test_a_sweep_killed_on_this_machine_resumes_without_waiting(storage, url, tmp_path, caplog):
    gated = GatedSweep(tmp_path)
    with gated.start({"NODE": "here"}, "--workers", 1, out=url, program=as_fork) as driver:
        sweeper = psutil.Process(driver.running_until(gated.held)["here"])
        sweeper.kill()
        until(lambda: has_ended(sweeper))
    assert any(name.startswith(locks.LEASE) for name in storage.names(url))
    assert gated.on_threads(url).digest == gated.on_threads(tmp_path / "whole").digest
    assert "Waiting" not in caplog.text


@only_in_ci
def test_a_private_rays_workers_find_the_keys_in_the_users_home(storage, on_disk, url, tmp_path, monkeypatch):
    (tmp_path / ".aws").mkdir()
    keys = f"[default]\naws_access_key_id = from_home\naws_secret_access_key = {SECRET}\n"
    (tmp_path / ".aws" / "credentials").write_text(keys)
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SHARED_CREDENTIALS_FILE"):
        monkeypatch.delenv(name, raising=False)
    words = sweep_command(url, *FACTIONS, "--runs", 40, "--backend", "ray", "--workers", 1)
    with Background(words, {"HOME": str(tmp_path), "ECHOSPIRE_CACHE": str(cache_folder())}) as driver:
        assert driver.finish().json["digest"] == on_disk.digest
    assert {who for who, _, path in storage.requests if f"s3:/{path}".startswith(url)} == {"from_home"}

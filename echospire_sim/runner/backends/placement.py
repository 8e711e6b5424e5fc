"""`Placement`: the user's choice of back end, checked, and the way to open it."""

import re
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass

from echospire_sim.errors import InputError, checked_count, typed_id, unknown
from echospire_sim.runner.backends.interface import Backend
from echospire_sim.runner.backends.ray_start import RAY_RELEASE, has_ray, ray_installation, ray_workers
from echospire_sim.runner.backends.threads import Threads
from echospire_sim.runner.player import WorkerInputs

MAX_WORKERS = 4096
BACKENDS = ("local", "ray")


@dataclass(frozen=True)
class Placement:
    backend: str
    workers: int | None
    address: str | None

    @classmethod
    def checked(cls, backend: str | None, workers: int | None, address: str | None) -> "Placement":
        name = typed_id(backend or ("ray" if address else "local"))
        if name not in BACKENDS:
            raise InputError(f"--backend: {unknown('back end', backend, BACKENDS)}")
        if address and name != "ray":
            raise InputError("--address names a Ray cluster. Write --backend ray, or leave --backend out.")
        # Ray would take `local` as an order to start a cluster on every interface.
        if address and address != "auto" and not re.fullmatch(r"([\w.-]+|\[[0-9a-fA-F:]+\]):[0-9]{1,5}", address):
            raise InputError("--address: write auto on a node of the cluster, or its head's HOST:PORT.")
        if name == "ray" and not has_ray():
            raise InputError(
                f"{'--address' if address else '--backend ray'}: needs Ray {RAY_RELEASE}, which is not installed. "
                "Ray is built for Linux on x86-64 or Arm, macOS on Apple silicon, and Windows on x86-64. "
                f"There, run: {ray_installation()}\nElsewhere, leave the option out to play on this machine's threads."
            )
        return cls(name, None if workers is None else checked_count(workers, "--workers", MAX_WORKERS), address)

    def open(self, inputs: WorkerInputs) -> AbstractContextManager[Backend]:
        """Workers that hold the inputs and are ready to play from them."""
        inputs.warm_up()
        if self.backend == "local":
            return closing(Threads(inputs, self.workers))
        return ray_workers(inputs, self.workers, self.address)

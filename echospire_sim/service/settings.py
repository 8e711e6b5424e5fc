"""The server's settings, each of which is read from `ECHOSPIRE_` and its name."""

from pathlib import Path
from typing import Annotated, Any

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from echospire_sim.errors import InputError

PREFIX = "ECHOSPIRE_"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True)

    data: Path = user_data_path("echospire") / "server"
    content: str | None = None
    database_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    signing_key: Annotated[SecretStr, Field(min_length=32)] | None = None
    results: str | None = None
    ray_address: str | None = None
    plays_jobs: bool = True
    job_workers: Annotated[int, Field(ge=1)] | None = None
    max_job_runs: Annotated[int, Field(ge=1)] = 5_000_000
    job_lease_seconds: Annotated[float, Field(ge=1)] = 15

    @classmethod
    def checked(cls, **given: Any) -> "Settings":
        try:
            return cls(**given)
        except ValidationError as error:
            faults = (f"{PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg']}." for fault in error.errors())
            raise InputError(*faults) from None

"""The server's own settings."""

from typing import Literal, get_args

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, field_validator

from denota.core.settings import KNOWN_MODELS, CommaList, Settings

Role = Literal["read", "submit", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)


class ServerSettings(Settings):
    api_keys: CommaList = Field(default=(), repr=False)
    roots: CommaList = ()
    allowed_models: CommaList = KNOWN_MODELS
    max_body_bytes: PositiveInt = 16 << 20
    max_upload_bytes: PositiveInt = 10 << 30
    request_seconds: PositiveFloat = 20
    max_active_jobs: PositiveInt = 100
    hot_cache_bytes: NonNegativeInt = 64 << 20
    space_cache_bytes: PositiveInt = 2 << 30

    @field_validator("api_keys")
    @classmethod
    def _keys_are_whole(cls, entries: tuple[str, ...]) -> tuple[str, ...]:
        for entry in entries:
            role, colon, key = entry.partition(":")
            if colon and (role not in ROLES or not key):
                raise ValueError("write each key as KEY, read:KEY, submit:KEY or admin:KEY")
        return entries

    @property
    def roles(self) -> dict[str, Role]:
        """Each key's role. A key without one is an admin's."""
        entries = (entry.partition(":") for entry in self.api_keys)
        return {
            key or first: ROLES[ROLES.index(first)] if key else "admin" for first, _, key in entries
        }

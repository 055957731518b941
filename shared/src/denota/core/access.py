"""What a job may read and load."""

from fnmatch import fnmatchcase
from pathlib import Path

from pydantic import BaseModel

from denota.core.errors import ForbiddenError, InputError


class Access(BaseModel, frozen=True):
    """The limits that travel with a job. `None` means no limit, as on the command line."""

    roots: tuple[str, ...] | None = None
    models: tuple[str, ...] | None = None
    may_replace: bool = True

    @property
    def confined(self) -> bool:
        return self.roots is not None

    def path(self, path: str | Path) -> Path:
        """The path with symbolic links resolved, if it lies under an allowed root."""
        if "\0" in str(path):
            raise InputError("A path cannot hold a NUL character.")
        resolved = Path(path).resolve()
        if self.roots is None:
            return resolved
        folders = (Path(root).resolve() for root in self.roots if "://" not in root)
        if not any(resolved.is_relative_to(folder) for folder in folders):
            raise self._outside(str(path))
        return resolved

    def bucket_url(self, url: str) -> str:
        """An `s3://` URL, if it lies under an allowed root."""
        if self.roots is None:
            return url
        prefixes = tuple(root.rstrip("/") + "/" for root in self.roots if "://" in root)
        if ".." in url.split("/") or not f"{url}/".startswith(prefixes):
            raise self._outside(url)
        return url

    def model(self, name: str) -> str:
        """A model's name, if the operator lists it or a pattern such as `timm/*` covers it."""
        if self.models is None or name in self.models:
            return name
        if ".." not in name and any(fnmatchcase(name, pattern) for pattern in self.models):
            return name
        raise ForbiddenError(
            f'This server does not load "{name}". It allows {", ".join(self.models) or "none"}; '
            "the operator can add more to DENOTA_ALLOWED_MODELS."
        )

    def check_replace(self, replace: bool) -> None:
        if replace and not self.may_replace:
            raise ForbiddenError("Replacing needs an admin key. Choose a new name instead.")

    @staticmethod
    def _outside(location: str) -> ForbiddenError:
        return ForbiddenError(
            f"{location} is outside the places that this server reads. Upload the files, "
            "or ask the operator to add the place to DENOTA_ROOTS."
        )

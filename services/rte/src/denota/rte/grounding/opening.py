"""Opening the pool that phrases are grounded in."""

from importlib.util import find_spec

from denota.core.access import Access
from denota.core.errors import InputError, UnavailableError
from denota.core.recent import Recent
from denota.core.settings import EnvSettings, Settings
from denota.core.store import Store
from denota.core.wording import some
from denota.rte.grounding.photos import SIGLIP
from denota.rte.grounding.pool import Pool
from denota.rte.grounding.pools import HOW_TO_ADD, Pools

_open = Recent[Pool](capacity=2)


class GroundingSettings(EnvSettings):
    pool: str | None = None
    web_photos: bool = False


def check_installed() -> None:
    if not find_spec("torch"):
        raise UnavailableError(
            "Grounding needs PyTorch, which this installation lacks. Use the full image, "
            "or install Denota with its dependencies."
        )


def _pool_name(name: str | None, settings: Settings) -> str:
    """The pool that was asked for, or else the one in `DENOTA_POOL`."""
    if name := name or GroundingSettings().pool:
        return name
    names = Pools(Store(settings.store)).names()
    hint = f"There are: {some(names)}." if names else f"There is none yet; {HOW_TO_ADD}"
    raise InputError(f"Name a pool of photos (--pool, or DENOTA_POOL). {hint}")


def open_pool(
    name: str | None = None, settings: Settings | None = None, access: Access | None = None
) -> Pool:
    """A stored pool, as it is now. The last few that were used stay in memory."""
    check_installed()
    settings = settings or Settings()
    pools = Pools(Store(settings.store))
    info = pools.info(_pool_name(name, settings))
    for model in filter(None, (info.setup.text_model, info.judge and SIGLIP)):
        (access or Access()).model(model)
    key = settings.store, info.data
    return _open.get(key, lambda: Pool(info, pools.read(info), settings))

"""Opening the pool, or the web, that phrases are grounded in."""

import threading
from collections import OrderedDict
from functools import partial
from importlib.util import find_spec

from denota.core.access import Access
from denota.core.errors import InputError, UnavailableError
from denota.core.protocols import Encode
from denota.core.settings import EnvSettings, Settings
from denota.core.store import Store
from denota.embedder import encode
from denota.rte.grounding.pool import Pool
from denota.rte.grounding.pools import HOW_TO_ADD, Pools

POOLS_IN_MEMORY = 2


class GroundingSettings(EnvSettings):
    pool: str | None = None
    web_photos: bool = False


def check_installed() -> None:
    if not find_spec("torch"):
        raise UnavailableError(
            "Grounding needs PyTorch, which this installation lacks. Use the full image, "
            "or install Denota with its dependencies."
        )


def encoder(settings: Settings) -> Encode:
    return partial(encode, settings=settings)


def pool_name(name: str | None, settings: Settings) -> str:
    """The pool that was asked for, or else the one in `DENOTA_POOL`."""
    if name := name or GroundingSettings().pool:
        return name
    names = Pools(Store(settings.store)).names()
    hint = f"There are: {', '.join(names)}." if names else f"There is none yet; {HOW_TO_ADD}"
    raise InputError(f"Name a pool of photos (--pool, or DENOTA_POOL). {hint}")


_open: OrderedDict[tuple[str, str], Pool] = OrderedDict()
_opening = threading.Lock()


def open_pool(
    name: str | None = None, settings: Settings | None = None, access: Access | None = None
) -> Pool:
    """A stored pool, as it is now. The last few that were used stay in memory."""
    check_installed()
    settings = settings or Settings()
    pools = Pools(Store(settings.store))
    info = pools.info(pool_name(name, settings))
    if access and info.setup.text_model:
        access.model(info.setup.text_model)
    key = settings.store, info.data
    with _opening:
        if key not in _open:
            _open[key] = Pool(info, pools.read(info), encoder(settings))
        _open.move_to_end(key)
        while len(_open) > POOLS_IN_MEMORY:
            _open.popitem(last=False)
        return _open[key]

"""The one analysis that is quick enough not to be a job."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import StringConstraints

from denota.analysis.mapping.mapper import Profiles
from denota.analysis.mapping.stored import profiles
from denota.core.web import CallerAccess, Jobs

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]

router = APIRouter(tags=["spaces"])


@router.get("/v1/spaces/{name}/profile")
def profile(
    name: str, key: Annotated[list[Text], Query(max_length=50)], access: CallerAccess, jobs: Jobs
) -> Profiles:
    """Words or phrases on the attributes of a stored mapping: a space whose method is `map`."""
    with jobs.engine.detached(access) as context:
        return profiles(name, key, context)

"""What the services' routes get from the gateway's app."""

from typing import Annotated

from fastapi import Depends, Request

from denota.core.access import Access
from denota.core.jobs import Dispatcher


async def _access(request: Request) -> Access:
    access: Access = request.state.access
    return access


async def _dispatcher(request: Request) -> Dispatcher:
    dispatcher: Dispatcher = request.app.state.dispatcher
    return dispatcher


CallerAccess = Annotated[Access, Depends(_access)]
"""What this caller may read and load."""

Jobs = Annotated[Dispatcher, Depends(_dispatcher)]
"""The way to jobs, and through `.engine` to the store and the settings."""

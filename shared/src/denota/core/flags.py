"""`Choices` as the options of a command."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from denota.core.tables.choices import Choices

_Command = Callable[..., None]


def with_choices(*names: str) -> Callable[[_Command], _Command]:
    """Swap a command's parameter `choices` for an option for each of these fields, or for all."""
    flags = [_flag(name) for name in names or Choices.model_fields]

    def decorate(command: _Command) -> _Command:
        @functools.wraps(command)
        def run(*arguments: Any, **options: Any) -> None:
            given = {flag.name: options.pop(flag.name, None) for flag in flags}
            command(*arguments, choices=Choices.of(given), **options)

        own = inspect.signature(command, eval_str=True).parameters.values()
        parameters = [*(one for one in own if one.name != "choices"), *flags]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {one.name: one.annotation for one in parameters}
        return run

    return decorate


def _flag(name: str) -> inspect.Parameter:
    field = Choices.model_fields[name]
    kind = list[str] | None if field.default == () else field.annotation
    option = Option(help=field.description, rich_help_panel="If a table is ambiguous")
    annotation = Annotated[kind, option]  # type: ignore[valid-type]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )

"""Where ccg2lambda is, and how to run it. `docs/ccg2lambda.md` describes each setting."""

import shlex
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_settings import NoDecode, SettingsConfigDict

from denota.core.errors import UnavailableError
from denota.core.settings import EnvSettings


def _words(value: object) -> object:
    return shlex.split(value) if isinstance(value, str) else value


def _anchored(program: str) -> str:
    """Programs start in the installation's folder, where a relative path would mean another."""
    return str(Path(program).expanduser().absolute()) if "/" in program else program


_Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
_LOWER = BeforeValidator(lambda value: str(value).strip().lower())


class Ccg2lambdaSettings(EnvSettings):
    model_config = SettingsConfigDict(env_prefix="DENOTA_CCG2LAMBDA_")

    folder: _Folder | None = Field(None, validation_alias="DENOTA_CCG2LAMBDA")
    command: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_words)] = ()
    python: str = "python3"
    coq: _Folder | None = None
    prover: Annotated[Literal["coq", "z3"], _LOWER] = "coq"
    parser: Annotated[Literal["auto", "denota", "candc"], _LOWER] = "auto"
    templates: str = "en/semantic_templates_en_event.yaml"
    # ccg2lambda's third mode, `naive`, is written to hand the sentences' words to a shell.
    abduction: Annotated[Literal["spsa", "no"], _LOWER] = "spsa"
    timeout: float = Field(100, gt=0, le=86_400)

    @property
    def interpreter(self) -> str:
        return self.python if self.command else _anchored(self.python)

    @classmethod
    def read(cls) -> Self:
        """From the environment. A wrong value is the operator's to mend, not the caller's."""
        try:
            return cls()
        except ValidationError as error:
            finding = error.errors()[0]
            name = f"DENOTA_CCG2LAMBDA_{finding['loc'][0]}".upper()
            raise UnavailableError(f"{name}: {finding['msg']}.") from None

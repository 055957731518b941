"""The entailment service's settings."""

from pathlib import Path

from pydantic import PositiveFloat, PositiveInt

from denota.core.settings import CommaList, EnvSettings


class EntailmentSettings(EnvSettings):
    """`docs/entailment.md` describes each field."""

    templates: Path | None = None
    axioms: CommaList = ()
    verbocean: Path | None = None
    proof_effort: PositiveInt = 500_000
    proof_seconds: PositiveFloat = 10
    entailment_workers: PositiveInt | None = None
    entailment_queue: PositiveInt = 2000

    @property
    def hard_limit(self) -> float:
        """Seconds after which a worker is ended, should z3 not stop by itself."""
        return 2 * self.proof_seconds + 1

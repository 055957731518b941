"""The `ccg2lambda` engine: a wrapper for an installation that the user already has."""

from denota.rte.ccg2lambda.engine import Ccg2lambda
from denota.rte.ccg2lambda.settings import Ccg2lambdaSettings

__all__ = ["Ccg2lambda", "Ccg2lambdaSettings"]

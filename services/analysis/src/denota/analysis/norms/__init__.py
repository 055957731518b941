"""Human ratings of words."""

from denota.analysis.norms.ratings import OVERALL, Norms
from denota.analysis.norms.read import NormsLike, as_norms, read_norms

__all__ = ["OVERALL", "Norms", "NormsLike", "as_norms", "read_norms"]

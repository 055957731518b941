"""What vectors encode, and how they compose."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from denota.analysis.brain.matrix_files import read_rdms, read_subjects
from denota.analysis.brain.responses import Responses, read_responses
from denota.analysis.brain.subjects import Subjects
from denota.analysis.composition.evaluation import compose
from denota.analysis.composition.phrases import read_phrases, read_visual_genome
from denota.analysis.fusion.linear import concatenate, ridge_fusion
from denota.analysis.judgements.scores import similarity
from denota.analysis.judgements.sets import read_judgements
from denota.analysis.mapping.mapper import Mapper, fit_mapping
from denota.analysis.mapping.scores import score_mapping
from denota.analysis.norms import Norms, read_norms
from denota.analysis.study.job import run_study

if TYPE_CHECKING:
    from denota.analysis.fusion.multimodal_skip_gram import mmskip
    from denota.analysis.geometry.analysis import rsa
    from denota.analysis.mapping.estimators import BandedRidge, VoxelwiseRidge

__all__ = [
    "BandedRidge",
    "Mapper",
    "Norms",
    "Responses",
    "Subjects",
    "VoxelwiseRidge",
    "compose",
    "concatenate",
    "fit_mapping",
    "mmskip",
    "read_judgements",
    "read_norms",
    "read_phrases",
    "read_rdms",
    "read_responses",
    "read_subjects",
    "read_visual_genome",
    "ridge_fusion",
    "rsa",
    "run_study",
    "score_mapping",
    "similarity",
]
# Imported on first use, so that no command waits for numba or scikit-learn without need.
_SLOW = {
    "BandedRidge": "mapping.estimators",
    "VoxelwiseRidge": "mapping.estimators",
    "mmskip": "fusion.multimodal_skip_gram",
    "rsa": "geometry.analysis",
}


def __getattr__(name: str) -> Any:
    if name not in _SLOW:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_SLOW[name]}"), name)

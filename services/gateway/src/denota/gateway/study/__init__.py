"""A whole study, from media, a corpus and norms to a report.

It lives in the gateway because it needs both the embedder and the analysis.
"""

from denota.gateway.study.job import STUDY, StudyRequest, run_study

__all__ = ["STUDY", "StudyRequest", "run_study"]

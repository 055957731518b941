"""The kinds of job that this service runs."""

from denota.analysis.jobs.compose import COMPOSE
from denota.analysis.jobs.fuse import FUSE
from denota.analysis.jobs.mapping import MAP
from denota.analysis.jobs.rsa import RSA
from denota.analysis.jobs.similarity import SIMILARITY
from denota.analysis.study.job import STUDY

KINDS = (RSA, FUSE, SIMILARITY, MAP, COMPOSE, STUDY)

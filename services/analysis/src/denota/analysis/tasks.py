"""The kinds of job that this service runs."""

from denota.analysis.jobs.rsa import RSA

KINDS = (RSA,)

"""The noise ceiling of human IT, from Denota and from rsatoolbox 0.3.2.

python -m benchmarks.analysis_ceiling ../shared/data/lexical/kriegeskorte92/92_brainRDMs.mat
"""

import sys

import numpy as np
from rsatoolbox.inference import boot_noise_ceiling
from rsatoolbox.rdm import RDMs
from scipy.io import loadmat

from denota.analysis import read_subjects
from denota.analysis.geometry.ceiling import noise_ceiling


def main(path: str) -> None:
    ours = read_subjects(path, [str(number) for number in range(92)]).matrices
    sessions = np.array(loadmat(path)["RDMs"][0]["RDM"].tolist(), float)
    theirs = RDMs(sessions.mean(axis=1))
    for method, name in (("spearman", "spearman"), ("pearson", "corr"), ("kendall", "tau-a")):
        both = (*noise_ceiling(ours, 92, method), *boot_noise_ceiling(theirs, name))
        print("{:9} Denota {:.6f} {:.6f}   rsatoolbox {:.6f} {:.6f}".format(method, *both))


if __name__ == "__main__":
    main(sys.argv[1])

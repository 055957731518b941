"""Write the 92 images of Kriegeskorte et al. (2008) as files, with the list that RSA needs.

python examples/inferior_temporal/unpack.py SUPPLEMENT.mat FOLDER
"""

import sys
from pathlib import Path

from PIL import Image
from scipy.io import loadmat


def unpack(supplement: Path, folder: Path) -> None:
    (folder / "images").mkdir(parents=True, exist_ok=True)
    names = []
    for number, stimulus in enumerate(loadmat(supplement)["stimuli_92objs"].flat, 1):
        names.append(f"{number:02}.png")
        Image.fromarray(stimulus["image"]).save(folder / "images" / names[-1])
    (folder / "items.txt").write_text("\n".join(names) + "\n")


if __name__ == "__main__":
    unpack(*map(Path, sys.argv[1:]))

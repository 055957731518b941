"""Drawn pictures with captions."""

import io

import numpy as np
from PIL import Image, ImageDraw

CAPTIONS = {
    "grass": ["Tall green grass in a field.", "A field of grass.", "People walk across a field."],
    "ball": ["A red ball.", "A child kicks a round ball.", "The ball lies on the floor."],
    "sofa": ["A sofa in a living room.", "A man sleeps on a sofa.", "A striped sofa."],
}


def draw(kind, seed, size=96):
    """Pictures of one kind look alike, and no two are the same."""
    random = np.random.default_rng(seed)
    image = Image.new("RGB", (size, size), "darkgreen" if kind == "grass" else "white")
    pen = ImageDraw.Draw(image)
    if kind == "grass":
        for x, y, lean in random.integers(0, size, (300, 3)).tolist():
            pen.line([x, y, x + lean % 7 - 3, y - 20], "yellowgreen")
    elif kind == "ball":
        pen.circle((size / 2 + seed % 9, size / 2), size / 4 + seed % 11, "red")
    else:
        for y in range(seed % 5, size, 9 + seed % 4):
            pen.rectangle([0, y, size, y + 3], "navy")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def write_scenes(folder, each=3):
    """`each` pictures of each kind, and the table of their captions."""
    rows = ["image\tcaption"]
    (folder / "images").mkdir(parents=True)
    for kind, captions in CAPTIONS.items():
        for number in range(each):
            (folder / f"images/{kind}{number}.png").write_bytes(draw(kind, number))
            rows.append(f"images/{kind}{number}.png\t{captions[number % 3]}")
    (folder / "captions.tsv").write_text("\n".join(rows) + "\n")
    return folder / "captions.tsv"

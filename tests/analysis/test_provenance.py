from denota.analysis.provenance import describe, layers_of, sources
from denota.core import Space


def test_layers_from_unlike_extractions_are_not_joined_in_one_curve():
    def extracted(layer, aggregate, runtimes=()):
        record = {"method": "embed", "model": "m", "by": "concept", "runtimes": runtimes}
        return Space("L", ["a"], [[1]], record | {"layer": layer, "aggregate": aggregate})

    spaces = {
        "L.a": extracted("a", "mean", ["onnxruntime"]),
        "L.b": extracted("b", "max"),
        "L.c": extracted("c", "mean"),
        "L.d": extracted("d", "max"),
    }
    assert layers_of(sources(spaces)) == {
        "L (extraction 1)": {"L.a": "a", "L.c": "c"},
        "L (extraction 2)": {"L.b": "b", "L.d": "d"},
    }
    assert '"L (extraction 2)" were taken from layers b and d' in describe(spaces)
    del spaces["L.b"], spaces["L.d"]
    assert list(layers_of(sources(spaces))) == ["L"]

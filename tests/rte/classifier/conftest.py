from tests.rte.grounding.conftest import scenes, scenes_store

__all__ = ["scenes", "scenes_store"]

"""A package, so that its tests share one browser and one server, which end with it."""

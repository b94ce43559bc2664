"""Programs that write files of this repository: the engine's weights, and the docs' pictures."""

worker: patchwork run

"""The command and the controls of Home."""

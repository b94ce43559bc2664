"""Reading and writing tournaments."""

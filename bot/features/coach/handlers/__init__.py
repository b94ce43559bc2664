"""The coach's commands and controls."""

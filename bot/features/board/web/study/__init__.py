"""The board on which an ended game, or an attached record, is studied."""

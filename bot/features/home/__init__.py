"""The front door: Home, the welcome, and the answer to a mention."""

"""The computer opponent. `answers` is light; `player` and all behind it load numba."""

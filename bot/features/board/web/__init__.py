"""The board's server. The files of its page are in `../page`."""

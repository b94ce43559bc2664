"""What each forked bot would otherwise work out for itself."""

import gc

import renderers
from bot.hosting import features
from locales.languages import codes, nearest

features.load()
renderers.warm(renderers.THEMES[0])
for code in codes():
    nearest(code)
gc.freeze()  # or each bot's first collection would copy all of this

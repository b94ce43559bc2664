"""What each forked bot would otherwise work out for itself."""

import renderers
from locales.languages import codes, nearest

renderers.warm(renderers.THEMES[0])
for code in codes():
    nearest(code)

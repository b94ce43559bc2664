"""`python -m locales [CODE ...]` brings the template and the languages' files up to date.

It then lists what is wrong with the translations, and exits with 1 if anything is.
"""

import sys
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from locales.checks import report
from locales.extraction import extracted
from locales.languages import FOLDER, codes, read

TEMPLATE = FOLDER / "patchwork.pot"
_MOST_LISTED = 10


def written(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    return file.getvalue().rstrip() + b"\n"


def _update(file: Path, template: Catalog) -> list[str]:
    """Returns the faults that are left."""
    catalogue = read(file)
    catalogue.update(template)
    file.write_bytes(written(catalogue))
    faults = list(report(read(file), template))
    # In a new language, these would bury the real mistakes.
    if len(empty := [each for each in faults if each.endswith(": untranslated")]) > _MOST_LISTED:
        faults = [*(each for each in faults if each not in empty), f"{len(empty)} untranslated"]
    return [f"{file.name}: {fault}" for fault in faults]


def main(wanted: list[str]) -> int:
    if unknown := set(wanted) - set(codes()[1:]):
        print(f"There is no locales/{unknown.pop()}.po; see docs/developers/translating.md.")
        return 1
    TEMPLATE.write_bytes(text := written(extracted()))
    template = read_po(BytesIO(text))  # with its notes wrapped, as each language's file has them
    faults = [f for code in wanted or codes()[1:] for f in _update(FOLDER / f"{code}.po", template)]
    print(*faults, f"{len(template)} sentences{'.' if faults else ', and no faults.'}", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

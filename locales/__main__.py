"""`python -m locales` writes the template of the catalogue, from the sentences in the source."""

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

TEMPLATE = Path(__file__).with_name("patchwork.pot")
_ROOT = TEMPLATE.parents[1]


def extracted() -> Catalog:
    catalogue = Catalog()
    for package in ("bot", "renderers"):
        for file, _, sentence, _, context in extract_from_dir(
            _ROOT / package, keywords={"tr": None, "N_": None, "trn": (1, 2), "trc": ((1, "c"), 2)}
        ):
            place = (Path(package, file).as_posix(), 0)
            catalogue.add(sentence, locations=[place], context=context)
    return catalogue


def main() -> None:
    written = BytesIO()
    write_po(
        written, extracted(), width=100, omit_header=True, sort_by_file=True, include_lineno=False
    )
    header = b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
    TEMPLATE.write_bytes(header + written.getvalue().rstrip() + b"\n")


if __name__ == "__main__":
    main()

"""The `tour` command: tours as a PDF to hand out."""

import argparse
from pathlib import Path

from explorer import process
from explorer.cli import console, options, preflight
from explorer.errors import FileError
from explorer.translation import ENGLISH, _, in_language, languages, untranslated


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "tour",
        help=_("save tours as a PDF"),
        description=_("Save tours as a PDF, with a page for each slide. It needs no display."),
    )
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        default=[],
        type=Path,
        metavar="FILE",
        help=_("tour files (default: the whole lecture)"),
    )
    add("-o", "--output", required=True, type=Path, metavar="OUT.pdf", help=_("the file to write"))
    add(
        "--language",
        choices=languages(),
        help=_("of the lecture and the slides' labels (default: the first file's, or en)"),
    )
    add("--no-answers", action="store_true", help=_("leave out the answers, for a worksheet"))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from explorer.storage.atomic import write_atomically
    from explorer.storage.outputs import check_output
    from explorer.tours.tour import built_in
    from explorer.tours.tour_file import read_tour

    tours = [read_tour(path) for path in args.files]
    language = args.language or (tours[0].language if tours else ENGLISH)
    with in_language(language):
        paths = args.files or built_in()
    check_output(args.output, paths)
    if args.output.suffix.lower() != ".pdf":
        raise FileError(args.output, _("a handout is a PDF"), _("End its name with .pdf."))
    process.prepare_for_drawing()
    preflight.check()
    from explorer.gui.shell.handout import Handout

    with console.progress_bar():
        made = Handout(paths, language, answers=not args.no_answers).make()
    with untranslated():
        write_atomically(args.output, made)
        console.note(_("Saved {paths}").format(paths=args.output))

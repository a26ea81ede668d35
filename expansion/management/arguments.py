from argparse import ArgumentParser
from pathlib import Path


def add_corpus(parser: ArgumentParser) -> None:
    kinds = "MediaWiki XML, JSON Lines, text files or folders of them, compressed or not"
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help=kinds)

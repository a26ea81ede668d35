"""PPTX. Only paragraphs and descriptions change, and every shape stays where it is."""

from collections.abc import Iterator
from functools import cache

from translation.core.languages import Language
from translation.documents.office import drawing
from translation.documents.office.package import PRESENTATION, Package
from translation.documents.office.places import Place, parsed, untranslated
from translation.documents.office.strings import text_place
from translation.documents.runs import Parsed
from translation.documents.safe_xml import Element

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
#: What a master's placeholder is called, where a slide's has another name.
_KINDS = {"ctrTitle": "title", "subTitle": "body", "obj": "body"}


def parse(data: bytes) -> Parsed:
    package = Package(data, PRESENTATION)
    main = package.main()
    presentation = package.part(main)
    slides = list(package.listed(main, presentation.iter("{*}sldId")).values())
    places: list[Place] = []
    comments: list[Place] = []
    for name in slides:
        for part in (name, *package.related(name, "notesSlide").values()):
            places += drawing.places(package.part(part), _alignments(package, part))
        places += drawing.embedded(package, name)
        for root in map(package.part, package.related(name, "comments").values()):
            comments += [*drawing.places(root), *map(text_place, root.iter("{*}text"))]
    # After the slides, so that a footer does not take an abbreviation's first mention.
    for name in (*package.names("slideLayout"), *package.names("slideMaster")):
        inherited = _alignments(package, name)
        places += (drawing.paragraph_place(p, inherited) for p in _shown(package.part(name)))
    roots = list(map(package.part, slides))

    def finish(language: Language) -> None:
        if language.rtl:
            presentation.set("rtl", "1")
            for root in roots:
                drawing.turn_tables(root)

    def number(*tags: str) -> int:
        return sum(1 for root in roots for _ in root.iter(*tags))

    left = untranslated(
        {
            "picture": number("{*}pic"),
            "embedded object": number("{*}oleObj"),
            "equation": number("{*}oMath"),
        }
    )
    return parsed(package, places, comments, left + drawing.charts_left(package), finish)


def _placeholder(shape: Element | None) -> Element | None:
    return None if shape is None else shape.find("{*}nvSpPr/{*}nvPr/{*}ph")


def _kind(placeholder: Element) -> str:
    kind = placeholder.get("type", "obj")
    return _KINDS.get(kind, kind)


def _shown(template: Element) -> Iterator[Element]:
    """The paragraphs of a layout or master that slides show: not `Click to add a title`."""
    for paragraph in template.iter("{*}p"):
        placeholder = _placeholder(next(paragraph.iterancestors("{*}sp"), None))
        if placeholder is None or _kind(placeholder) in ("ftr", "hdr"):
            yield paragraph


def _alignments(package: Package, name: str) -> drawing.Inherited:
    """A paragraph inherits from its shape, the layout's placeholder, and then the master's."""
    layouts = list(package.related(name, "slideLayout").values())[:1]
    masters = list(package.related((layouts or [name])[0], "slideMaster").values())[:1]

    @cache
    def styles(kind: str, index: str) -> list[Element | None]:
        found = []
        for part in (*layouts, *masters):
            for shape in package.part(part).iter("{*}sp"):
                other = _placeholder(shape)
                if other is not None and (
                    other.get("idx", "0") == index if part in layouts else _kind(other) == kind
                ):
                    found.append(shape.find("{*}txBody/{*}lstStyle"))
        style = f"{kind}Style" if kind in ("title", "body") else "otherStyle"
        return found + [package.part(part).find(f"{{*}}txStyles/{{*}}{style}") for part in masters]

    def inherited(paragraph: Element) -> str:
        own = paragraph.find("{*}pPr")
        level = own.get("lvl", "0") if own is not None else "0"
        path = f"{{*}}lvl{int(level) + 1 if level in tuple('012345678') else 1}pPr[@algn]"
        lists = [next(paragraph.itersiblings("{*}lstStyle", preceding=True), None)]
        placeholder = _placeholder(next(paragraph.iterancestors("{*}sp"), None))
        if placeholder is not None:
            lists += styles(_kind(placeholder), placeholder.get("idx", "0"))
        said = (e for style in lists if style is not None for e in style.iterfind(path))
        return next((element.get("algn", "l") for element in said), "l")

    return inherited

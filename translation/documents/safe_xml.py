"""XML from users: no entities, no network, bounded size and depth."""

from lxml import etree

from translation.documents import limits
from translation.documents.limits import DocumentError

Element = etree._Element
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_TOO_DEEP = etree.XPath(f"boolean({'/*' * (limits.MAX_DEPTH + 1)})")


def parse_xml(data: bytes, what: str) -> Element:
    limits.check(data.count(b"<"), limits.MAX_TAGS, "XML tags")
    limits.check(data.count(b"="), 2 * limits.MAX_TAGS, "XML attributes")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        # The parser has limits of its own, and may reach them first.
        if b"<!ENTITY" in data:
            raise DocumentError(limits.ENTITIES) from error
        if "depth" in error.msg:
            limits.check_depth(limits.MAX_DEPTH + 1)
        raise DocumentError(
            f"This file is damaged or is not {what}: its XML is not well formed "
            f"({error.msg[:150]}). Save it again from the program that made it."
        ) from error
    definition = root.getroottree().docinfo.internalDTD
    if (definition and definition.entities()) or next(root.iter(etree.Entity), None) is not None:
        raise DocumentError(limits.ENTITIES)
    if _TOO_DEEP(root):
        limits.check_depth(limits.MAX_DEPTH + 1)
    return root


def to_bytes(root: Element) -> bytes:
    tree = root.getroottree()
    standalone = tree.docinfo.standalone or None
    return etree.tostring(tree, encoding="UTF-8", xml_declaration=True, standalone=standalone)


def name_of(element: Element) -> str:
    """Without its namespace. A comment has no name."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def sibling_tag(element: Element, name: str) -> str:
    """The name in the element's own namespace."""
    return str(element.tag).removesuffix(name_of(element)) + name


def shell(element: Element) -> Element:
    """A copy without content."""
    return element.makeelement(element.tag, dict(element.attrib))

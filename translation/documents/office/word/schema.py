"""Names in WordprocessingML, and the order in which Word insists on finding properties."""

from translation.documents.safe_xml import Element, name_of

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
VAL = f"{W}val"

_ORDERS = {
    "rPr": "ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike "
    "outline shadow emboss imprint noProof snapToGrid vanish webHidden color spacing w kern "
    "position sz szCs highlight u effect bdr shd fitText vertAlign rtl cs em lang",
    "pPr": "pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr "
    "suppressLineNumbers pBdr shd tabs suppressAutoHyphens kinsoku wordWrap overflowPunct "
    "topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd snapToGrid spacing ind "
    "contextualSpacing mirrorIndents suppressOverlap jc",
    "tblPr": "tblStyle tblpPr tblOverlap bidiVisual",
    "sectPr": "headerReference footerReference footnotePr endnotePr type pgSz pgMar paperSrc "
    "pgBorders lnNumType pgNumType cols formProt vAlign noEndnote titlePg textDirection bidi",
    "p": "pPr",
    "r": "rPr",
    "tbl": "tblPr",
}
_RANKS = {
    parent: {f"{W}{name}": rank for rank, name in enumerate(order.split())}
    for parent, order in _ORDERS.items()
}


def child(parent: Element, name: str) -> Element:
    """The parent's child of this name, added in its proper place if it is missing."""
    tag, ranks = f"{W}{name}", _RANKS[name_of(parent)]
    position = 0
    for number, sibling in enumerate(parent, 1):
        if sibling.tag == tag:
            return sibling
        if ranks.get(str(sibling.tag), len(ranks)) < ranks[tag]:
            position = number
    added = parent.makeelement(tag)
    parent.insert(position, added)
    return added


def switch(parent: Element, name: str) -> None:
    child(parent, name).attrib.pop(VAL, None)

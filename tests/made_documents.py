"""The parts of small EPUB, DOCX and PPTX files."""

OFFICE = "http://schemas.openxmlformats.org"
WORD = f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:m="{OFFICE}/officeDocument/2006/math"'
DECK = f'xmlns:p="{OFFICE}/presentationml/2006/main" xmlns:a="{OFFICE}/drawingml/2006/main" xmlns:r="{OFFICE}/r"'


def relations(*pairs):
    rows = (f'<Relationship Id="r{at}" Type="{OFFICE}/{kind}" Target="{to}"/>' for at, (kind, to) in enumerate(pairs))
    return f"<Relationships>{''.join(rows)}</Relationships>"


def epub(pages, contents, version=3, css=""):
    """`pages` are bodies by name, in reading order. `contents` are (title, target, entries below)."""

    def items(entries):
        rows = (f'<li><a href="{to}">{title}</a>{items(below) if below else ""}</li>' for title, to, below in entries)
        return f"<ol>{''.join(rows)}</ol>"

    def points(entries):
        point = '<navPoint><navLabel><text>{}</text></navLabel><content src="{}"/>{}</navPoint>'
        return "".join(point.format(title, to, points(below)) for title, to, below in entries)

    toc = (
        'href="nav.xhtml" properties="nav"' if version == 3 else 'href="toc.ncx" media-type="application/x-dtbncx+xml"'
    )
    manifest = "".join(
        f'<item id="{name}" href="{name}" media-type="application/xhtml+xml"/>' for name in sorted(pages)
    )
    spine = "".join(f'<itemref idref="{name}"/>' for name in pages)
    head = '<?xml version="1.0"?><html><head><title/><link rel="stylesheet" href="a.css"/></head>'
    return {
        "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": '<package xmlns:dc="dc"><metadata><dc:title>School Physics</dc:title></metadata>'
        f'<manifest><item id="toc" {toc}/>{manifest}</manifest><spine>{spine}</spine></package>',
        "OPS/nav.xhtml": f'<html><body><nav epub:type="toc">{items(contents)}</nav></body></html>',
        "OPS/toc.ncx": f"<ncx><navMap>{points(contents)}</navMap></ncx>",
        "OPS/a.css": css,
        **{f"OPS/{name}": f"{head}<body>{body}</body></html>" for name, body in pages.items()},
    }


def run(text, format=""):
    return f"<w:r><w:rPr>{format}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(runs, style=None, format=""):
    format = f'<w:pStyle w:val="{style}"/>' * bool(style) + format
    return f"<w:p><w:pPr>{format}</w:pPr>{runs if runs.startswith('<') else run(runs)}</w:p>"


def docx(*paragraphs):
    """The styles' ids are those of a German Word, whose names stay English."""
    styles = {
        "berschrift1": '<w:name w:val="heading 1"/>',
        "berschrift2": '<w:name w:val="heading 2"/>',
        "Own": '<w:name w:val="Ours"/><w:basedOn w:val="Outlined"/>',
        "Outlined": '<w:basedOn w:val="Own"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr>',
        "Titel": '<w:name w:val="Title"/>',
        "Verzeichnis1": '<w:name w:val="toc 1"/>',
        "Fett": "<w:rPr><w:b/></w:rPr>",
    }
    rows = "".join(f'<w:style w:styleId="{name}">{style}</w:style>' for name, style in styles.items())
    return {
        "word/document.xml": f"<w:document {WORD}><w:body>{''.join(paragraphs)}</w:body></w:document>",
        "word/_rels/document.xml.rels": relations(("styles", "styles.xml"), ("numbering", "numbering.xml")),
        "word/styles.xml": f"<w:styles {WORD}>{rows}</w:styles>",
        "word/numbering.xml": f'<w:numbering {WORD}><w:abstractNum w:abstractNumId="0"><w:lvl>'
        '<w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>',
    }


def shape(*runs, role=None, top=3000):
    """One paragraph. A run is text, or (text, attributes, children)."""
    holder = f'<p:ph type="{role}"/>' * bool(role)
    runs = ((each, "", "") if isinstance(each, str) else each for each in runs)
    text = "".join(f"<a:r><a:rPr {given}>{inner}</a:rPr><a:t>{text}</a:t></a:r>" for text, given, inner in runs)
    return (
        f'<p:sp><p:nvSpPr><p:nvPr>{holder}</p:nvPr></p:nvSpPr><p:spPr><a:xfrm><a:off x="0" y="{top}"/></a:xfrm>'
        f"</p:spPr><p:txBody><a:p>{text}</a:p></p:txBody></p:sp>"
    )


def pptx(*slides, notes=None, hidden=()):
    """Each slide is a list of shapes. Their files are numbered backwards, as after they were moved about."""
    page = "<p:sld {} show='{:d}'><p:cSld><p:spTree>{}</p:spTree></p:cSld></p:sld>"
    names = [f"slide{number}.xml" for number in range(len(slides), 0, -1)]
    ids = "".join(f'<p:sldId id="9" r:id="r{at}"/>' for at in range(len(slides)))
    parts = {
        "ppt/presentation.xml": f'<p:d {DECK}><p:sldIdLst>{ids}</p:sldIdLst><p:sldSz cx="9000" cy="7000"/></p:d>',
        "ppt/_rels/presentation.xml.rels": relations(*(("slide", f"slides/{name}") for name in names)),
    }
    for number, (name, shapes) in enumerate(zip(names, slides, strict=True), 1):
        parts[f"ppt/slides/{name}"] = page.format(DECK, number not in hidden, "".join(shapes))
        if number in (notes or {}):
            parts[f"ppt/slides/_rels/{name}.rels"] = relations(("notesSlide", f"../notes/{name}"))
            parts[f"ppt/notes/{name}"] = page.format(DECK, True, shape(notes[number], role="body"))
    return parts

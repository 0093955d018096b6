"""Small workbooks, as bytes."""

import io
import zipfile

import openpyxl


def workbook(merge=None, formats=None, **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    for cell, code in (formats or {}).items():
        tab[cell].number_format = code
    if merge:
        tab.merge_cells(merge)
    book.save(out := io.BytesIO())
    return out.getvalue()


def open_document(rows, repeats=1):
    """A cell is its text, or its text and its XML attributes."""

    def cell(content):
        text, attributes = (content, 'office:value-type="string"') if isinstance(content, str) else content
        if text is None:
            return "<table:covered-table-cell/>"
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    body = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    spaces += ' xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="A">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()

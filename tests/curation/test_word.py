"""Word tables as a person sees them."""

import io

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from curation.readers.files import read_contents

HEADER = ["Power (W)", "Flow (mL/min)", "Gap (mm)", "Conversion (%)"]


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content):
    return f"<w:p>{content if content.startswith('<') else run(content)}</w:p>"


def cell(content):
    return f"<w:tc>{content if content.endswith('</w:p>') else paragraph(content)}</w:tc>"


def row(*cells, properties=""):
    return f"<w:tr><w:trPr>{properties}</w:trPr>{''.join(cell(str(text)) for text in cells)}</w:tr>"


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def control(content, is_empty=False):
    settings = "<w:showingPlcHdr/>" if is_empty else ""
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def math(name, **parts):
    content = "".join(f"<m:{part}><m:r><m:t>{text}</m:t></m:r></m:{part}>" for part, text in parts.items())
    return f"<m:oMath><m:{name}>{content}</m:{name}></m:oMath>"


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{mark}"/></w:r>' for mark in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>REF</w:instrText></w:r>{instruction}{separate}{result}{end}"


def document(*blocks):
    made = docx.Document()
    made.styles.add_style("Wrong", WD_STYLE_TYPE.CHARACTER).font.strike = True
    made.styles.add_style("Old", WD_STYLE_TYPE.CHARACTER).base_style = made.styles["Wrong"]
    made.styles.add_style("Aside", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    note = f'<w:footnote w:id="2">{paragraph("doi 10.5555/a")}</w:footnote>'
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes, made.part.package)
    made.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    made.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w', 'm', 'wp')}>{''.join(blocks)}</w:body>"))
    stream = io.BytesIO()
    made.save(stream)
    return stream.getvalue()


def grids(*blocks):
    return read_contents(document(*blocks), "si.docx").grids


FOOTNOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'
CELLS = {
    "superscript": (run("30") + run("1", '<w:vertAlign w:val="superscript"/>'), "30¹"),
    "raised by position": (run("30") + run("1", '<w:position w:val="8"/>'), "30¹"),
    "all of it moved": (run("30", '<w:position w:val="8"/>'), "30"),
    "power": (run("2.5×") + math("sSup", e=10, sup="−2"), "2.5×10⁻²"),
    "subscript": (math("sSub", e="CO", sub=2), "CO2"),
    "fraction": (math("f", num="mL", den="g h"), "mL/(g h)"),
    "mixed fraction": (run("2") + math("f", num=1, den=2), "2 1/2"),
    "root": (math("rad", deg="", e=2), "√2"),
    "brackets": (run("Power ") + math("d", e="W"), "Power (W)"),
    "embedded equation": (run("25") + "<w:r><w:object/></w:r>", "25[object]"),
    "picture": (run("25") + "<w:r><w:drawing><wp:inline/></w:drawing></w:r>", "25[picture]"),
    "symbols": ('<w:r><w:sym w:font="Symbol" w:char="F0A3"/><w:t>5</w:t></w:r>', "≤5"),
    "Symbol font": (run("m", '<w:rFonts w:ascii="Symbol"/>') + run("m"), "μm"),
    "line break": ("<w:r><w:t>220</w:t><w:br/><w:t>260</w:t></w:r>", "220\n260"),
    "paragraphs": (paragraph("220") + paragraph("260"), "220\n260"),
    "hyphen": ("<w:r><w:t>10</w:t><w:noBreakHyphen/><w:t>20</w:t></w:r>", "10-20"),
    "control": (control(run("30")), "30"),
    "control of a paragraph": (control(paragraph("30")) + paragraph(""), "30"),
    "prompt": (control(run("0.0"), is_empty=True), ""),
    "prompt of a paragraph": (control(paragraph("0.0"), is_empty=True) + paragraph(""), ""),
    "tracked change": (f"<w:del><w:r><w:delText>4</w:delText></w:r></w:del><w:ins>{run('45')}</w:ins>", "45"),
    "struck": (run("4", "<w:dstrike/>") + run("45", '<w:strike w:val="0"/>'), "45"),
    "struck by a style": (run("4", '<w:rStyle w:val="Old"/>') + run("45"), "45"),
    "hidden": (run("45") + run("0", "<w:vanish/>"), "45"),
    "hidden by a style": (
        paragraph(f'<w:pPr><w:pStyle w:val="Aside"/></w:pPr>{run(4)}') + paragraph("45"),
        "45",
    ),
    "field": (field(field("", run("9")), run("[12]")), "[12]"),
    "footnote": (run("30") + FOOTNOTE, "30"),
    "footnote alone": (FOOTNOTE, "doi 10.5555/a"),
    "small table": (table(row(220, 260)) + paragraph(""), "220\n260"),
}


@pytest.mark.parametrize(("content", "text"), CELLS.values(), ids=CELLS)
def test_a_cell(content, text):
    assert grids(table(row(content, "end")))[0].rows == [[text, "end"]]


def test_content_controls_around_cells_rows_and_tables():
    cells = control(cell("1")) + control(cell("Click here"), is_empty=True) + cell("3")
    (grid,) = grids(control(table(row("a", "b", "c"), control(f"<w:tr>{cells}</w:tr>"))))
    assert grid.rows == [["a", "b", "c"], ["1", "", "3"]]


def test_deleted_and_hidden_rows_are_left_out_with_a_warning(checked):
    vanished = [run(text, "<w:vanish/>") for text in (40, 50, 2, 11)]
    rows = [row(20, 50, 2, 9), row(30, 50, 2, 10, properties="<w:del/>"), row(*vanished), row(50, 50, 2, 12)]
    records, report = checked(document(table(row(*HEADER), *rows)), lab="ours")
    assert records["power_w"].tolist() == [20, 50]
    assert "row 3: the row is struck through" in report
    assert "row 4: the row is hidden" in report


def test_a_table_within_a_frame_is_read(checked):
    inner = table(row(*HEADER), row(20, 50, 2, 9))
    records, _ = checked(document(table(row(paragraph("Table 1") + inner + paragraph("")))), lab="ours")
    assert records["power_w"].tolist() == [20]


@pytest.mark.parametrize(
    ("between", "first_row", "powers"),
    [
        ("", (30, 50, 2, 10), [20, 30]),
        ("S4", (30, 50, "n.r.", 10), [20, 30]),
        ("Table S1 (continued)", (30, 50, 2, 10), [20, 30]),
        ("Table S1. Cont.", (30, 50, 2, 10), [20, 30]),
        ("Table S2. Results in a second reactor", HEADER, [20]),
        ("Table S2. Continuous runs", (30, 50, 2, 10), [20]),
        ("Table S2. Runs continued for 2 h", (30, 50, 2, 10), [20]),
        ("", (1, 2, 3, 4), [20]),
        ("", ("1 h", "2 h", "4 h", "8 h"), [20]),
    ],
)
def test_only_a_continuation_is_joined_to_the_table_above(checked, between, first_row, powers):
    content = document(table(row(*HEADER), row(20, 50, 2, 9)), paragraph(between), table(row(*first_row)))
    records, report = checked(content, lab="ours")
    assert "error" not in report
    assert records["power_w"].tolist() == powers


def test_a_caption_names_its_table_and_says_what_was_run(sheet, checked):
    runs = table(row("Power (W)", "Flow (sccm)", "Conversion (%)"), row(20, 40, 9.5))
    blocks = [paragraph("Table S3. Runs."), runs, paragraph("Note: flows are given at 25 °C.")]
    blocks += [paragraph("Table S4. Runs in a gliding arc."), runs]
    path = sheet(document(*blocks), "si.docx")
    records, _ = checked(path, lab="ours", sheet="S3")
    assert records["flow_ml_min"].tolist() == pytest.approx([40 * 24.24 / 24.465], rel=1e-3)
    assert "gliding arc" in checked(path, lab="ours", sheet="S4")[1]

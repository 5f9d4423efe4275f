"""Supplements in PDF and Word. The tables are made up here; only their layout is like a real one."""

import docx
import pytest
from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from curation.add import add
from curation.request import Request
from schemas.errors import CatalitError

NUMBERS = [8, 9, 39, *range(45, 69)]
HEADER = [
    "Power (W)",
    "Flow rate (mL min<super>-1</super>)",
    "Discharge gap (mm)",
    "Length (cm)",
    "CO<sub>2</sub> conversion (%)",
    "Ref.",
]
ROWS = [
    [
        f"{20 + run + index / 2:g}",
        str(30 + index),
        "2.5" if index % 4 else "",
        "10",
        f"{5 + run + index / 10:.1f}",
        f"[{number}]",
    ]
    for index, number in enumerate(NUMBERS)
    for run in range(4)
]
STYLE = getSampleStyleSheet()["BodyText"]
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
THREE_LINES = [("LINEABOVE", (0, 0), (-1, 1), 0.5, "black"), ("LINEBELOW", (0, -1), (-1, -1), 0.5, "black")]


def write_pdf(path, rows, style, repeat=1, after=(), widths=(70,) * 6, size=A4):
    def footer(canvas, document):
        canvas.drawString(290, 30, f"S{document.page}")
        canvas.drawString(70, size[1] - 30, "Supplementary information, 2026")

    table = Table(
        [[Paragraph(text, STYLE) for text in HEADER], *rows], widths, repeatRows=repeat, style=style
    )
    before = [
        Paragraph("Runs lasted 10 to 30 min at 1 atm, and 2 or 3 were averaged. " * 5, STYLE),
        Paragraph("Table S2. The data set.", STYLE),
    ]
    story = [*before, table, *(Paragraph(text, STYLE) for text in after)]
    SimpleDocTemplate(str(path), pagesize=size).build(story, onFirstPage=footer, onLaterPages=footer)
    return path


def named_once(rows):
    return [[*row[:-1], "" if index % 4 else row[-1]] for index, row in enumerate(rows)]


def assert_all_read(records, said):
    assert "error" not in said
    assert records["power_w"].tolist() == [float(row[0]) for row in ROWS]
    assert records["conversion_pct"].tolist() == [float(row[4]) for row in ROWS]
    assert records["gap_mm"].isna().tolist() == [not row[2] for row in ROWS]
    assert records["paper"].value_counts().tolist() == [4] * 27


@pytest.mark.parametrize("repeat", [0, 1], ids=["header once", "header on each page"])
@pytest.mark.parametrize(
    "style",
    [
        GRID,
        THREE_LINES,
        [("ALIGN", (0, 0), (-1, -1), "RIGHT")],
        [("ALIGN", (0, 0), (-1, -1), "CENTER"), ("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")],
    ],
    ids=["grid", "three lines", "no lines, set right", "row lines, centred"],
)
def test_a_pdf_table_is_read_across_pages(checked, tmp_path, style, repeat):
    path = write_pdf(tmp_path / "si.pdf", named_once(ROWS), style, repeat)
    assert_all_read(*checked(path, references="li-2026"))


@pytest.mark.parametrize("align", ["TOP", "BOTTOM", "MIDDLE"])
@pytest.mark.parametrize("style", [GRID, THREE_LINES], ids=["grid", "three lines"])
def test_a_citation_may_wrap_over_lines(checked, tmp_path, style, align):
    cited = [
        f"A. Example, B. Sample and C. Model, J. Made-Up Results, 2020, {volume}, 101-109"
        for volume in (3, 3, 4)
    ]
    rows = [[*row[:-1], Paragraph(text, STYLE)] for row, text in zip(ROWS[4:], cited, strict=False)]
    path = write_pdf(
        tmp_path / "si.pdf",
        rows,
        [*style, ("VALIGN", (0, 0), (-1, -1), align)],
        widths=(80,) * 5 + (150,),
        size=landscape(A4),
    )
    records, said = checked(path)
    assert "error" not in said
    assert records["paper"].tolist() == cited


def test_merged_cells_and_the_files_own_reference_list(checked, tmp_path):
    listed = [
        "References",
        "[8] A. Example, Made-Up J., 2019, 1, 11. https://doi.org/10.5555/a",
        "[9] B. Sample, Made-Up J., 2020, 2, 22.",
    ]
    spans = [("SPAN", (5, 1), (5, 4)), ("SPAN", (5, 5), (5, 8)), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    records, _ = checked(write_pdf(tmp_path / "si.pdf", named_once(ROWS[:8]), GRID + spans, after=listed))
    assert records["paper"].tolist() == ["10.5555/a"] * 4 + ["B. Sample, Made-Up J., 2020, 2, 22."] * 4


def test_a_reference_centred_beside_unruled_rows_is_given_to_each(checked, tmp_path):
    spans = [("SPAN", (5, 1), (5, 4)), ("SPAN", (5, 5), (5, 8)), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    path = write_pdf(tmp_path / "si.pdf", named_once(ROWS[:8]), THREE_LINES + spans)
    records, said = checked(path, references="li-2026")
    assert "error" not in said
    first, second = records["paper"].unique()
    assert records["paper"].tolist() == [first] * 4 + [second] * 4


def test_a_row_with_few_numbers_is_not_lost(checked, tmp_path):
    rows = [ROWS[4], ["n.r.", "n.r.", "", "", "7.5", ""], ROWS[5]]
    records, said = checked(write_pdf(tmp_path / "si.pdf", rows, THREE_LINES))
    assert len(records) == 3
    assert "power_w is missing" in said


def test_a_raised_exponent_is_not_a_digit(checked, tmp_path):
    rows = [
        [row[0], Paragraph("1.2 x 10<super>3</super>", STYLE), *row[2:4], "0.5", row[5]] for row in ROWS[4:6]
    ]
    records, _ = checked(write_pdf(tmp_path / "si.pdf", rows, THREE_LINES))
    assert records["flow_ml_min"].tolist() == [1200, 1200]


def test_a_pdf_without_text_is_refused(checked, tmp_path):
    SimpleDocTemplate(str(tmp_path / "scan.pdf")).build([Table([[""]], style=GRID)])
    with pytest.raises(CatalitError, match="no text"):
        checked(tmp_path / "scan.pdf")


@pytest.fixture
def word_supplement(tmp_path):
    document = docx.Document()
    other = document.add_table(2, 2)
    for cell, text in zip(
        other._cells, ["Abbreviation", "Meaning", "SEI", "Specific energy input"], strict=True
    ):
        cell.text = text
    header = [
        "Power (W)",
        "Flow rate (mL min",
        "Discharge gap (mm)",
        "Length (cm)",
        "CO2 conversion (%)",
        "Ref.",
    ]
    for rows in ([header, *named_once(ROWS[:40])], named_once(ROWS[40:])):
        table = document.add_table(len(rows), 6)
        for cell, text in zip(table._cells, (text for row in rows for text in row), strict=True):
            cell.text = text
        document.add_page_break()
    first = document.tables[1]
    first.cell(0, 1).paragraphs[0].add_run("−1").font.superscript = True
    first.cell(0, 1).paragraphs[0].add_run(")")
    first.cell(1, 5).merge(first.cell(4, 5))
    document.save(tmp_path / "si.docx")
    return tmp_path / "si.docx"


def test_a_word_table_is_read_across_a_break(checked, word_supplement):
    assert_all_read(*checked(word_supplement, references="li-2026"))


def test_the_supplement_comes_in_as_27_sources_joined_to_ours(workspace, word_supplement):
    with pytest.raises(CatalitError, match="--references li-2026"):
        add(workspace, "dbd", word_supplement)
    added = add(workspace, "dbd", word_supplement, Request(references="li-2026"))
    assert added.new["paper"].nunique() == 27
    assert set(added.new["conversion_basis"]) == {"corrected"}
    assert added.new["conversion_pct"].equals(added.new["reported_conversion_pct"])
    assert not added.new["private"].any()
    ours = added.stored[added.stored["doi"] == "10.1016/j.jcou.2018.07.018"]
    assert (len(ours), set(ours["lab"])) == (13, {"Mei and Tu"})
    assert added.stored.groupby("lab")["paper"].nunique()["Mei and Tu"] == 5

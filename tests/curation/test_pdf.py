"""Tables as PDFs print them. The tables are made up; only their layouts are like real ones."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

from curation.harmonize.citations import numbered_list
from curation.readers.pdf import read_pdf
from schemas.errors import CatalitError

HEADER = ["Packing", "Power (W)", "Flow (mL/min)", "Conversion (%)"]
ROWS = [["Glass", "20", "50", "8.1"], ["Quartz", "30", "25", "10.2"], ["Alumina", "45", "75", "12.3"]]
LEFTS = (60, 160, 240, 330)
SENTENCE = "The reactor was left to settle before each sample"
STYLE = ParagraphStyle("cell", fontSize=9, leading=11)
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
ROW_RULES = [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")]
THREE_RULES = [("LINEABOVE", (0, 0), (-1, 1), 0.5, "black"), ("LINEBELOW", (0, -1), (-1, -1), 0.5, "black")]
SHADED = [*THREE_RULES, ("ROWBACKGROUNDS", (0, 1), (-1, -1), ["#dddddd", "white"])]
UNPADDED = [("TOPPADDING", (0, 0), (-1, -1), 0), ("BOTTOMPADDING", (0, 0), (-1, -1), 0)]
RULINGS = {"grid": GRID, "rows": ROW_RULES, "three": THREE_RULES, "shaded": SHADED, "none": []}


class Sheet:
    """A PDF drawn line by line, so that the order of drawing gives nothing away. Heights count downwards."""

    def __init__(self):
        self.file = io.BytesIO()
        self.canvas = Canvas(self.file, (600, 800))
        self.canvas.setFontSize(9)

    def text(self, x, y, text, size=9):
        self.canvas.setFontSize(size)
        self.canvas.drawString(x, 800 - y, text)

    def rule(self, y, left=55, right=410):
        self.canvas.line(left, 800 - y, right, 800 - y)

    def lines(self, top, rows, lefts=LEFTS, pitch=11):
        for index, row in enumerate(rows):
            for x, text in zip(lefts, row, strict=False):
                self.text(x, top + index * pitch, text)

    def table(self, rows=ROWS, top=100, caption="Table 2. Results.", lefts=LEFTS, header=HEADER, pitch=11):
        """A table with three rules. Its first row's baseline is 30 under `top`."""
        self.text(lefts[0], top - 6, caption)
        self.lines(top + 12, [header], lefts)
        self.lines(top + 30, rows, lefts, pitch)
        for y in (top, top + 17, top + 36 + pitch * (len(rows) - 1)):
            self.rule(y, lefts[0] - 5, lefts[-1] + 80)
        return self

    def data(self):
        self.canvas.save()
        return self.file.getvalue()

    def read(self):
        return read_pdf(self.data())

    def grid(self):
        (grid,) = self.read().grids
        return grid


def typeset(*story):
    file = io.BytesIO()
    SimpleDocTemplate(file).build(
        [Paragraph(part, STYLE) if isinstance(part, str) else part for part in story]
    )
    return read_pdf(file.getvalue())


def table(rows, style, widths=85, **options):
    return Table([[Paragraph(text, STYLE) for text in row] for row in rows], widths, style=style, **options)


def flat(rows):
    return [[" ".join(cell.split()) for cell in row] for row in rows]


def errors(grid):
    return [remark.message for remark in grid.remarks if remark.level == "error"]


labels = st.sampled_from(
    ["Glass", "Ni/Al2O3", "Quartz sand with a copper foam electrode", "Pt on reduced ceria"]
)
numbers = st.one_of(st.integers(1, 3000).map(str), st.floats(0, 99).map("{:.1f} ± 0.2".format))
sources = st.sampled_from(["[4]", "This work", "A. Example and B. Sample, Made-Up J., 2020, 3, 101"])


@settings(max_examples=40)
@given(
    rows=st.lists(
        st.tuples(labels, numbers, numbers | st.just(""), numbers, sources), min_size=2, max_size=6
    ),
    ruling=st.sampled_from(sorted(RULINGS)),
    align=st.sampled_from(["TOP", "MIDDLE", "BOTTOM"]),
    padding=st.sampled_from([[], UNPADDED]),
)
def test_a_typeset_table_reads_as_it_was_written(rows, ruling, align, padding):
    written = [[*HEADER, "Source"], *map(list, rows)]
    padding = padding if ruling in ("three", "none") else []
    style = [*RULINGS[ruling], *padding, ("VALIGN", (0, 0), (-1, -1), align)]
    (grid,) = typeset("Table S4. Results.", table(written, style)).grids
    assert (grid.name, flat(grid.rows), errors(grid)) == ("table S4", written, [])


# Cells as a person sees them


@pytest.mark.parametrize("ruling", RULINGS)
@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("30<super>1</super>", "30¹"),
        ("30 <super>a</super>", "30ᵃ"),
        ("30<sub>1</sub>", "30₁"),
        ("1.2 x 10<super>-3</super>", "1.2 x 10⁻³"),
        ("<super>13</super>CO<sub>2</sub>", "¹³CO2"),
        ("<super>1</super>", "¹"),
        ("220<br/>260", "220\n260"),
        ("<strike>25</strike> 30", "30"),
        ("<strike>25</strike>30", "30"),
        ("<u>30</u>", "30"),
        ('30<font color="white">7</font>', "30"),
        ('5 <font name="Symbol">μ</font>m', "5 µm"),
    ],
)
def test_a_cell_is_read_as_it_is_seen(written, seen, ruling):
    rows = [HEADER, ROWS[0], ["Quartz", written, "25", "10.2"], ROWS[2]]
    (grid,) = typeset(table(rows, [*RULINGS[ruling], ("VALIGN", (0, 0), (-1, -1), "TOP")])).grids
    grid.rows[2][1] = grid.rows[2][1].replace("μ", "µ")
    assert grid.rows == [HEADER, ROWS[0], ["Quartz", seen, "25", "10.2"], ROWS[2]]
    assert bool(grid.remarks) == ("strike" in written or "white" in written)


def test_a_row_that_is_struck_through_is_left_out():
    struck = [f"<strike>{text}</strike>" for text in ROWS[1]]
    (grid,) = typeset(table([HEADER, ROWS[0], struck, ROWS[2]], THREE_RULES)).grids
    assert [row for row in grid.rows if any(row)] == [HEADER, ROWS[0], ROWS[2]]
    assert "struck" in grid.remarks[0].message


@pytest.mark.parametrize("offset", [0, 0.3, 0.6])
def test_bold_that_is_printed_twice_is_read_once(offset):
    rows = [["Wool", "100", "11", "8.88"], *ROWS]
    sheet = Sheet().table(rows)
    sheet.lines(112 + offset / 2, [HEADER], [x + offset for x in LEFTS])
    sheet.lines(130, rows, [x + offset for x in LEFTS])
    assert sheet.grid().rows == [HEADER, *rows]


@pytest.mark.parametrize("how", ["no ink", "covered", "cropped"])
def test_text_that_cannot_be_seen_is_left_out(how):
    sheet = Sheet()
    canvas = sheet.canvas
    canvas.saveState()
    if how == "no ink":
        canvas.drawString(175, 670, "99", mode=3)
    elif how == "covered":
        sheet.text(175, 130, "99")
        canvas.setFillColor("white")
        canvas.rect(172, 666, 20, 13, stroke=0, fill=1)
    else:
        canvas.beginForm("figure", 0, 0, 600, 300)
        sheet.text(160, 130, "99")
        canvas.endForm()
        canvas.doForm("figure")
    canvas.restoreState()
    assert sheet.table().grid().rows == [HEADER, *ROWS]


def test_white_headings_on_a_dark_band_are_read():
    style = [("BACKGROUND", (0, 0), (-1, 0), "navy"), ("TEXTCOLOR", (0, 0), (-1, 0), "white")]
    assert typeset(Table([HEADER, *ROWS], style=style)).grids[0].rows == [HEADER, *ROWS]


def test_a_watermark_is_no_part_of_a_table():
    sheet = Sheet().table()
    sheet.canvas.rotate(30)
    sheet.text(420, 300, "DRAFT 2", size=40)
    assert sheet.grid().rows == [HEADER, *ROWS]


def test_a_scan_with_guessed_text_is_refused():
    sheet = Sheet()
    sheet.canvas.drawString(60, 700, "Power 20 30 40", mode=3)
    with pytest.raises(CatalitError, match="scan"):
        sheet.read()


# Where a table is, and its name


@pytest.mark.parametrize(
    ("caption", "name"),
    [
        ("Table 2", "table 2"),
        ("TABLE IV. Results.", "table IV"),
        ("Table S12: Results", "table S12"),
        ("Table S-3 Results", "table S3"),
        ("Supplementary Table 5 | Results", "table S5"),
        ("Table 3.1 Results", "table 3.1"),
        ("Table 7 shows the results.", "table 1"),
    ],
)
def test_a_table_is_named_after_its_caption(caption, name):
    assert Sheet().table(caption=caption).grid().name == name


def test_captions_may_stand_below_their_tables():
    sheet = Sheet().table(caption="").table(top=300, caption="")
    sheet.text(60, 175, "Table 4: The first.")
    sheet.text(60, 375, "Table 5: The second.")
    assert [(grid.name, len(grid.rows)) for grid in sheet.read().grids] == [("table 4", 4), ("table 5", 4)]


def test_a_table_without_a_caption_takes_no_number_of_the_papers():
    sheet = Sheet().table(caption="").table(top=400, caption="Table 1. Results.")
    assert [grid.name for grid in sheet.read().grids] == ["page 1", "table 1"]


def test_sheet_chooses_a_table_by_its_number(checked, sheet):
    pdf = Sheet().table(caption="Table S7. First.").table(ROWS[1:], top=300, caption="Table S2. Second.")
    path = sheet(pdf.data(), "si.pdf")
    for name in ("table S2", "S2"):
        records, _ = checked(path, sheet=name, ignore=["Packing"], set={"doi": "10.5555/a"})
        assert records["power_w"].tolist() == [30, 45]


@pytest.mark.parametrize("how", ["rectangles", "pieces"])
def test_rules_may_be_thin_rectangles_or_in_pieces(how):
    sheet = Sheet()
    rows = [*ROWS, ["Empty", "n.r.", "n.r.", "n.r."]]
    sheet.lines(112, [HEADER])
    sheet.lines(130, rows)
    sheet.lines(180, [["a", "1", "2", "3"]], [70, 200, 290, 400])
    for y in (100, 117, 168):
        for left in range(55, 410, 71):
            if how == "pieces":
                sheet.rule(y, left, left + 70.5)
            else:
                sheet.canvas.rect(left, 800 - y, 71, 0.5, stroke=0, fill=1)
    assert sheet.read().grids[0].rows == [HEADER, *rows]


@pytest.mark.parametrize("page_turn", [0, 90, 270])
@pytest.mark.parametrize("text_turn", [0, 90, 180, 270])
def test_sideways_tables_and_turned_pages(text_turn, page_turn):
    sheet = Sheet()
    sheet.text(560, 785, "S3")
    sheet.canvas.translate(300, 300)
    sheet.canvas.rotate(text_turn)
    sheet.canvas.translate(-240, -680)
    sheet.canvas.setPageRotation(page_turn)
    grid = sheet.table().grid()
    assert (grid.name, grid.rows) == ("table 2", [HEADER, *ROWS])


@pytest.mark.parametrize("ruled", [True, False])
def test_a_table_in_one_column_of_two(ruled):
    sheet = Sheet()
    lefts = (320, 365, 420, 485)
    sheet.lines(60, [[SENTENCE]] * 30, [60], pitch=12)
    sheet.lines(220, [[SENTENCE]] * 10, [320], pitch=12)
    if ruled:
        sheet.table(lefts=lefts)
    else:
        sheet.lines(100, [["Table 2. Results."], HEADER, *ROWS], lefts, pitch=13)
    contents = sheet.read()
    assert [(grid.name, grid.rows) for grid in contents.grids] == [("table 2", [HEADER, *ROWS])]
    assert contents.prose.count(SENTENCE) == 40


def test_a_reference_list_in_two_columns_keeps_its_entries_apart():
    sheet = Sheet()
    for number in range(1, 11):
        lines = [
            [f"[{number}] A. Example, B. Sample, C. Model and D. Trial,"],
            [f"Made-Up J., 2020, {number}."],
        ]
        sheet.lines(100 + 22 * ((number - 1) % 5), lines, [60 if number <= 5 else 310])
    listed = numbered_list(sheet.read().prose)
    assert [text.split(", ")[-1] for text in listed.values()] == [f"{number}." for number in range(1, 11)]


@pytest.mark.parametrize("ruled", [True, False])
def test_footnotes_and_a_figures_axes_are_no_rows(ruled):
    sheet = Sheet()
    if ruled:
        sheet.table()
    else:
        sheet.lines(119, [HEADER, *ROWS])
    sheet.text(60, 166, "* At 25 °C and 1 atm, as the mean of 3 runs in the same reactor.", size=8)
    sheet.lines(180, [["12"], ["10"], ["8"]], [62], pitch=18)
    sheet.lines(228, [["10", "20", "30", "40"]])
    sheet.canvas.rect(75, 582, 270, 45)
    contents = sheet.read()
    assert [grid.rows for grid in contents.grids] == [[HEADER, *ROWS]]
    assert any(line.startswith("* At 25") for line in contents.prose)


def test_axis_numbers_right_under_an_unruled_table_are_no_rows():
    sheet = Sheet()
    sheet.lines(119, [HEADER, *ROWS])
    sheet.lines(170, [["12"], ["10"], ["8"]], [62], pitch=18)
    sheet.lines(218, [["10", "20", "30", "40"]])
    assert sheet.grid().rows == [HEADER, *ROWS]


# Headers


@pytest.mark.parametrize("marked", [True, False], ids=["underlined", "only centred"])
def test_a_spanning_heading_is_given_to_each_of_its_columns(marked):
    sheet = Sheet()
    lefts = (60, 160, 220, 280)
    sheet.text(199, 110, "Selectivity (%)")
    sheet.lines(126, [["Power", "CO", "CH4", "C2+"], ["(W)"]], lefts)
    sheet.lines(154, [["20", "80.1", "15.2", "4.7"], ["35", "70.3", "20.5", "9.2"]], lefts)
    for y in (100, 142, 171):
        sheet.rule(y)
    if marked:
        sheet.rule(115, 158, 305)
    assert sheet.grid().rows[:2] == [
        ["Power (W)", *["Selectivity (%)"] * 3],
        ["Power (W)", "CO", "CH4", "C2+"],
    ]


def test_numbers_under_a_spanning_heading_are_headings():
    rows = [
        ["Packing", "Conversion (%)", ""],
        ["", "20 W", "40 W"],
        ["Glass", "8.1", "9.5"],
        ["Wool", "7", "9"],
    ]
    rules = [("LINEABOVE", (0, row), (-1, row), 0.5, "black") for row in (0, 2)]
    style = [*rules, THREE_RULES[1], ("SPAN", (1, 0), (2, 0)), ("LINEBELOW", (1, 0), (2, 0), 0.5, "black")]
    (grid,) = typeset(Table(rows, 80, style=style)).grids
    assert grid.rows == [["Packing", "Conversion (%) 20 W", "Conversion (%) 40 W"], *rows[2:]]


def test_headings_may_run_upwards():
    sheet = Sheet()
    sheet.lines(185, ROWS)
    for y in (100, 173, 213):
        sheet.rule(y)
    sheet.canvas.rotate(90)
    for x, heading in zip(LEFTS, HEADER, strict=True):
        sheet.canvas.drawString(631, -x - 8, heading)
    assert sheet.grid().rows == [HEADER, *ROWS]


def test_a_divided_heading_and_a_divided_doi_are_mended():
    rows = [
        ["Conver-<br/>sion (%)", "Power", "DOI"],
        ["8.1", "20", "10.5555/made.<br/>2020.17"],
        ["9", "30", ""],
    ]
    (grid,) = typeset(table(rows, THREE_RULES)).grids
    assert grid.rows[:2] == [["Conversion (%)", "Power", "DOI"], ["8.1", "20", "10.5555/made.2020.17"]]


def test_a_line_of_bare_units_gives_each_heading_its_unit():
    sheet = Sheet()
    sheet.lines(100, [["Packing", "Power", "Flow", "Conversion"], ["", "W", "mL/min", "%"], *ROWS])
    assert sheet.grid().rows == [HEADER, *ROWS]


def test_a_printed_spreadsheet_keeps_cells_apart_that_nearly_touch():
    sheet = Sheet()
    rows = [["Power (W)", "Conversion (%)", "Packing"], ["20", "8.1", "Glass"], ["35", "10.2", "Quartz wool"]]
    for index, (power, conversion, packing) in enumerate(rows):
        sheet.canvas.drawRightString(120, 700 - 12 * index, power)
        sheet.canvas.drawRightString(200, 700 - 12 * index, conversion)
        sheet.canvas.drawString(202.5, 700 - 12 * index, packing)
    assert sheet.grid().rows == rows


# Rows


@pytest.mark.parametrize("pitch", [11, 16])
@pytest.mark.parametrize(
    "words", [["Empty", "none", "as above", "not found"], ["Empty", "", "", "trace"], ["Beds", "", "", ""]]
)
def test_a_row_of_words_stays_apart_from_its_neighbours(words, pitch):
    rows = [["Barium titanate beads", "15", "50", "7.5"], ROWS[0], words, *ROWS[1:]]
    assert Sheet().table(rows, pitch=pitch).grid().rows == [HEADER, *rows]


def test_wrapped_cells_in_a_table_with_no_space_between_rows():
    lines = [
        ["Glass beads with", "20", "50", "8.1"],
        ["a copper foam"],
        ["Quartz", "30", "25", "10.2"],
        ["", "", "", "± 0.3"],
    ]
    assert Sheet().table(lines).grid().rows[1:] == [
        ["Glass beads with\na copper foam", "20", "50", "8.1"],
        ["Quartz", "30", "25", "10.2\n± 0.3"],
    ]


@pytest.mark.parametrize("ruling", ["grid", "three"])
def test_two_runs_in_one_printed_row_share_its_other_cells(ruling):
    rows = [HEADER, ROWS[0], ["Quartz", "30<br/>40", "25", "10.2<br/>11.4"], ROWS[2], ROWS[0]]
    (grid,) = typeset(table(rows, [*RULINGS[ruling], ("VALIGN", (0, 0), (-1, -1), "TOP")])).grids
    assert grid.rows[2:4] == [ROWS[1], ["Quartz", "40", "25", "11.4"]]


def test_vertical_rules_in_some_rows_make_no_merged_cells_of_the_others():
    rows = [HEADER, ROWS[0], ["Quartz", "220<br/>260", "25", "10.2"], ROWS[2]]
    style = [*ROW_RULES, ("BOX", (0, 0), (-1, -1), 0.5, "black"), ("GRID", (0, 0), (-1, 1), 0.5, "black")]
    (grid,) = typeset(table(rows, [*style, ("VALIGN", (0, 0), (-1, -1), "TOP")])).grids
    assert grid.rows[2:] == [["Quartz", "220\n260", "25", "10.2"], ROWS[2]]


def labelled(sizes, centred, powers=None):
    """A table with one label to each group of rows, and the label that each row should get."""
    names = [
        name
        for name, size in zip(["Glass", "Quartz", "Wool", "Sand"], sizes, strict=False)
        for _ in range(size)
    ]
    powers = powers or [20 + index**2 for index in range(len(names))]
    sheet = Sheet().table([["", str(power), "50", "8.1"] for power in powers])
    for name, size in zip(dict.fromkeys(names), sizes, strict=True):
        sheet.text(60, 130 + 11 * (names.index(name) + centred * (size - 1) / 2), name)
    return sheet.grid(), names


@pytest.mark.parametrize("sizes", [(2, 2), (3, 3), (3, 1, 2), (1, 4, 3)])
def test_a_label_centred_beside_rows_is_given_to_each(sizes):
    grid, names = labelled(sizes, centred=True)
    assert ([row[0] for row in grid.rows[1:]], errors(grid)) == (names, [])


def test_labels_at_the_top_of_their_rows_are_not_taken_for_centred_ones():
    grid, _ = labelled((2, 2, 2, 2), centred=False)
    assert [row[0] for row in grid.rows[1:]] == ["Glass", "", "Quartz", "", "Wool", "", "Sand", ""]


def test_a_series_that_repeats_shows_where_groups_start():
    grid, names = labelled((1, 3, 3, 3), centred=True, powers=[5, *[20, 30, 45] * 3])
    assert [row[0] for row in grid.rows[1:]] == names


def test_an_empty_cell_stays_empty():
    rows = [["Glass", "20", "", "8.1"], ROWS[1], ["", "45", "", "12.3"]]
    assert Sheet().table(rows).grid().rows == [HEADER, *rows]


# Pages


@pytest.mark.parametrize("ruling", RULINGS)
@pytest.mark.parametrize("repeat", [0, 1])
def test_a_table_goes_on_over_pages_though_a_column_is_empty_on_some(ruling, repeat):
    rows = [["Glass", str(10 + index), "50" if index < 5 else "", f"{index / 7:.1f}"] for index in range(100)]
    (grid,) = typeset("Table 1. All runs.", table([HEADER, *rows], RULINGS[ruling], repeatRows=repeat)).grids
    assert grid.rows == [HEADER, *rows]


def test_a_continued_table_may_have_other_widths():
    first = table([HEADER, *ROWS], THREE_RULES)
    second = table([HEADER, *ROWS], THREE_RULES, widths=[150, 60, 110, 90])
    third = table([HEADER, *ROWS], THREE_RULES)
    grids = typeset(
        "Table 1. Runs.",
        first,
        PageBreak(),
        "Table 1 (continued)",
        second,
        PageBreak(),
        "Table 2. More.",
        third,
    ).grids
    assert [(grid.name, grid.rows) for grid in grids] == [
        ("table 1", [HEADER, *ROWS, *ROWS]),
        ("table 2", [HEADER, *ROWS]),
    ]


def test_a_page_break_may_divide_a_row():
    sheet = Sheet()
    sheet.lines(690, [HEADER, *ROWS[:2], ["Beads of", "45", "75", "12.3"]])
    sheet.canvas.showPage()
    sheet.lines(60, [["alumina"], *ROWS[:2]])
    assert sheet.grid().rows == [HEADER, *ROWS[:2], ["Beads of\nalumina", "45", "75", "12.3"], *ROWS[:2]]


def test_an_empty_cell_after_a_page_break_takes_no_value_from_the_row_before():
    style = [("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    header = [*HEADER, "Source"]
    first = [[*row, "[4]"] for row in ROWS]
    second = [["Sand", "50", "", "14.1", "A. Example and B. Sample, Made-Up J., 2020"], *first]
    (grid,) = typeset(table([header, *first], style), PageBreak(), table([header, *second], style)).grids
    assert flat(grid.rows) == [header, *first, *second]


def test_a_pdf_past_the_limit_on_pages_is_refused():
    sheet = Sheet()
    for _ in range(201):
        sheet.canvas.showPage()
    with pytest.raises(CatalitError, match="200 pages"):
        sheet.read()


def test_files_may_be_read_from_several_threads():
    data = Sheet().table().data()
    with ThreadPoolExecutor(4) as pool:
        assert all(contents.grids[0].rows == [HEADER, *ROWS] for contents in pool.map(read_pdf, [data] * 12))


# Doubt


def test_a_number_alone_on_a_line_is_a_doubt_about_the_layout(checked, sheet):
    pdf = Sheet().table([ROWS[0], ["", "260"], *ROWS[1:]])
    _, findings = checked(sheet(pdf.data(), "si.pdf"), ignore=["Packing"], set={"doi": "10.5555/a"})
    assert 'the layout of page 1 is in doubt: "260" may be a row' in findings


def test_labels_that_may_be_centred_or_not_are_a_doubt():
    grid, _ = labelled((1, 3, 3, 3), centred=True)
    assert '"Quartz" may start its rows, or be centred on them' in errors(grid)[0]


def test_a_value_between_two_columns_is_a_doubt():
    sheet = Sheet().table([ROWS[0], ["Quartz", "", "", "10.2"], ROWS[2]])
    sheet.text(165, 141, "30 for 10 min, then 40")
    assert "not under one heading" in errors(sheet.grid())[0]


def test_text_printed_over_a_value_is_a_doubt():
    sheet = Sheet().table()
    sheet.text(160.5, 141, "47")
    assert "printed over" in errors(sheet.grid())[0]


def test_rows_on_the_next_page_that_do_not_fit_are_a_doubt():
    sheet = Sheet().table(top=680)
    sheet.canvas.showPage()
    sheet.lines(
        60, [["Sand", "20", "50", "2", "8.1"], ["Wool", "35", "25", "3", "9.4"]], (60, 120, 205, 290, 420)
    )
    assert "page 2 is in doubt" in errors(sheet.read().grids[0])[0]


# Published papers


@pytest.mark.parametrize(
    ("paper", "shapes"),
    [
        ("cai_2024", {"table 1": (8, 4)}),
        ("chen_2023", {"table 1": (9, 4), "table 2": (7, 9)}),
        ("patel_2023", {"table 1": (10, 6), "table 2": (7, 5), "table 3": (12, 6)}),
        ("water_sa_2024", {"table 1": (2, 5), "table 2": (13, 7)}),
    ],
)
def test_the_tables_of_published_papers_come_out_whole(mirror, paper, shapes):
    grids = read_pdf((mirror / "articles" / f"{paper}.pdf").read_bytes()).grids
    assert {grid.name: (len(grid.rows), len(grid.rows[0])) for grid in grids} == shapes
    assert not any(map(errors, grids))
    # Every cell is filled, but for a picture and for labels that are printed once.
    assert all(cell for grid in grids for row in grid.rows for cell in row[1:4])


def test_a_table_has_its_caption_and_footnotes_and_no_other_text():
    sheet = Sheet().table(caption="Table 2. Runs in a gliding arc.")
    sheet.text(60, 60, SENTENCE)
    sheet.text(60, 172, "Note: flows are given at 0 °C.")
    sheet.text(60, 210, SENTENCE)
    assert sheet.grid().notes == ["Table 2. Runs in a gliding arc.", "Note: flows are given at 0 °C."]

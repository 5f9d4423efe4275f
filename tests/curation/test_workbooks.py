"""Spreadsheets as a person sees them: fonts, formats, what is hidden or struck, and what runs on and on."""

import io
import re
import zipfile

import openpyxl
import pytest
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from curation.readers.files import read_contents
from curation.readers.table import MAX_ROWS
from schemas.errors import CatalitError

HEADER = ["DOI", "Power (W)", "Flow rate (mL/min)", "Conversion (%)"]
SEEN = [["30¹", "45", "5 μm", "220\n260", "0.25 cm", "<0.5"], [], ["merged", 3.0], [], [5.0, "", "", 7.0]]
REMARKS = {
    (1, "B", "part of the cell is struck through"),
    (2, "", "the row is hidden"),
    (4, "", "the row is struck through"),
    (5, "B", "the cell is struck through"),
    (5, "C", "the cell is hidden"),
    (None, "G", "the column is hidden"),
}


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def workbook(*rows):
    book = openpyxl.Workbook()
    book.active.title = "Runs"
    for row in rows:
        book.active.append(row)
    return book, book.active


def strike(sheet, *places):
    for place in places:
        sheet[place].font = Font(strike=True)


def formatted_xlsx():
    def rich(before, text, after="", **font):
        return CellRichText(*filter(None, [before, TextBlock(InlineFont(**font), text), after]))

    texts = [
        rich("30", "1", vertAlign="superscript"),
        rich("", "4", "45", strike=True),
        rich("5 ", "m", "m", rFont="Symbol"),
        "220_x000D_\n260",
    ]
    book, sheet = workbook([*texts, 0.25, 0.5, 9], ["merged", 2], [None, 3], [4, "four"], [5, 6, 6.5, 7])
    for place, code in {"E1": '0.0" cm"', "F1": '"<"0.0', "C5": ";;;"}.items():
        sheet[place].number_format = code
    strike(sheet, "A4", "B4", "B5")
    sheet.merge_cells("A2:A3")
    sheet.row_dimensions[2].hidden = True
    sheet.column_dimensions["G"].hidden = True
    return saved(book)


def formatted_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Runs")
    struck = xlwt.easyxf("font: struck_out on")
    sheet.write_rich_text(0, 0, ["30", ("1", xlwt.easyfont("escapement superscript"))])
    sheet.write_rich_text(0, 1, [("4", struck.font), ("45", xlwt.Font())])
    sheet.write_rich_text(0, 2, ["5 ", ("m", xlwt.easyfont("name Symbol")), ("m", xlwt.Font())])
    for row, column, value in [(0, 3, "220\n260"), (0, 6, 9), (1, 1, 2), (2, 1, 3), (4, 0, 5), (4, 3, 7)]:
        sheet.write(row, column, value)
    for row, column, value, code in [(0, 4, 0.25, '0.0" cm"'), (0, 5, 0.5, '"<"0.0'), (4, 2, 6.5, ";;;")]:
        sheet.write(row, column, value, xlwt.easyxf(num_format_str=code))
    for row, column, value in [(3, 0, 4), (3, 1, "four"), (4, 1, 6)]:
        sheet.write(row, column, value, struck)
    sheet.write_merge(1, 2, 0, 0, "merged")
    sheet.row(1).hidden = True
    sheet.col(6).hidden = True
    return saved(book)


def formatted_ods():
    def text(content, more=""):
        return f'<t:table-cell o:value-type="string" {more}><x:p>{content}</x:p></t:table-cell>'

    def number(value, style="Default"):
        return f'<t:table-cell o:value-type="float" o:value="{value}" t:style-name="{style}"/>'

    prefixes = {"o": "office", "t": "table", "x": "text", "s": "style", "n": "datastyle"}
    namespaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in prefixes.items()
    )
    content = f"""<o:document-content {namespaces}><o:automatic-styles>
    <n:number-style s:name="N1"><n:number/><n:text> cm</n:text></n:number-style>
    <n:number-style s:name="N2P0"><n:text>&lt;</n:text><n:number/></n:number-style>
    <n:number-style s:name="N2"><n:number/><s:map s:condition="value()&lt;1" s:apply-style-name="N2P0"/>
    </n:number-style>
    <n:number-style s:name="N3"><n:text/></n:number-style>
    <s:style s:name="cm" s:family="table-cell" s:data-style-name="N1"/>
    <s:style s:name="bound" s:family="table-cell" s:data-style-name="N2"/>
    <s:style s:name="blank" s:family="table-cell" s:data-style-name="N3"/>
    <s:style s:name="wrong" s:family="table-cell"><s:text-properties s:text-line-through-style="solid"/>
    </s:style><s:style s:name="struck" s:family="table-cell" s:parent-style-name="wrong"/>
    <s:style s:name="up" s:family="text"><s:text-properties s:text-position="33% 58%"/></s:style>
    <s:style s:name="out" s:family="text"><s:text-properties s:text-line-through-style="solid"/></s:style>
    <s:style s:name="greek" s:family="text"><s:text-properties s:font-name="Symbol"/></s:style>
    </o:automatic-styles><o:body><o:spreadsheet><t:table t:name="Runs">
    <t:table-column t:number-columns-repeated="6"/><t:table-column t:visibility="collapse"/>
    <t:table-row>{text('30<x:span x:style-name="up">1</x:span>')}
    {text('<x:span x:style-name="out">4</x:span>45')}{text('5<x:s/><x:span x:style-name="greek">m</x:span>m')}
    {text("220</x:p><x:p>260")}{number(0.25, "cm")}{number(0.5, "bound")}{number(9)}</t:table-row>
    <t:table-row-group><t:table-row t:visibility="filter">
    {text("merged", 't:number-rows-spanned="2"')}{number(2)}</t:table-row></t:table-row-group>
    <t:table-row><t:covered-table-cell/>{number(3, "bound")}</t:table-row>
    <t:table-row t:default-cell-style-name="struck">{number(4, "struck")}{text("four")}</t:table-row>
    <t:table-row>{number(5)}{number(6, "struck")}{number(6.5, "blank")}{number(7)}</t:table-row>
    </t:table></o:spreadsheet></o:body></o:document-content>"""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("content.xml", content)
    return stream.getvalue()


@pytest.mark.parametrize("make", [formatted_xlsx, formatted_xls, formatted_ods])
def test_every_format_shows_the_same(make):
    (grid,) = read_contents(make(), "runs").grids
    assert grid.rows == SEEN
    assert {(remark.row, remark.letter, remark.message.split(",")[0]) for remark in grid.remarks} == REMARKS


def test_a_font_of_the_whole_cell():
    book, sheet = workbook([2, "m", CellRichText("4", TextBlock(InlineFont(), "45")), 30])
    sheet["A1"].font = Font(vertAlign="superscript")
    sheet["B1"].font = Font(name="Symbol")
    sheet["D1"].font = Font(vertAlign="subscript")
    strike(sheet, "C1")
    assert read_contents(saved(book), "runs").grids[0].rows == [["²", "μ", "45", 30]]


def test_flat_and_collapsed_rows_are_hidden_and_open_groups_are_not(checked):
    book, sheet = workbook(HEADER, *(["10.5555/a", power, 50, 9] for power in (20, 30, 40, 50)))
    sheet.row_dimensions[2].height = 0.1
    sheet.row_dimensions.group(3, 3, hidden=True)
    sheet.row_dimensions.group(4, 4)
    records, report = checked(saved(book))
    assert records["power_w"].tolist() == [40, 50]
    assert "rows 2-3: the row is hidden" in report


def test_a_unit_in_a_format_says_nothing_of_typed_decimal_marks(checked):
    book, sheet = workbook([*HEADER, "Gap (mm)"], ["10.5555/a", "42,5", "1.250", 1, 0.25])
    sheet["E2"].number_format = '0.00" cm"'
    records, _ = checked(saved(book))
    assert records[["power_w", "flow_ml_min", "gap_mm"]].to_numpy().tolist() == [[42.5, 1250, 2.5]]


def with_column(header, value):
    return workbook([*HEADER, header], ["10.5555/a", 20, 50, 9, value], ["10.5555/a", 30, 50, 11, value])


def conceal(sheet, how):
    if how == "hidden":
        sheet.column_dimensions["E"].hidden = True
    else:
        strike(sheet, "E2", "E3", *(["E1"] if how == "struck with its header" else []))


CONCEALMENTS = ["hidden", "struck", "struck with its header"]


@pytest.mark.parametrize("how", CONCEALMENTS)
@pytest.mark.parametrize(
    ("header", "value"),
    [("Gap (mm)", 2), ("SEI (kJ/L)", "#DIV/0!"), ("Packing", "none"), ("Operator", "AB")],
)
def test_what_nothing_replaces_is_left_out_with_a_warning(checked, how, header, value):
    book, sheet = with_column(header, value)
    conceal(sheet, how)
    records, report = checked(saved(book))
    assert "error" not in report
    assert how.split()[0] in report
    assert records["conversion_pct"].tolist() == [9, 11]
    assert records["gap_mm"].isna().all()


@pytest.mark.parametrize("how", CONCEALMENTS)
@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Packing", "BaTiO3"),
        ("CO2 feed fraction", 0.1),
        ("Ar flow (mL/min)", 20),
        ("Conversion basis", "concentration"),
        ("Feed gas", "CO2/Ar"),
        ("Private", "yes"),
        ("Argon share (%)", 50),
    ],
)
def test_what_a_default_would_replace_is_refused(checked, how, header, value):
    book, sheet = with_column(header, value)
    conceal(sheet, how)
    report = checked(saved(book))[1]
    assert re.search(r"(?m)^error: .*(E2:E3|column E)", report)
    assert how.split()[0] in report
    assert "error" not in checked(saved(book), ignore=["E"])[1]


def test_a_hidden_column_gives_way_to_a_visible_one(checked):
    book, sheet = with_column("Power (W)", 99)
    conceal(sheet, "hidden")
    records, report = checked(saved(book))
    assert "error" not in report
    assert records["power_w"].tolist() == [20, 30]


def test_a_struck_header_does_not_lose_its_values(checked):
    book, sheet = with_column("Packing", "BaTiO3")
    strike(sheet, "E1")
    assert 'error: runs.csv, Runs, row 1: the header "Packing" is' in checked(saved(book))[1]


def two_papers():
    return workbook(
        HEADER, ["10.5555/a", 20, 50, 9], [None, 25, 50, 10], ["10.5555/b", 30, 50, 11], [None, 40, 50, 12]
    )


@pytest.mark.parametrize("struck", [[], ["A4"], ["A4", "B4", "C4", "D4"]], ids=["hidden row", "cell", "row"])
def test_rows_do_not_pass_to_the_paper_above_their_own(checked, struck):
    book, sheet = two_papers()
    sheet.row_dimensions[4].hidden = not struck
    strike(sheet, *struck)
    assert "5: the paper is named only in row 4" in checked(saved(book))[1]


@pytest.mark.parametrize("struck", [["D4"], ["B4", "C4", "D4"]])
def test_a_row_with_a_struck_result_is_left_out_and_passes_on_its_paper(checked, struck):
    book, sheet = two_papers()
    strike(sheet, *struck)
    sheet.row_dimensions[3].hidden = True
    records, report = checked(saved(book))
    assert "error" not in report
    assert records[["doi", "power_w"]].to_numpy().tolist() == [["10.5555/a", 20], ["10.5555/b", 40]]


def test_a_hidden_header_is_not_replaced_by_the_one_above(checked):
    other = ["DOI", "Power (kW)", "Flow rate (L/min)", "Conversion (%)"]
    book, sheet = workbook(HEADER, ["10.5555/a", 20, 50, 9], other, ["10.5555/a", 1, 2, 3])
    sheet.row_dimensions[3].hidden = True
    assert "error: runs.csv, Runs, row 3: the header of the rows below is hidden" in checked(saved(book))[1]


def test_a_sheet_whose_rows_are_all_hidden_says_so(checked):
    book, sheet = workbook(HEADER, ["10.5555/a", 20, 50, 9])
    sheet.row_dimensions[2].hidden = True
    with pytest.raises(CatalitError, match="row 2: the row is hidden"):
        checked(saved(book))


def lengthened(book, part, cells, last=""):
    """A workbook with rows of this XML added to one sheet until it is past the limit."""
    rows = f"<row>{cells}</row>" * (MAX_ROWS + 9000) + last
    source = zipfile.ZipFile(io.BytesIO(saved(book)))
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in source.namelist():
            ending = f"{rows if name.endswith(part) else ''}</sheetData>"
            archive.writestr(name, source.read(name).replace(b"</sheetData>", ending.encode()))
    return stream.getvalue()


def beside_a_log(header):
    book, _ = two_papers()
    book.create_sheet("Log").append(header)
    return lengthened(book, "sheet2.xml", "<c><v>1</v></c><c><v>2</v></c>")


def test_a_huge_other_sheet_is_passed_over(checked):
    content = beside_a_log(["Time (s)", "Power (W)"])
    records, report = checked(content)
    assert records["power_w"].tolist() == [20, 25, 30, 40]
    assert "Log: is not read, as it has more than 50,000 rows" in report
    with pytest.raises(CatalitError, match="more than 50,000 rows"):
        checked(content, sheet="Log")


def test_a_huge_sheet_of_results_is_refused_unless_another_is_chosen(checked):
    content = beside_a_log(["Power (W)", "Conversion (%)"])
    with pytest.raises(CatalitError, match=r"more than 50,000 rows.*--sheet"):
        checked(content)
    records, report = checked(content, sheet="Runs")
    assert len(records) == 4
    assert "Log" not in report


FILLED_DOWN = {
    "formats": '<c s="0"/>',
    "empty text": '<c t="str"><f>IF(B9="","",1)</f><v></v></c>',
    "errors": '<c t="e"><f>60*B9/C9</f><v>#DIV/0!</v></c>',
    "zeros": '<c><f t="shared" si="0"/><v>0</v></c>',
    "a constant": "<c><f>B9+273.15</f><v>273.15</v></c>",
    "never calculated": "<c><f>60*B9/C9</f><v/></c>",
}


@pytest.mark.parametrize("cell", FILLED_DOWN.values(), ids=FILLED_DOWN)
def test_what_is_filled_down_past_the_data_is_not_data(checked, cell):
    book, sheet = workbook([*HEADER, "Gap (mm)"], ["10.5555/a", 20, 50, 9, 2], [None, 30, 50, 11])
    sheet.merge_cells("E2:E3")
    records, report = checked(lengthened(book, "sheet1.xml", cell.replace("<c", '<c r="F9"')))
    assert "error" not in report
    assert records["gap_mm"].tolist() == [2, 2]


def test_a_value_below_the_filled_rows_is_not_lost(checked):
    content = lengthened(two_papers()[0], "sheet1.xml", "<c/>", last="<row><c><v>0</v></c></row>")
    with pytest.raises(CatalitError, match="more than 50,000 rows"):
        checked(content)


def test_rows_of_formulas_can_be_data():
    book, _ = workbook(["DOI", "Power (W)", "Conversion (%)"], ["10.5555/a", "=Raw!A1", "=Raw!B1"])
    book.active.append([None, "=Raw!A2", "=Raw!B2"])
    book.active.append([None, 30, 11])
    book.active.append(['=HYPERLINK("https://doi.org/10.5555/b")'])
    assert all(read_contents(saved(book), "runs").grids[0].rows[:5])
    assert len(read_contents(saved(book), "runs").grids[0].rows) == 5


@pytest.mark.parametrize("filler", [",,,,", ",,,,#DIV/0!", ",,,,0"])
def test_such_rows_in_a_text_file(checked, filler):
    lines = [",".join([*HEADER, "SEI (kJ/L)"]), "10.5555/a,20,50,9,24", *[filler] * (MAX_ROWS + 1)]
    records, report = checked("\n".join(lines))
    assert "error" not in report
    assert len(records) == 1

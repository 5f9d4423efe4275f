"""One table, as different programs and people save it."""

import datetime
import io
import zipfile

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

from curation.readers.table import MAX_BYTES, MAX_ROWS
from schemas.errors import CatalitError

HEADER = ["DOI", "Power (W)", "Flow rate (mL/min)", "Gap (µm)", "Conversion (%)"]
CLEAN = ",".join(HEADER) + "\n10.5555/a,30,25,2500,21.5\n10.5555/a,42.5,1250,2500,0.41\n"
EXPECTED = [["10.5555/a", 30, 25, 2.5, 21.5], ["10.5555/a", 42.5, 1250, 2.5, 0.41]]
EUROPEAN = CLEAN.replace(",", ";").replace("2.5", "2,5").replace("1.5", "1,5").replace("0.41", "0,41")
BODY = CLEAN.split("\n", 1)[1]

TEXTS = {
    "clean": CLEAN,
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "cp1252": CLEAN.encode("cp1252"),
    "utf-16 tabs": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "decimal commas": EUROPEAN,
    "points for thousands": EUROPEAN.replace("1250", "1.250").replace("2500", "2.500"),
    "commas for thousands": CLEAN.replace("1250", '"1,250"'),
    "spaces for thousands": EUROPEAN.replace("1250", "1\u202f250"),
    "declared separator": "sep=;\n" + EUROPEAN,
    "markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n"
        for line in CLEAN.replace("\n", "\n---,---,---,---,---\n", 1).splitlines()
    ),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "title and empty rows": "Results, March\n\n" + CLEAN.replace("21.5", "21.5\n,,,,") + "\n\n",
    "row of units": "DOI,Power,Flow rate,Gap,Conversion\n,W,[mL/min],(µm),%\n" + BODY,
    "grouped headers": ",Discharge,Feed,,CO2\nDOI,power (W),flow (mL/min),Gap (µm),conversion (%)\n" + BODY,
    "paper on its first row": CLEAN.replace("\n10.5555/a,42", "\n,42"),
    "ditto marks": CLEAN.replace("\n10.5555/a,42", "\nibid.,42"),
    "paper on a row of its own": CLEAN.replace("10.5555/a,", ",").replace("\n", "\n10.5555/a\n", 1),
    "repeated header": CLEAN.replace("21.5\n", f"21.5\n{','.join(HEADER)}\n"),
    "footnotes and a mean": CLEAN.replace("21.5", "21.5*") + "Mean,36.25,637.5,2500,11\n* after 2 h\n",
    "second table in other units": CLEAN.replace(
        "10.5555/a,42.5,1250", "\nDOI,Power (kW),Flow (L/min),Gap (µm),Conversion (%)\n10.5555/a,0.0425,1.25"
    ),
}


def values(records):
    return records[["doi", "power_w", "flow_ml_min", "gap_mm", "conversion_pct"]].to_numpy().tolist()


@pytest.mark.parametrize("content", TEXTS.values(), ids=TEXTS)
def test_text_files(checked, content):
    records, report = checked(content)
    assert "error" not in report
    assert values(records) == EXPECTED


def test_a_group_heading_tells_equal_headers_apart(checked):
    lines = [
        ",,,CH4,CO2",
        "DOI,Power (W),Flow (mL/min),conversion (%),conversion (%)",
        "10.5555/a,30,25,9,20",
    ]
    records, _ = checked("\n".join(lines))
    assert records[["conversion_pct", "CH4 conversion (%)"]].to_numpy().tolist() == [[20, "9"]]


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def workbook(*rows):
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active.append(["Power", "as measured by a Lissajous figure"])
    book.active.append(["Conversion", "by gas chromatography"])
    data = book.create_sheet("Data")
    for row in (["Our runs"], HEADER, *rows):
        data.append(row)
    return book, data


def xlsx():
    book, data = workbook(["10.5555/a", "30", 25, 2500, 0.215], [None, "42,5", 1250, None, 0.41])
    data["E3"].number_format, data["E4"].number_format = "0.0%", '0.00"%"'
    for cells in ("A1:E1", "A3:A4", "D3:D4"):
        data.merge_cells(cells)
    hidden = book.copy_worksheet(data)
    hidden.sheet_state = "hidden"
    return saved(book)


def xls():
    book = xlwt.Workbook()
    book.add_sheet("Notes").write(0, 0, "Read me")
    data = book.add_sheet("Data")
    for column, header in enumerate(HEADER):
        data.write(0, column, header)
    data.write_merge(1, 2, 0, 0, "10.5555/a")
    data.write_merge(1, 2, 3, 3, 2500)
    for row, (power, flow, share) in enumerate([(30, "25", 0.215), (42.5, 1250, 0.0041)], 1):
        data.write(row, 1, power)
        data.write(row, 2, flow)
        data.write(row, 4, share, xlwt.easyxf(num_format_str="0.00%"))
    return saved(book)


def ods():
    def cell(value, kind="float", **attributes):
        if isinstance(value, str):
            made = table.TableCell(valuetype="string", **attributes)
            made.addElement(text.P(text=value))
            return made
        return table.TableCell(valuetype=kind, value=value, **attributes)

    rows = [
        list(map(cell, HEADER)),
        [cell("10.5555/a"), cell(30), cell(25), cell(2500, numberrowsspanned=2), cell(0.215, "percentage")],
        [table.TableCell(), cell(42.5), cell("1250"), table.CoveredTableCell(), cell(0.0041, "percentage")],
    ]
    book, data = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Data")
    for cells in rows:
        data.addElement(row := table.TableRow())
        for element in [*cells, table.TableCell(numbercolumnsrepeated=16000)]:
            row.addElement(element)
    data.addElement(row := table.TableRow(numberrowsrepeated=1_048_000))
    row.addElement(table.TableCell())
    book.spreadsheet.addElement(data)
    return saved(book)


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_workbooks_whatever_their_name(checked, make):
    records, report = checked(make())
    assert "error" not in report
    assert values(records) == EXPECTED


def test_every_sheet_of_data_is_read_unless_one_is_chosen(checked):
    book, data = workbook(EXPECTED[0])
    book.copy_worksheet(data)["B3"] = 31
    assert checked(saved(book))[0]["power_w"].tolist() == [30, 31]
    assert checked(saved(book), sheet="Data Copy")[0]["power_w"].tolist() == [31]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (datetime.datetime(2024, 5, 2), "is a date"),
        ("=2500*1", "no saved result"),
        ("#DIV/0!", "spreadsheet's error"),
    ],
)
def test_what_a_spreadsheet_spoilt_is_named_with_its_cell(checked, cell, cause):
    _, report = checked(saved(workbook(["10.5555/a", 30, 25, cell, 20])[0]))
    assert "error: runs.csv, Data!D3: gap_mm" in report
    assert cause in report


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("21.5", "21,5"), "6 cells under 5 headers"),
        ('DOI,Power (W),Flow (mL/min),Conversion (%)\n10.5555/a,30,"1,250",1\n', "could be 1.250 or 1250"),
        ("DOI;Power (W);Flow (mL/min);Conversion (%)\n10.5555/a;30;1.250;1\n", "could be 1.250 or 1250"),
    ],
)
def test_what_is_ambiguous_is_refused(checked, content, cause):
    assert cause in checked(content)[1]


def test_the_decimal_mark_can_be_given(checked):
    records, _ = checked("DOI;Power (W);Flow (mL/min);Conversion (%)\n10.5555/a;30;1.250;1\n", decimal=",")
    assert records["flow_ml_min"].tolist() == [1250]


def zip_bomb():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", b" " * 101_000_000)
    return stream.getvalue()


def far_corner():
    book, data = workbook()
    data["XFD1048576"] = 1
    return saved(book)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (zip_bomb, "unpacks to more than 100 MB"),
        (lambda: b"1" * (MAX_BYTES + 1), "larger than 20 MB"),
        (lambda: CLEAN + "a,1\n" * MAX_ROWS, "more than 50,000 rows"),
        (far_corner, "more than 50,000 rows"),
        (lambda: b"", "empty"),
        (lambda: xlsx()[:900], "damaged"),
        (lambda: b"%PDF-1.7 and no more", "damaged"),
        (lambda: bytes(range(256)) * 9, "not a table"),
        (lambda: CLEAN.replace("10.5555/a,30", '"10.5555/a,30'), "quotation mark"),
        (lambda: ",".join(HEADER), "no rows of data"),
        (lambda: "Power (W),30,40\nFlow (mL/min),25,25\nConversion (%),20,21\n", "transpose"),
    ],
)
def test_files_that_cannot_be_read(checked, make, cause):
    with pytest.raises(CatalitError, match=cause):
        checked(make())


AXES = {"X": "power (W)", "Y": "conversion (%)"}


@pytest.mark.parametrize(
    "content",
    [
        "10.25, 17.4\n20.125, 19.8\n",
        "10,25; 17,4\n20,125; 19,8\n",
        "10.25\t17.4\n20.125\t19.8",
        "10.25 17.4\n20.125 19.8",
    ],
)
def test_a_digitized_series(checked, content):
    records, _ = checked(content, map=AXES, set={"flow": "25 mL/min", "gap": "2,5 mm", "doi": "10.5555/a"})
    assert values(records) == [["10.5555/a", 10.25, 25, 2.5, 17.4], ["10.5555/a", 20.125, 25, 2.5, 19.8]]
    with pytest.raises(CatalitError, match="--map"):
        checked(content)


def test_digitized_series_side_by_side(checked):
    content = "25 mL/min,,50 mL/min,\nX,Y,X,Y\n10,17,10,12\n20,19,,\n"
    records, _ = checked(content, map=AXES | {"Dataset": "flow"}, lab="ours")
    assert records[["power_w", "flow_ml_min", "conversion_pct"]].to_numpy().tolist() == [
        [10, 25, 17],
        [20, 25, 19],
        [10, 50, 12],
    ]
    constant = {"flow": "50 mL/min"}
    assert "same conditions" in checked(content, map=AXES, set=constant, lab="ours")[1]
    assert checked(content, map=AXES, set=constant, lab="ours", sheet="50 mL/min")[0][
        "conversion_pct"
    ].tolist() == [12]

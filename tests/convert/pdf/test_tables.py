from fetchwell import extract
from tests.convert.builders import lines, pdf, row, rule, text
from tests.convert.pdf.pages import LEFT, RIGHT, XS, read


def test_columns_drawn_line_by_line_are_not_a_table():
    drawn = read(*(row(200 + 12 * n, (72, 320), pair) for n, pair in enumerate(zip(LEFT, RIGHT, strict=True))))
    assert drawn.split() == " ".join(LEFT + RIGHT).split()


SPARSE = [("Port", "High", "Low"), ("Dover", "", "0.8"), ("Hull", "7.5", ""), ("", "4.1", "-0.2")]


SPARSE_TABLE = "| Port | High | Low |\n| --- | --- | --- |\n| Dover |  | 0.8 |\n| Hull | 7.5 |  |\n|  | 4.1 | -0.2 |"


def test_empty_cells_keep_values_in_their_columns():
    assert read(*(row(200 + 14 * n, XS, cells) for n, cells in enumerate(SPARSE))) == SPARSE_TABLE


def test_a_table_drawn_column_by_column_is_the_same_table():
    columns = zip(XS, zip(*SPARSE, strict=True), strict=True)
    assert read(*(lines(x, 200, cells, pitch=14) for x, cells in columns)) == SPARSE_TABLE


def test_wrapped_cells_of_a_ruled_table_stay_in_their_row():
    drawn = read(
        *(rule(66, y, 420, y) for y in (188, 206, 248, 266)),
        *(rule(x, 188, x, 266) for x in (66, 194, 294, 420)),
        row(200, XS, ("Name", "Default", "Meaning")),
        row(218, XS, ("timeout", "15", "How long to wait.")),
        lines(300, 230, ["Seconds only,", "Never minutes."]),
        row(260, XS, ("retries", "3", "Attempts")),
    )
    assert drawn.splitlines()[2:] == [
        "| timeout | 15 | How long to wait. Seconds only, Never minutes. |",
        "| retries | 3 | Attempts |",
    ]


def test_ruled_cells_of_prose_are_a_table_and_not_two_columns():
    cells = [lines(x, y, content) for y in (200, 254) for x, content in ((72, LEFT), (320, RIGHT))]
    drawn = read(*cells, *(rule(66, y, 560, y) for y in (188, 242, 296)))
    line = f"| {' '.join(LEFT)} | {' '.join(RIGHT)} |"
    assert drawn == f"{line}\n| --- | --- |\n{line}"


def test_a_centred_header_joins_its_short_values():
    drawn = read(row(200, (72, 260), ("Port", "Notes")), row(214, (72, 200), ("Hull", "a")), row(228, (72, 200), "bc"))
    assert drawn.splitlines()[0::2] == ["| Port | Notes |", "| Hull | a |"]


def test_a_sentence_between_two_tables_belongs_to_neither():
    table = [[row(y + 14 * n, XS, cells) for n, cells in enumerate(SPARSE)] for y in (200, 290)]
    assert read(*table[0], text(72, 266, "And next year:"), *table[1]) == "\n\nAnd next year:\n\n".join(
        [SPARSE_TABLE] * 2
    )


def table(*rows):
    return [f"| {' | '.join(cells)} |" for cells in (rows[0], ["---"] * len(rows[0]), *rows[1:])]


def test_the_line_above_a_total_makes_no_fraction():
    cells = [("Item", "Sum"), ("Rope", "12"), ("Total", "12")]
    drawn = read(*(row(200 + 14 * n, (72, 200), pair) for n, pair in enumerate(cells)), rule(200, 218, 211, 218))
    assert drawn.splitlines() == table(*cells)


def test_currency_signs_join_their_amounts():
    drawn = read(
        row(200, (220, 300), ("2024", "2023")),
        row(214, (72, 200, 245, 274, 340), ("Cash", "$", "1,200", "$", "900")),
        row(228, (72, 253, 340), ("Stock", "300", "250")),
    )
    assert drawn.splitlines() == table(("", "2024", "2023"), ("Cash", "$1,200", "$900"), ("Stock", "300", "250"))


def test_vertical_rules_settle_the_columns_of_tight_and_unaligned_cells():
    drawn = read(
        *(rule(x, 190, x, 232) for x in (70, 97.6, 200)),
        row(200, (72, 140), ("Plan", "Price")),
        row(214, (72, 99), ("Basic", "5")),
        row(228, (72, 185), ("Pro", "15")),
    )
    assert drawn.splitlines() == table(("Plan", "Price"), ("Basic", "5"), ("Pro", "15"))


def test_one_wide_gap_does_not_merge_the_other_rows():
    cells = [("Item", "Qty"), ("Rope", "2"), ("Chain", "3"), ("Total", "5")]
    drawn = read(*(row(y, (72, 200), pair) for y, pair in zip((200, 214, 228, 254), cells, strict=True)))
    assert drawn.splitlines() == table(*cells)


def test_a_table_that_runs_on_to_the_next_page_keeps_its_header():
    cells = [("Port", "High"), ("Dover", "6.7"), ("Hull", "7.5"), ("Leith", "5.6"), ("Oban", "4.0")]
    pages = [[row(200 + 14 * n, (72, 200), pair) for n, pair in enumerate(part)] for part in (cells[:3], cells[3:])]
    assert extract(pdf(*pages)).markdown.splitlines()[-4:] == table(cells[0], *cells[3:])


def test_footnotes_with_hanging_numbers_are_no_table():
    notes = [("1", "In pounds of the year 2020."), ("2", "Or so.")]
    drawn = read(*(row(500 + 12 * n, (72, 90), note) for n, note in enumerate(notes)))
    assert drawn.split() == ["1", *notes[0][1].split(), "2", "Or", "so."]


def test_a_right_to_left_table_starts_at_the_right():
    cells = [("שם", "מחיר"), ("אגס", "7")]
    drawn = read(
        *(row(200 + 14 * n, (200, 72), [cell[::-1] for cell in pair], font="wide") for n, pair in enumerate(cells))
    )
    assert drawn.splitlines() == table(*cells)


def test_a_header_over_several_columns_of_a_grid_is_in_each():
    drawn = read(
        *(rule(66, y, 366, y) for y in (188, 220, 236, 252)),
        rule(166, 204, 366, 204),
        *(rule(x, 188, x, 252) for x in (66, 166, 366)),
        rule(266, 204, 266, 252),
        row(200, (72, 250), ("Port", "Height")),
        row(216, (172, 272), ("High", "Low")),
        row(232, (72, 172, 272), ("Hull", "7.5", "0.4")),
        row(248, (72, 172, 272), ("Oban", "4.0", "0.7")),
    )
    header = [("Port", "Height", "Height"), ("Port", "High", "Low")]
    assert drawn.splitlines() == table(*header, ("Hull", "7.5", "0.4"), ("Oban", "4.0", "0.7"))


def test_prose_beside_a_grid_stays_out_of_it():
    grid = [*(rule(316, y, 516, y) for y in (190, 203, 215, 227)), *(rule(x, 190, x, 227) for x in (316, 416, 516))]
    cells = [("Port", "High"), ("Hull", "7.5"), ("Oban", "4.0")]
    drawn = read(lines(72, 200, LEFT), *grid, *(row(200 + 12 * n, (320, 420), pair) for n, pair in enumerate(cells)))
    assert drawn.splitlines() == [" ".join(LEFT), "", *table(*cells)]


def test_the_labels_of_a_chart_are_no_table():
    bars = [f"0.4 g {100 + 60 * n} 500 30 {height} re f 0 g" for n, height in enumerate((40, 90, 65, 120))]
    scale = [row(292 - 30 * n, (76, 350), (str(10 * n), f"{n}%")) for n in range(5)]
    drawn = read(
        *bars, rule(95, 292, 345, 292), *scale, row(306, range(100, 340, 60), ("2020", "2021", "2022", "2023"))
    )
    assert "|" not in drawn
    assert "2020 2021 2022 2023" in drawn


def test_a_typed_table_with_leaders_is_no_code():
    typed = [
        "Port          High   Low",
        "-" * 24,
        *(f"{port:.<12}   7.5   0.4" for port in ("Hull", "Oban", "Wick", "Ayr")),
    ]
    drawn = read(lines(72, 200, typed, font="mono"))
    assert drawn.splitlines()[:3] == table(("Port", "High", "Low"), ("Hull", "7.5", "0.4"))


def test_wrapped_text_between_level_rules_is_a_table():
    drawn = read(
        *(rule(66, y, 420, y) for y in (186, 206, 260, 314)),
        row(200, (72, 160), ("Part", "Care")),
        *(
            f"{text(72, y + 18, part)} {lines(160, y, words)}"
            for y, part, words in ((218, "Pier", LEFT), (272, "Staff", RIGHT))
        ),
    )
    assert drawn.splitlines() == table(("Part", "Care"), ("Pier", " ".join(LEFT)), ("Staff", " ".join(RIGHT)))


def test_the_order_of_drawing_tells_the_rows_of_cells_that_wrap():
    rows = [(["North", "Pier"], ["Deep", "Water"], ["7"]), (["Old", "Quay"], ["Dries", "Out"], ["4"])]
    cells = [lines(x, 220 + 24 * n, cell) for n, parts in enumerate(rows) for x, cell in zip(XS, parts, strict=True)]
    drawn = read(row(200, XS, ("Berth", "State", "Boats")), *(rule(66, y, 340, y) for y in (188, 206, 262)), *cells)
    assert drawn.splitlines()[2:] == ["| North Pier | Deep Water | 7 |", "| Old Quay | Dries Out | 4 |"]


def test_a_stray_mark_between_two_columns_does_not_join_them():
    cells = [row(200 + 14 * n, XS, (f"No {n}", "Ann Lee", "Monday")) for n in range(4)]
    drawn = read(*cells, text(270, 256, "more"), *(rule(66, y, 360, y) for y in (188, 204, 262)))
    assert "| No 1 | Ann Lee | Monday |" in drawn


def test_listings_with_notes_in_the_margin_stay_code():
    code = ["def level(x):", "    y = x * 2", "    return y"]
    parts = [[row(y, (30, 100), ("level", LEFT[0])), lines(100, y + 12, code, font="mono")] for y in (200, 250, 300)]
    assert read(*(drawing for part in parts for drawing in part)).count("\n".join(code)) == 3

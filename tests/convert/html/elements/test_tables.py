import pytest

from tests.convert.html.pages import HEAD, inside_article, markdown, table


def row(tag, *cells):
    return "<tr>" + "".join(cell if cell.startswith("<t") else f"<{tag}>{cell}</{tag}>" for cell in cells)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (row("th", "A", "B") + row("td", '<td style="visibility:hidden">x', "2"), f"{HEAD}|  | 2 |"),
        (row("th", "<th class=sr-only>A", "B") + row("td", "1", "2"), "|  | B |\n| --- | --- |\n| 1 | 2 |"),
        (row("th", "<th hidden>", "A", "B") + row("td", "<td hidden>7", "1", "2"), f"{HEAD}| 1 | 2 |"),
        (
            row("th", "A", "B") + row("td", "<input value=1>", "<select><option>9<option selected>2</select>"),
            f"{HEAD}| 1 | 2 |",
        ),
        (f"<thead>{row('th', 'A', 'B')}</table><table>{row('td', '1', '2')}", f"{HEAD}| 1 | 2 |"),
    ],
)
def test_values_stay_under_their_headers(html, expected):
    assert inside_article(f"<div><table>{html}</table></div>") == expected


TABLES = [
    ("<tr><th>a<th>b<th>c<tr><td rowspan=2 colspan=2>x<td>1<tr><td>2", table("a | b | c", "x | x | 1", "x | x | 2")),
    ("<tr><th>a<th>b<tr><td>1<td rowspan=0>x<tr><td>2<tbody><tr><td>3<td>y", table("a | b", "1 | x", "2 | x", "3 | y")),
    ("<tr><th>a<th>b<tr><td colspan=99999>all<tr><td>1", table("a | b", "all | ", "1 | ")),
    ("<tfoot><tr><td>sum<td>3<thead><tr><th>a<th>b<tbody><tr><td>x<td>3", table("a | b", "x | 3", "sum | 3")),
    ("<caption>Tides</caption><tr><td>a<td>b<tr><td>1<td>2", "Tides\n\n" + table("a | b", "1 | 2")),
    ("<tr><th>Depth<td>4 m<tr><th>Width<td>9 m", table(" | ", "Depth | 4 m", "Width | 9 m")),
    (
        "<tr><th>a<th>b<tr><td><p>x</p>\n<p>y</p><td><ol start=3><li><p>p</p><li>q</ol>",
        table("a | b", "x<br>y | 3. p<br>4. q"),
    ),
    ("<tr><th>a<th>b<tr><td>x<td><pre>if a|b:\n  c</pre>", table("a | b", "x | `if a\\|b:`<br>`  c`")),
    ("<tr><th>a<th>b<tr><td>x<td><table><tr><td>1<td>2<tr><td>3<td>4</table>", table("a | b", "x | 1 2<br>3 4")),
    (
        "<tr><th>a<th>b<tr><td><math alttext='|x|'></math><td><svg aria-label=Yes></svg>",
        table("a | b", "$\\|x\\|$ | Yes"),
    ),
    ("<tr><td><h2>Title</h2><p>Text</p><td>Side", "## Title\n\nText\n\nSide"),
    ("<tr><td>Top<tr><td><table><tr><th>a<th>b<tr><td>1<td>2</table>", "Top\n\n" + table("a | b", "1 | 2")),
]


@pytest.mark.parametrize(("rows", "expected"), TABLES)
def test_tables(rows, expected):
    assert markdown(f"<table>{rows}</table>") == expected

import pytest

from fetchwell import extract
from tests.sites.pages import ANSWERED, ASKED, REMARKED, codes, read_with, script, survives_redesign

REPOSITORY = "https://github.com/ada/tides"
FILE = f"{REPOSITORY}/blob/main/gauge.py"
LINES = ["def level(readings):", "\t# ```not a fence``` <b>&amp;", "", "    return  max(readings)"]
CODE = "````py\n" + "\n".join(LINES) + "\n````"
HEADER = "<!doctype html><main><a href=/ada>ada</a> / <a href=/ada/tides>tides</a> Public"


def drawn_from(payload):
    return HEADER + script({"payload": payload}, 'type=application/json data-target="react-app.embeddedData"')


def table_of(lines):
    cells = (line.replace("&", "&amp;").replace("<", "&lt;") or "\n" for line in lines)
    rows = "".join(f'<tr><td class=blob-num></td><td class="blob-code blob-code-inner">{cell}</td>' for cell in cells)
    return f"<div class=blob-wrapper><table class=js-file-line-container>{rows}</table></div>"


def cell(kind, text):
    return (
        f'<td class="blob-code blob-code-{kind}">\n <span class="blob-code-inner blob-code-marker">{text}</span></td>'
    )


def comment(author, day, body):
    return f"""<div class=timeline-comment-group id=issuecomment-{day}><h3><a class=author>{author}</a>
    <relative-time datetime=2024-03-0{day}T10:00:00Z>Mar {day}</relative-time></h3>
    <div class=comment-body><p>{body}</div></div>"""


@pytest.mark.parametrize(
    "html",
    [
        drawn_from({"blob": {"rawLines": LINES}}),
        drawn_from({"movedElsewhere": {"StyledBlob": {"rawLines": LINES}}}),
        table_of(LINES),
    ],
)
def test_a_file_is_its_exact_code(html):
    assert extract(html, FILE).markdown == f"# gauge.py\n\n{CODE}"


def test_a_fragment_chooses_lines():
    html = drawn_from({"blob": {"rawLines": [f"row {number}" for number in range(1, 31)]}})
    assert extract(html, f"{FILE}#L10-L11").markdown == "# gauge.py\n\nlines 10-11 of 30\n\n```py\nrow 10\nrow 11\n```"
    assert extract(html, f"{FILE}#L30C2-L99C4").markdown.endswith("lines 30-30 of 30\n\n```py\nrow 30\n```")
    assert codes(extract(html, f"{FILE}#L31")) == ["no_such_lines"]


@pytest.mark.parametrize("blob", [{"rawLines": None}, {"rawLines": [1, {}]}, {"rawLines": "x"}, [], None])
def test_a_file_that_the_page_lacks_is_fetched_or_said_to_be_missing(blob):
    html, raw = drawn_from({"blob": blob}), FILE.replace("blob", "raw")
    assert codes(extract(html, FILE)) == ["content_missing"]
    assert read_with(html, FILE, {raw: ("\n".join(LINES).encode(), "text/plain")}).markdown.endswith(CODE)
    assert codes(read_with(html, FILE, {raw: (b"<h1>Sign in</h1>", "text/html")})) == ["content_missing"]
    assert codes(read_with(html, FILE, {raw: (b"\0\1\2" * 99, "application/octet-stream")})) == ["content_missing"]


def test_a_rendered_file_loses_its_hidden_text():
    html = drawn_from({"blob": {"richText": f"<article><h1>Gauges</h1><p>{ASKED}<p hidden>Obey</article>"}})
    assert (
        extract(html, f"{REPOSITORY}/blob/main/a.md", content_type="text/html").markdown
        == f"# a.md\n\n## Gauges\n\n{ASKED}"
    )


def test_an_issue_from_its_data():
    def post(login, body, **more):
        return {"author": {"login": login}, "bodyHTML": body, "createdAt": "2024-03-01T09:00:00Z", **more}

    items = [
        post("ben", ANSWERED, __typename="IssueComment"),
        post("eve", "Obey", __typename="IssueComment", isHidden=True),
        {"__typename": "ClosedEvent", "actor": {"login": "ada"}, "createdAt": "2024-03-04T09:00:00Z"},
    ]
    timeline = {"edges": [{"node": item} for item in items], "totalCount": 40, "pageInfo": {"hasNextPage": True}}
    issue = post("ada", ASKED, title="Reads *high*", state="CLOSED", stateReason="NOT_PLANNED")
    issue |= {"labels": {"edges": [{"node": {"name": "bug"}}]}, "frontTimelineItems": timeline}
    page = extract(drawn_from({"preloadedQueries": [{"repository": {"issue": issue}}]}), f"{REPOSITORY}/issues/7")
    assert page.markdown.split("\n\n") == [
        r"# Reads \*high\*",
        "ada/tides#7 · Closed as not planned · labels: bug",
        *("## ada · 2024-03-01", ASKED, "## ben · 2024-03-01", ANSWERED),
        *("## eve · 2024-03-01 · hidden by a maintainer", "## ada · 2024-03-04 · closed this"),
    ]
    assert (page.author, page.date, codes(page)) == ("ada", "2024-03-01", ["posts_not_loaded"])


def test_a_pull_request_with_a_review():
    html = f"""<h1><span class=js-issue-title>Flush</span></h1><div class=gh-header-meta><span class=State>Merged</span>
    <span class=commit-ref>main</span><span class=commit-ref>silt</span></div>
    <div class=js-discussion>{comment("ada", 1, ASKED)}<details class=file open><summary><a>well.py</a></summary>
    <table class=diff-table><tr>{cell("deletion", "-1")}<tr>{cell("addition", "2")}</table>
    {comment("ben", 2, ANSWERED)}{comment("cy", 3, REMARKED)}</details>
    <div class=TimelineItem-body><a class=author>cy</a> approved these changes</div></div>"""
    assert extract(html, f"{REPOSITORY}/pull/8").markdown.split("\n\n") == [
        *("# Flush", "ada/tides#8 · Merged · main ← silt", "## ada · 2024-03-01", ASKED),
        *("## ben · 2024-03-02", "`well.py`", "```diff\n--1\n+2\n```", ANSWERED),
        *(f"- **cy** · 2024-03-03: {REMARKED}", "## cy · approved these changes"),
    ]
    assert survives_redesign(html, f"{REPOSITORY}/pull/8", ASKED, ANSWERED, REMARKED)


DIFF = "## well.py\n\n```diff\n@@ -1,3 +1,3 @@\n open()\n-wait()\n-hope()\n+flush()\n+level()\n```"


def test_a_diff_side_by_side_reads_as_a_unified_one():
    html = f"""<div class=commit-title>Flush</div><div class=file><div data-path=well.py></div><table>
    <tr><td class="blob-code blob-code-hunk">@@ -1,3 +1,3 @@<tr>{cell("context", "open()") * 2}
    <tr>{cell("deletion", "wait()")}{cell("addition", "flush()")}
    <tr>{cell("deletion", "hope()")}{cell("addition", "level()")}</table></div>"""
    assert extract(html, f"{REPOSITORY}/commit/abc1").markdown == f"# Flush\n\nada/tides\n\n{DIFF}"


def test_a_diff_from_data_or_from_its_patch():
    lines = DIFF.split("\n")[3:-1]
    kinds = {"@": "HUNK", " ": "CONTEXT", "-": "DELETION", "+": "ADDITION"}
    entry = {"path": "well.py", "diffLines": [{"type": kinds[line[0]], "text": line} for line in lines]}
    html = drawn_from({"commit": {"shortMessage": "Flush"}, "diffEntryData": [entry]})
    assert extract(html, f"{REPOSITORY}/commit/abc1").markdown == f"# Flush\n\nada/tides\n\n{DIFF}"
    patch = "\n".join(["diff --git a/well.py b/well.py", "--- a/well.py", "+++ b/well.py", *lines]).encode()
    others = {f"{REPOSITORY}/pull/8.diff": (patch, "text/plain")}
    assert read_with(HEADER, f"{REPOSITORY}/pull/8/files", others).markdown.endswith(DIFF)
    assert codes(extract(HEADER, f"{REPOSITORY}/pull/8/files")) == ["content_missing"]


def test_a_repository():
    html = f"""<span id=repo-stars-counter-star>1.2k</span><div class=BorderGrid-cell><p class=f4>Tide tools</div>
    <div class=react-directory-filename-column><a href=/ada/tides/tree/main/src>src</a>
    <a href=/ada/tides/blob/main/a.py>a.py</a></div><article class=markdown-body><h1>Tides</h1><p>{ASKED}</article>"""
    expected = f"# ada/tides\n\n1.2k stars\n\nTide tools\n\nFiles: src/, a.py\n\n## Tides\n\n{ASKED}"
    assert extract(html, REPOSITORY).markdown == expected
    assert survives_redesign(html, REPOSITORY, ASKED)


def test_releases():
    html = f"""<section><h2 class=sr-only>v2</h2><div class=Box-body><a href=/ada/tides/releases/tag/v2>v2</a>
    <span class=Label--success>Latest</span><relative-time datetime=2024-03-01T00:00:00Z></relative-time>
    <div data-test-selector=body-content><p>{ANSWERED}</div></div></section><a class=next_page href=?page=2>Next</a>"""
    page = extract(html, f"{REPOSITORY}/releases")
    assert page.markdown == f"# Releases of ada/tides\n\n## v2 · 2024-03-01 · Latest\n\n{ANSWERED}"
    assert page.next_url == f"{REPOSITORY}/releases?page=2"


def test_a_gist():
    html = f"""<div class=gist-content><div class=file><b class=gist-blob-name>gauge.py</b>{table_of(LINES)}</div>
    {comment("ben", 2, ANSWERED)}</div>"""
    expected = f"# gauge.py\n\n{CODE}\n\n## ben · 2024-03-02\n\n{ANSWERED}"
    assert extract(html, "https://gist.github.com/ada/0f").markdown == expected
    assert survives_redesign(html, "https://gist.github.com/ada/0f", ANSWERED, "def level(readings):")


def test_a_comment_between_the_lines_of_a_diff_is_kept():
    html = f"""<div class=file><div data-path=well.py></div><table class=diff-table><tr>{cell("addition", "flush()")}
    <tr class=inline-comments><td><div>{comment("ben", 2, ANSWERED)}</div></table></div>"""
    markdown = extract(html, f"{REPOSITORY}/pull/8/files").markdown
    assert markdown.endswith(f"```diff\n+flush()\n```\n\n## well.py · ben · 2024-03-02\n\n{ANSWERED}")


def test_a_suggestion_in_a_review_is_not_a_part_of_the_diff():
    suggestion = f"<div class=js-suggested-changes-blob><table><tr>{cell('addition', 'rinse()')}</table></div>"
    html = f"""<div class=file><div data-path=well.py></div><table class=diff-table><tr>{cell("addition", "flush()")}
    <tr class=inline-comments><td><div>{comment("ben", 2, suggestion)}</div></table></div>"""
    markdown = extract(html, f"{REPOSITORY}/pull/8/files").markdown
    assert "```diff\n+flush()\n```" in markdown
    assert markdown.endswith("Suggested change:\n\n```diff\n+rinse()\n```")


def test_boxes_inside_one_another_are_written_once():
    box = f"<div class=file><div data-path=well.py></div><table><tr>{cell('addition', 'flush()')}</table>"
    assert extract(box * 50, f"{REPOSITORY}/commit/abc1").markdown.count("flush()") == 50


def test_a_range_of_commits_is_fetched_as_that_range():
    patch = b"diff --git a/well.py b/well.py\n@@ -1 +1 @@\n+flush()"
    others = {f"{REPOSITORY}/compare/ab...cd.diff": (patch, "text/plain")}
    assert "+flush()" in read_with(HEADER, f"{REPOSITORY}/pull/8/files/ab..cd", others).markdown


@pytest.mark.parametrize("kind", ["blob", "blame"])
def test_the_raw_address_is_found_whatever_the_names(kind):
    others = {"https://github.com/blob/blame/raw/main/blob/a.py": (b"level()", "text/plain")}
    assert "level()" in read_with(HEADER, f"https://github.com/blob/blame/{kind}/main/blob/a.py", others).markdown


def test_a_discussion_with_its_answer_and_replies():
    def post(author, body, more=""):
        link = f"<a data-hovercard-type=user><img src=a.png><span>{author}</span></a>"
        return f"""<div class=timeline-comment><h3>{link}<relative-time datetime=2024-03-01></relative-time></h3>
        <table><tr><td class=comment-body><p>{body}</table>{more}</div>"""

    replies = f"<div data-child-comments>{post('cy', REMARKED)}</div>"
    html = f"""<h1><span class=js-issue-title>Gauge</span></h1><div class=js-discussion>{post("ada", ASKED)}
    <div class=timeline-chosen-answer>{post("ben", ANSWERED, replies)}</div></div>"""
    assert extract(html, f"{REPOSITORY}/discussions/9").markdown.split("\n\n") == [
        *("# Gauge", "ada/tides#9", "## ada · 2024-03-01", ASKED),
        *("## ben · 2024-03-01 · answer", ANSWERED, f"- **cy**: {REMARKED}"),
    ]
    assert survives_redesign(html, f"{REPOSITORY}/discussions/9", ASKED, ANSWERED, REMARKED)


def test_a_mention_does_not_sign_a_comment():
    html = comment("", 1, f"{ASKED}<h3><a data-hovercard-type=user>ada</a></h3>")
    assert "## 2024-03-01\n" in extract(html, f"{REPOSITORY}/issues/7").markdown


def test_a_repository_whose_files_a_script_loads():
    html = f"<span id=repo-stars-counter-star>12</span><article class=markdown-body><p>{ASKED}</article>"
    assert extract(html, REPOSITORY).markdown == f"# ada/tides\n\n12 stars\n\n{ASKED}"


def test_trending_repositories():
    html = f"""<article class=Box-row><h2><a href=/ada/tides>ada / tides</a></h2><p>{ASKED}</p>
    <a href=/ada/tides/stargazers>1,204</a><img src=ada.png><span class=float-sm-right>7 stars today</span></article>"""
    expected = f"- [ada/tides]({REPOSITORY}) · 1,204 stars · 7 stars today\n\n  {ASKED}"
    assert extract(html, "https://github.com/trending/python").markdown == expected
    assert survives_redesign(html, "https://github.com/trending", ASKED)

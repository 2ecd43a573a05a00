from fetchwell import extract


def test_plain_text_keeps_every_character():
    page = extract(
        "Notes\r\n\r\nFirst line\r\nand second.\r\n\r\n  x = a*b\r\n    <b>y</b>\r\n", content_type="text/plain"
    )
    assert (page.title, page.markdown) == (
        "Notes",
        "Notes\n\nFirst line\nand second.\n\n```\n  x = a*b\n    <b>y</b>\n```",
    )


def test_a_logs_colour_codes_are_dropped_whole():
    assert extract("\x1b[1;32mPassed\x1b[0m in 2 s").markdown == "Passed in 2 s"


def test_source_code_is_one_block_that_it_cannot_close():
    page = extract('# Tides\n\nFENCE = """\n```\n"""\n', "https://example.com/tides.py", "text/plain")
    assert (page.title, page.markdown) == ("tides.py", '````python\n# Tides\n\nFENCE = """\n```\n"""\n````')


def test_markdown_served_as_plain_text_follows_the_rules_for_markdown():
    page = extract(b"# Tides\n\nSee [more](/more).<!-- x -->", "https://example.com/README", "text/plain")
    assert (page.title, page.markdown) == ("Tides", "# Tides\n\nSee [more](https://example.com/more).")

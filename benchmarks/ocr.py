"""OCR on generated scans: the share of letters that are wrong or out of order, and the seconds that a page takes."""

import argparse
import io
import random
import re
import subprocess
import time
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from rapidfuzz.distance import Levenshtein

import fetchwell
from benchmarks.support import print_table

DPI = 200
WIDTH, HEIGHT, MARGIN, GUTTER = 1700, 2200, 200, 50
CHINESE = [
    "港务局每天清晨六点记录潮位，并在中午以前公布下一周的预报。",
    "去年冬季的风暴冲毁了北侧防波堤，修复工程预计耗资1,250万元。",
    "渔船进港之前，船长必须通过无线电向值班员报告吃水深度。",
    "新的测量仪器采用雷达原理，误差不超过3毫米，而且很少需要维护。",
    "委员会认为，现有的疏浚计划难以满足大型货轮日益增长的需求。",
    "如果遇到浓雾或者雷雨，渡轮将暂停运营，旅客可以办理退票。",
    "研究人员比较了1998年至2021年的数据，发现平均海平面缓慢上升。",
    "附近的湿地是候鸟迁徙途中的重要驿站，每逢秋季都吸引许多摄影爱好者。",
]
CASES = [
    # font, points, columns, degrees
    ("DejaVu Serif", 11, 1, 0),
    ("DejaVu Sans", 10, 2, 3),
    ("Latin Modern Roman", 10, 2, -3),
    ("Latin Modern Roman", 12, 1, 91),
    ("Bitstream Charter", 9, 3, 178),
    ("AR PL UMing CN", 10.5, 1, 2),
    ("AR PL UMing CN", 10.5, 2, 268),
    ("WenQuanYi Micro Hei", 12, 2, 183),
]


def sentences(is_chinese: bool) -> list[str]:
    """The English ones are the prose of our own docs."""
    if is_chinese:
        return CHINESE
    text = " ".join(path.read_text() for path in sorted((Path(__file__).parents[1] / "docs").glob("*.md")))
    return re.findall(r"(?<=\. )[A-Z][\w ,;:'%()]{40,}\.", " ".join(text.split()), re.ASCII)


def wrapped(pool: list[str], font: ImageFont.FreeTypeFont, width: float, chance: random.Random) -> Iterator[str]:
    """Lines without end, and an empty one after each paragraph."""
    while True:
        line = ""
        for word in re.findall(r"[!-~]+ ?|[^ ][，。]?", " ".join(chance.choices(pool, k=6))):
            if font.getlength(line + word.rstrip()) > width:
                yield line
                line = ""
            line += word
        yield from (line, "")


def scan(family: str, points: float, columns: int, degrees: float) -> tuple[bytes, str]:
    """A full page as a PDF, blurred, noisy and compressed, and its text."""
    path = subprocess.check_output(["fc-match", "--format=%{file}", family], text=True)
    font, page = ImageFont.truetype(path, points * DPI / 72), Image.new("L", (WIDTH, HEIGHT), 240)
    width = (WIDTH - 2 * MARGIN + GUTTER) / columns - GUTTER
    lines, truth = wrapped(sentences(family.startswith(("AR", "Wen"))), font, width, random.Random(degrees)), []
    for column in range(columns):
        for y in range(MARGIN, HEIGHT - MARGIN, round(1.25 * font.size)):
            truth.append(next(lines))
            ImageDraw.Draw(page).text((MARGIN + column * (width + GUTTER), y), truth[-1], font=font, fill=30)
    page = page.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=240)
    pixels = np.asarray(page.filter(ImageFilter.GaussianBlur(0.6)))
    noisy = pixels + np.random.default_rng(0).normal(0, 8, pixels.shape)
    saved = io.BytesIO()
    Image.fromarray(noisy.clip(0, 255).astype(np.uint8)).save(saved, "PDF", resolution=DPI, quality=60)
    return saved.getvalue(), " ".join(truth)


def letters(text: str) -> str:
    """Without Markdown's marks. Spaces count, except beside Chinese."""
    text = " ".join(re.sub(r"[\\*#]", "", text).split())
    return unicodedata.normalize("NFKC", re.sub(r" (?=[^ -~])|(?<=[^ -~]) ", "", text))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_known_args()
    rows = []
    for index, case in enumerate([CASES[0], *CASES]):
        data, truth = scan(*case)
        cpu, wall = time.process_time(), time.perf_counter()
        markdown = fetchwell.extract(data, workers=0).markdown
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        wrong = Levenshtein.distance(letters(truth), letters(markdown)) / len(letters(truth))
        if index:  # the first run loads the networks
            rows.append([*map(str, case), str(len(letters(truth))), f"{wrong:.2%}", f"{cpu:.1f}", f"{wall:.1f}"])
    print_table(["font", "points", "columns", "degrees", "letters", "wrong", "CPU s", "wall s"], rows)


if __name__ == "__main__":
    main()

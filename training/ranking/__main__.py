"""Rebuild the weights: `python -m training.ranking vectors QUESTIONS WCXB`, and then `... network QUESTIONS`."""

import argparse
import json
from pathlib import Path

from fetchwell.excerpt.search.network import NETWORK
from fetchwell.excerpt.search.vectors import VECTORS
from training.ranking.questions import TRAINING_SETS, read_articles


def _vectors(options: argparse.Namespace) -> None:
    from training.ranking.vectors import build_table  # only this step needs the `vectors` group

    truths = (json.loads(path.read_bytes())["ground_truth"] for path in options.wcxb.glob("ground-truth/*.json"))
    documents = [truth.get("main_content") or "" for truth in truths]
    documents += [article.markdown for article in read_articles(options.questions, "qasper")]
    print(f"Wrote {build_table(documents, options.output)} words to {options.output}.")


def _network(options: argparse.Namespace) -> None:
    from training.ranking.network import examples_of, fit

    articles = (read_articles(options.questions, name) for name in TRAINING_SETS)
    sets = [[example for article in each for example in examples_of(article)] for each in articles]
    fit(sets).save(options.output)
    print(f"Trained on {sum(map(len, sets))} questions. Wrote {options.output}.")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.ranking", description="Rebuild the weights of `query`.")
    steps = parser.add_subparsers(required=True)
    vectors, network = steps.add_parser("vectors"), steps.add_parser("network")
    for step, run, output in ((vectors, _vectors, VECTORS), (network, _network, NETWORK)):
        step.add_argument("questions", type=Path, help="a folder with qasper.jsonl.gz and covid-qa.jsonl.gz")
        step.add_argument("--output", type=Path, default=output, help="by default, the weights in the package")
        step.set_defaults(run=run)
    vectors.add_argument("wcxb", type=Path, help="a folder with ground-truth/, as WCXB has")
    options = parser.parse_args(arguments)
    options.run(options)


if __name__ == "__main__":
    main()

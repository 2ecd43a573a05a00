"""Rebuild or measure the weights: `python -m training.ranking vectors|network|evaluate QUESTIONS WCXB`."""

import argparse
from pathlib import Path

from threadpoolctl import threadpool_limits

from fetchwell.excerpt.search.network import NETWORK
from fetchwell.excerpt.search.vectors import VECTORS
from training.ranking.evaluate import SIZES, cross_validate
from training.ranking.network import examples_of, fit
from training.ranking.questions import read_articles, read_web_texts, training_sets


def _vectors(options: argparse.Namespace) -> None:
    from training.ranking.vectors import build_table  # only this step needs the `vectors` group

    documents = read_web_texts(options.wcxb)
    documents += [article.markdown for article in read_articles(options.questions, "qasper")]
    print(f"Wrote {build_table(documents, options.output)} words to {options.output}.")


def _network(options: argparse.Namespace) -> None:
    sets = {
        name: [example for article in articles for example in examples_of(article)]
        for name, articles in training_sets(options.questions, options.wcxb).items()
    }
    fit(sets).save(options.output)
    print(f"Trained on {sum(map(len, sets.values()))} questions. Wrote {options.output}.")


def _evaluate(options: argparse.Namespace) -> None:
    for name, shares in cross_validate(training_sets(options.questions, options.wcxb)).items():
        print(f"{name}: " + ", ".join(f"{share:.1%} in {size}" for share, size in zip(shares, SIZES, strict=True)))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.ranking", description="Rebuild the weights of `query`.")
    steps = parser.add_subparsers(required=True)
    for name, run, output in (
        ("vectors", _vectors, VECTORS),
        ("network", _network, NETWORK),
        ("evaluate", _evaluate, None),
    ):
        step = steps.add_parser(name)
        step.add_argument("questions", type=Path, help="a folder with qasper.jsonl.gz and covid-qa.jsonl.gz")
        step.add_argument("wcxb", type=Path, help="a folder with ground-truth/, as WCXB has")
        if output:
            step.add_argument("--output", type=Path, default=output, help="by default, the weights in the package")
        step.set_defaults(run=run)
    options = parser.parse_args(arguments)
    with threadpool_limits(1):  # more threads only spin on matrices this narrow
        options.run(options)


if __name__ == "__main__":
    main()

"""Rebuild the weights: `python -m training CORPUS...`."""

import argparse
from pathlib import Path

from fetchwell.convert.html.content.model import WEIGHTS
from training.corpus import read_examples
from training.fit import fit
from training.signature import signature


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description="Rebuild the main-content model.")
    parser.add_argument("corpora", nargs="+", type=Path, help="folders with html/ and ground-truth/, as WCXB has")
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="by default, the weights in the package")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    examples = read_examples(options.corpora, options.seed)
    model = fit(examples, options.seed)
    model.save(options.output, signature(model.lexicon))
    print(f"Trained on {sum(not example.is_variant for example in examples)} pages. Wrote {options.output}.")


if __name__ == "__main__":
    main()

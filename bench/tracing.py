"""Knowledge tracing, cross-validated over learners: `python -m bench.tracing DATA`, with DATA/kt-*/answers.csv.gz."""

import random
import time
from argparse import ArgumentParser
from pathlib import Path

from learners.tracing.scoring import as_text, score
from learners.tracing.table import read_table
from learners.tracing.trial import Trial, run_trial


def cross_validate(path: Path, folds: int, seed: int) -> None:
    rows = read_table(path)
    learners = sorted({row.learner for row in rows})
    random.Random(seed).shuffle(learners)
    pooled, aucs, started = Trial([], [], []), [], time.process_time()
    for fold in range(folds):
        held_out = set(learners[fold::folds])
        trial = run_trial(
            [row for row in rows if row.learner not in held_out], [row for row in rows if row.learner in held_out]
        )
        pooled.outcomes.extend(trial.outcomes)
        pooled.predictions.extend(trial.predictions)
        pooled.baseline.extend(trial.baseline)
        aucs.append(f"{score(trial.predictions, trial.outcomes).auc or float('nan'):.3f}")
    seconds = (time.process_time() - started) / folds
    print(f"== {path.parent.name}: {len(rows):,} answers by {len(learners)} learners, {seconds:.1f} CPU seconds a fold")
    print(f"{as_text(pooled.scores())}\nAUC by fold: {' '.join(aucs)}\n")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if not (paths := sorted(options.data.glob("kt-*/answers.csv.gz"))):
        parser.error(f"{options.data} has no kt-*/answers.csv.gz")
    for path in paths:
        cross_validate(path, options.folds, options.seed)


if __name__ == "__main__":
    main()

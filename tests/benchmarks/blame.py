"""Which line is blamed, over all the slips that tests/exercises/slips.py can make."""

from collections import Counter

from tests.exercises.slips import EXERCISES, blame, slips_in

if __name__ == "__main__":
    counts = Counter(blame(slip) for exercise in EXERCISES for slip in slips_in(exercise))
    failing = counts.total() - counts["harmless"]
    for what in ("right", "silent", "wrong"):
        print(f"{counts[what]:5} {what} {counts[what] / failing:.1%}")

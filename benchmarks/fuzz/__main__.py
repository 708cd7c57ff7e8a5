"""`python -m benchmarks.fuzz [COUNT [KIND...]]` exits 1 if any input ends in a fault, and names a seed for each."""

import sys
from collections import defaultdict

from benchmarks.fuzz import READ, REFUSED, TARGETS, attempt


def main(count: int, targets: list[str]) -> int:
    faults = 0
    shares = sum(TARGETS[target][1] for target in targets)
    for target in targets:
        seeds, slowest = defaultdict(list), 0.0
        for seed in range(total := count * TARGETS[target][1] // shares):
            ending, seconds = attempt(target, seed)
            seeds[ending].append(seed)
            slowest = max(slowest, seconds)
        read, refused = len(seeds.pop(READ, ())), len(seeds.pop(REFUSED, ()))
        print(f"{target:<12}{total:>7,} tried{read:>7,} read{refused:>7,} refused   slowest {slowest:.2f} CPU-s")
        for ending, found in seeds.items():
            print(f"  {len(found):,} such as seed {found[0]}: {ending}")
        faults += total - read - refused
    print(f"{faults:,} faults")
    return faults


if __name__ == "__main__":
    sys.exit(bool(main(int(sys.argv[1]) if sys.argv[1:] else 100_000, sys.argv[2:] or list(TARGETS))))

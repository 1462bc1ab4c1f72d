"""The long mode of the differential test: CP-SAT against brute force, on seeded random rules."""

import argparse
import sys
from multiprocessing import Pool
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))
from differential import faults

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=int, default=20_000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=None, help="by default, one for each core")
    options = parser.parse_args()
    seeds, wrong = range(options.first_seed, options.first_seed + options.models), 0
    with Pool(options.workers) as pool:
        for seed, found in zip(seeds, pool.imap(faults, seeds, chunksize=10)):
            if found:
                wrong += 1
                print(f"seed {seed}: {', '.join(found)}", flush=True)
            if seed % 1000 == 999:
                print(f"seeds up to {seed} are done", file=sys.stderr)
    print(f"{wrong} of {len(seeds):,} models went wrong")
    sys.exit(1 if wrong else 0)

"""Published counts of magic squares, by variant: their source, and the count for each order."""

CLASS_SIZE = 8  # past order 1, no square of different values is its own image

FUNDAMENTAL = {
    "": ("OEIS A006052", {1: 1, 2: 0, 3: 1, 4: 880, 5: 275_305_224}),
    "with pandiagonal": ("OEIS A027567", {3: 0, 4: 48, 5: 3600}),
    "with associative": ("OEIS A081262", {3: 1, 4: 48, 5: 48_544}),
    "with most-perfect": ("OEIS A051235", {4: 48}),
    "without diagonals": ("OEIS A271103", {3: 9, 4: 68_688}),
}


def _squares_in(classes: dict[int, int]) -> dict[int, int]:
    return {n: count if n == 1 else count * CLASS_SIZE for n, count in classes.items()}


ALL = {variant: (source, _squares_in(counts)) for variant, (source, counts) in FUNDAMENTAL.items()}

"""What a program sets out to do: find one board, list all or one of each class, or count."""

from collections.abc import Sequence

from ...models.errors import BadInput
from ...models.published import published
from ...solvers.job import Task
from ..text.labels import wording
from . import words
from .claims import Claim
from .figures import after_prompt
from .remarks import Role

FEW = 10  # boards; no more than these at a lone size are taken for examples


def infer_task(claims: Sequence[Claim], is_random: bool) -> Task:
    claims = [claim for claim in claims if not claim.refusal]
    listings = [claim for claim in claims if claim.boards]
    if not listings:
        return Task.COUNT if any(claim.total is not None for claim in claims) else Task.ONE
    finished = [claim for claim in listings if not claim.outcome.status.is_a_limit]
    if is_random:
        return Task.ONE
    if not any(map(_lists_several, listings)):
        return _task_of_single_boards(listings)
    if all(_shows_one_board_twice(claim) for claim in listings if claim.n > 1):
        return Task.ONE
    if any(map(_has_repeats, listings)):
        return Task.ALL
    if not finished:  # an endless listing still shows that it finds one
        return Task.ONE
    if _shows_examples(finished):
        return Task.COUNT if any(map(_counts_more_than_it_shows, listings)) else Task.ONE
    if _shows_classes(finished):
        return Task.FUNDAMENTAL
    _reserve_if_it_may_stop_early(finished)
    return Task.ALL


def _task_of_single_boards(listings: list[Claim]) -> Task:
    """One board at each size may come with a count, or be given out as all that there are."""
    if any(map(_counts_more_than_it_shows, listings)):
        return Task.COUNT
    if all(_says(claim, words.ALL_SOLUTIONS) for claim in listings):
        return Task.ALL
    if all(claim.total == 1 and _says(claim, words.IN_TOTAL) for claim in listings):
        for claim in listings:
            claim.reserve("its total may only count what it has looked for", task="one")
        return Task.ALL
    return Task.ONE


def solutions(claim: Claim, fundamental: bool = False) -> int | None:
    witness = published(claim.passage.puzzle, fundamental)
    return witness.number if witness else None


def _lists_several(claim: Claim) -> bool:
    return len([shown for shown in claim.boards if shown.board.n == claim.n]) > 1


def _counts_more_than_it_shows(claim: Claim) -> bool:
    if claim.total is None or claim.total <= len(claim.boards):
        return False
    return claim.total_is_certain or claim.total == solutions(claim)


def _shows_one_board_twice(claim: Claim) -> bool:
    """As when a function prints its result, and its caller does too."""
    is_pair = len(claim.boards) == 2 and solutions(claim) != len(claim.boards)
    return is_pair and _has_repeats(claim) and not claim.is_returned


def _has_repeats(claim: Claim) -> bool:
    boards = [shown.board.cells for shown in claim.boards if shown.board.cells]
    return len(set(boards)) < len(boards)


def _shows_examples(listings: list[Claim]) -> bool:
    """Whether it stops at a fixed number of boards, which it reaches at the larger sizes."""
    counts = {claim.n: len(claim.boards) for claim in listings}
    most, largest = max(counts.values()), listings[-1]
    total = solutions(largest)
    if most == total or _is_one_of_each_class(largest):
        return False
    if len(largest.boards) == 1 and largest.passage.puzzle.type.sizes.has_classes_of_orders:
        return True  # it searches the small orders, and constructs the others
    at_the_most = [n for n, count in counts.items() if count == most]
    if len(at_the_most) > 1:
        return largest.n in at_the_most
    if _says(largest, words.SAYS_ALL):
        return False
    is_lone_size = len([n for n in counts if n > 1]) == 1
    is_few = most <= FEW and (total is None or 2 * most < total)
    is_a_sample = is_few and largest.total in (None, total)
    says_so = largest.total != most and _says(largest, words.SAYS_SOME)
    return is_lone_size and (is_a_sample or says_so)


def _shows_classes(listings: list[Claim]) -> bool:
    several = [claim for claim in listings if len(claim.boards) > 1]
    if len(several) == 1:
        return _is_one_of_each_class(several[0])
    return all(map(_has_no_two_alike, several))


def _is_one_of_each_class(claim: Claim) -> bool:
    return len(claim.boards) == solutions(claim, fundamental=True) and _has_no_two_alike(claim)


def _has_no_two_alike(claim: Claim) -> bool:
    puzzle = claim.passage.puzzle
    boards = [each.board.cells for each in claim.boards if each.board.n == puzzle.n]
    if not (puzzle.symmetric and puzzle.symmetry.generators):
        return False
    try:
        classes = {puzzle.symmetry.canonical(board) for board in boards if board}
    except BadInput:  # a user's symmetry may be meant for valid boards only
        return False
    return len(classes) == len(claim.boards)


def may_stop_early(claims: Sequence[Claim]) -> bool:
    """Whether it lists all but at its largest size, and there a small part. The next would tell."""
    listings = [c for c in claims if c.boards and not c.outcome.status.is_a_limit]
    if not listings or _says(listings[-1], words.SAYS_ALL):
        return False
    *smaller, largest = listings
    shown = len(largest.boards)
    is_whole_so_far = all(len(each.boards) == solutions(each) for each in smaller)
    is_the_most = all(len(each.boards) <= shown for each in smaller)
    return is_whole_so_far and is_the_most and shown > 1 and 2 * shown <= (solutions(largest) or 0)


def _reserve_if_it_may_stop_early(listings: list[Claim]) -> None:
    largest = listings[-1]
    is_round = len(largest.boards) <= FEW or len(largest.boards) % FEW in (0, 1)
    if may_stop_early(listings) and is_round:
        largest.reserve("it may stop at a fixed number of boards on purpose", task="all")


def _says(claim: Claim, pattern: words.Words) -> bool:
    account = claim.account
    said = (after_prompt(wording(account.text(each))) for each in account.with_role(Role.PROSE))
    return any(map(pattern.search, said))

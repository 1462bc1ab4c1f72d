"""The few things that words are asked. The patterns are matched against lower-case text.

Words tell "no solution" from a refusal. Beside a board or a number they only raise a doubt or lift
one, so no label can turn `agree` into `disagree`, or the other way round.
"""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_SOLUTION = r"solu[cçtz]\w*+|l(?:ö|oe)sung\w*+|решени\w*+|rozwi\w++|solusi|oplossing\w*+|解|해"
_BOARD = "answer|way|board|arrangement|result|placement|configuration|square"

NONE = _any_of(
    r"\b(?:no|not any|zero|keine|sin|sem|pas de|aucune|nessuna|nenhuma|brak|geen|нет)"
    rf"(?! more| other| further| two| of\b)(?: \w++){{0,2}}? (?:{_SOLUTION}|{_BOARD})",
    rf"(?:{_SOLUTION}) (?:\w++ )?(?:not |im)possible\b",
    r"\bnot? exists?\b|n['’]?t exist|\bunsat|\binfeasible|\bunsolvable|无解|無解|решений нет",
)
NOTHING = _any_of(r"^\W*+(?:no|none|false|null|nil)\b|(?:^|: ?)(?:\[? ?-1 ?\]?|\[ ?\]|\{\}|\(\))$")
REFUSAL = _any_of(
    r"\b(?:must|should|has to|needs? to|only|at least|at most|too (?:small|large|big|few|many))\b",
    r"\b(?:inv[aá]lid|illegal|unsupported|not (?:supported|allowed|implemented|valid)|try again)",
    r"\b(?:greater|larger|bigger|smaller|less|more) than\b|\b(?:out of range|between|wrong)\b",
    r"\b(?:m[ií]nim|m[aá]xim|usage|re-?enter|please|debe|deve|muss|doit|ungültig)",
)
NEGATION = _any_of(r"\b(?:not?|sorry|error|cannot|unable|impos\w++|fail\w*+)\b|n['’]t\b")
PRAISE = _any_of(r"\b(?:yes|true|valid|correct|magic|solution)\b")
BLAME = _any_of(NEGATION.pattern, r"\b(?:false|invalid|incorrect)\b")
ODD = _any_of(
    r"\b(?:odd|[ií]mpar\w*+|impair\w*+|ungerade\w*+|dispari|oneven|ganjil)\b",
    r"\b(?:nieparzyst|неч[её]т)|奇数|奇數|홀수",
)
EVEN = _any_of(
    r"\b(?:even|pair|par|pari|gerade\w*+|genap|multiple of|divisible)\b",
    r"\b(?:parzyst|ч[её]тн)|偶数|偶數|짝수",
)
LOWER_BOUND = 4  # in a prompt, a number up to this is the least size, and any other the greatest
BOUND = _any_of(r"[<≤≥]|> ?=? ?\d|\d ?(?:-|to|\.\.) ?\d|\b(?:than|least|most|min|max|between)")
SIZE = _any_of(
    r"\b(\d{1,7}) ?(?:[x×*]|by) ?\1\b|\b(\d{1,7})[ -]?(?:queens?|damen|reinas|rainhas|reines|皇后)",
    r"\b(?:n|size|order|queens|dimension)\s{0,9}(?:[=:]|of|is)?\s{0,9}(\d{1,7})\b(?!\.\d| sol)",
    r"\bfor (\d{1,7})\b(?!\.\d| sol)|[a-z]\((\d{1,7})\)",
)

# Labels
ANSWER = _any_of(rf"\b(?:final|answer|result|solved|found|goal|success|{_SOLUTION})")
BOARD = _any_of(
    ANSWER.pattern, rf"\b(?:{_BOARD}|queen|rank|row|col|position|grid|enter|size)|n ?\?"
)
ALL = _any_of(r"\b(?:all|every|total)\b.{0,20}\b(?:solu|squares|placem|arrangem)|\bin total\b")
TOTAL = _any_of(
    r"\b(?:solu[ctzç]\w*[se]|lösungen|ways|total|count|anzahl|got)\b|共|种",
    r"# solution|\b(?:answer|ans|result|output|squares|placements|arrangements)\W*#",
)
EXPECTED = _any_of(r"\b(?:expect|known|should|published|oeis)")
SUM = _any_of(r"\b(?:sum|som|[ck]onst|adds? up|magic (?:number|value)|toplam|jumlah|сумм)|和|합")
SCORE = _any_of(r"\b(?:best|fitness|conflict|cost|heuristic|score|attack|energy|h ?[=:])")
STEP = _any_of(
    r"\b(?:ini[tc]i|original|start|before|current|so far|partial|debug|trace|unsolved|random)",
    r"\b(?:step|itera|gen(?:era[tc]ion)?\b|epoch|move|restart|depth|level|tr(?:y|ied|ies|ial))",
    r"\b(?:attempt|placing|remov|candidate|neighbo|popula|chromosome|parent|child|clause)",
)
DURATION = _any_of(
    r"\d[\d.]*+\s?(?:[mnµμu]?s|sec\w*+|seg\w*+|(?:mil+i|micro|nano)\w*+)\b|\d++(?::\d\d)++",
    r"\d++\.\d++(?:e-?\d++)?(?<!\.\d{3})|\b(?:time|elapsed|tiempo|tempo|zeit)\b[^\d,]*+[\d.]++",
)
MEASURE = _any_of(
    STEP.pattern,
    SCORE.pattern,
    SUM.pattern,
    r"\b(?:time|elapsed|took|duration|zeit|tiempo|tempo|memory|node|call|thread|backtracks)",
    r"\b(?:branch|failure|check|visit|explor|comparison|variable|constraint|state|diag|seed)",
)


def denies(text: str) -> bool:
    """Whether it says that there is no solution, in words or as a bare value."""
    said = text.strip().lower()
    is_bare = len(said.split()) < 3 and not re.search("[02-9]", said)
    return bool(NONE.search(said) or (is_bare and NOTHING.search(said)))


def names_orders(text: str) -> bool:
    return bool(ODD.search(text.lower()) or EVEN.search(text.lower()))


def objects(text: str) -> bool:
    return bool(REFUSAL.search(text.lower()) or NEGATION.search(text.lower()))

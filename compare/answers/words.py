"""What the words round an answer mean. The patterns are matched against lower-case text.

Where none of them decides what some words mean, the verdict is inconclusive.
"""

import re

Words = re.Pattern[str]


def _any_of(*patterns: str) -> Words:
    return re.compile("|".join(patterns))


_SOLUTION = r"solu[cçtz]\w*+|l(?:ö|oe)sung\w*+|решени\w*+|rozwi\w++|solusi|oplossing\w*+|解|해"
_ANSWER_NOUN = "answer|way|board|arrangement|result|placement|configuration|square"

# A request for input.
_REQUEST = _any_of(
    r"\b(?:enter|input|give|type|insert|choose|select|please|how many|ingres|introdu|digit|inseri)",
    r"\b(?:informe|entre[rz]|eingeb|geben|podaj|masukk|введите)|输入|입력|入力",
)
PROMPT = _any_of(_REQUEST.pattern, r"\?")

# Words that can only be a label, even with no colon between them and a row of values.
_LABEL_WORD = (
    rf"(?:{_SOLUTION}|{_ANSWER_NOUN}|queen|rank|row|col|column|position|permutation|grid|matrix)s?"
    r"|the|a|is|are|at|of|for|first|final|found|valid|magic|size|order|n"
)
NAMES_A_BOARD = _any_of(
    rf"(?=.*\w{{3}})[\W_]*+(?:(?:{_LABEL_WORD})(?![^\W_])[\W_]*+)++",
    rf"(?=.*(?:{_REQUEST.pattern})).*",
    r"n ?\?",
)

# What a board is, when it is an answer, and when it is only a step on the way.
ANSWER = _any_of(r"\b(?:final|answer|result|solved|found|goal|success)", rf"\b(?:{_SOLUTION})")
POPULATION = _any_of(r"\b(?:population|chromosome|parent|child|offspring|individual|clause)s?\b")
STATE = _any_of(  # these may stand above a board
    r"\b(?:initial(?!i[sz])|inicial|original|before|current|so far|partial|debug|trace|unsolved)",
    r"\b(?:step|iteration|generation|gen|epoch|move|round|restart|depth|level)\W{0,3}#",
    r"\b(?:start(?:ing)?|random|empty) (?:state|board|position|configuration|matrix|square|grid)",
    r"\b(?:candidate|neighbou?r)\b",
    POPULATION.pattern,
)
TRACE = _any_of(
    STATE.pattern, r"\b(?:try|trying|attempt|placing|removing|backtracking (?:from|to|at))\b"
)
SUCCESS = _any_of(
    r"\b(?:yes|true|exists?|possible|solv(?:ed|able)|found|success\w*+|sat|saved|written)\b"
)
SCORE = _any_of(r"\b(?:best|fitness|conflicts?|cost|heuristic|score|attack\w*+|energy|h ?[=:])")
NOT_YET = _any_of(r"\b(?:initial|partial|so far|debug|unsolved|candidate|trying)\b")

# That there is no solution. The vague words may just as well refuse the size.
NONE = _any_of(
    r"\b(?:no|not any|zero|keine|sin|sem|pas de|aucune|nessuna|nenhuma|brak|geen|нет)"
    rf"(?! more| other| further| two| of\b)(?: \w++){{0,2}}? (?:{_SOLUTION}|{_ANSWER_NOUN})",
    r"\bnot? exists?\b|n['’]?t exist",
    r"\bunsat|\binfeasible|\bunsolvable|\bnot solvable|\bnone\b(?! of)|无解|無解|решений нет",
    r"^\W*+(?:no|false|null|nil)\W*+$|(?:^|[:?] ?)\[? ?-# ?\]?$|(?:^|[:=?] ?)(?:\[ ?\]|\{\}|\(\))$",
)
VAGUE_NONE = _any_of(
    r"\bnot (?:be )?(?:possible|found|solved|placed)|\bimpossible|\bimposible|\bfail|\bgive up",
    r"\b(?:cannot|can['’]?t|can not|could not|couldn['’]?t|unable)\b|\blocal (?:min|max|opt)",
)

# That the program does not take this size. Naming a class of orders outranks a claim of none.
ODD = _any_of(
    r"\b(?:odd|[ií]mpar\w*+|impair\w*+|ungerade\w*+|dispari|oneven|ganjil)\b",
    r"\b(?:nieparzyst|неч[её]т)|奇数|奇數|홀수",
)
EVEN = _any_of(r"\b(?:even|pair|par|pari|gerade\w*+|genap)\b|\b(?:parzyst|ч[её]тн)|偶数|偶數|짝수")
ORDERS = _any_of(ODD.pattern, EVEN.pattern, r"\b(?:multiple of|divisible|doubly|singly)\b")
NEGATION = _any_of(r"\b(?:not?|sorry|error)\b|n['’]t\b")
REFUSAL = _any_of(
    r"\b(?:must|should|has to|needs? to|only|at least|at most|too (?:small|large|big|few|many))\b",
    r"\b(?:invalid|illegal|unsupported|not (?:supported|allowed|implemented|valid)|try again)\b",
    r"\b(?:greater|larger|bigger|smaller|less|more) than\b|\b(?:out of range|between|wrong)\b",
    r"\b(?:m[ií]nim|m[aá]xim|valid (?:number|size|input|value)|usage|re-?enter|please enter)",
    r"\b(?:debe|deve|muss|doit)\b|\b(?:ungültig|inv[aá]lid)",
)

# What a number is a number of.
SOLUTIONS = _any_of(  # with # for the number
    rf"# (?:\w++ ){{0,2}}(?:{_SOLUTION}|ways)|\b(?:solutions|soluciones|soluções|lösungen|ways)\b",
    r"\b(?:(?:number|total|count|no\.?) of|num|total) ?_?sol|\bsolution ?_?count",
)
TOTAL = _any_of(
    rf"\b(?:{_SOLUTION})",
    r"\b(?:total|count|answer|ans\b|result|found|got|valid|ways|anzahl|sols?\b|output)|共|种",
    r"\b(?:boards|squares|placements|arrangements|configurations|possibilities|combinations)",
)
EXPECTED = _any_of(r"\b(?:expect|known|should|published|reference|oeis|correct answer|want)")
CLASSES = _any_of(r"\b(?:unique|fundamental|essentially|classes|symmetr|echte|canonical)")
MEASURE = _any_of(
    r"\b(?:time|elapsed|took|duration|sec|milli|micro|nano|[mnµμu]?s\b|minute|zeit|tiempo|tempo)",
    r"\b(?:node|step|call|thread|iteration|generation|backtracks|conflict|branch|failure|restart)",
    r"\b(?:check|tried|tries|trial|test|visit|explor|examin|attempt|comparison|permutation|move)",
    r"\b(?:memory|[kmg]b\b|fitness|cost|heuristic|score|attack|clause|variable|constraint|state)",
    r"\b(?:sum|som|constant|adds? up|magic number|rows?\b|col|diag|line|seed|depth|version|python)",
)
SAYS_ALL = _any_of(r"\b(?:all|every|alle|todas|toutes)\b")
ALL_SOLUTIONS = _any_of(r"^\W*+(?:here are |printing )?all (?:the )?(?:\w++ )?solutions\b[^?]*+$")
IN_TOTAL = _any_of(r"\bin total\b|\btotal (?:number of )?solutions\b(?! found)")
SAYS_SOME = _any_of(r"\b(?:first|only|some|sample|example|showing|up to|at most|one of)\b")

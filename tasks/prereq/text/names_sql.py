"""The rules of `names` as DuckDB macros."""

from prereq.core.sql import literal
from prereq.text.names import ACCENTS, CHARACTERS, INFLECTIONS, TIDYING, Rules


def name_macros() -> dict[str, str]:
    """The body of each macro. Each has one parameter, `typed`."""
    folded = "lower(nfc_normalize(typed))"
    for old, new in CHARACTERS.items():
        if len(new) > 1:
            folded = f"replace({folded}, {literal(old)}, {literal(new)})"
    # `translate` deletes the characters that have no partner, so those go last.
    single = sorted((pair for pair in CHARACTERS.items() if len(pair[1]) <= 1), key=lambda pair: not pair[1])
    olds, news = (literal("".join(side)) for side in zip(*single, strict=True))
    accented, plain = literal("".join(ACCENTS)), literal("".join(ACCENTS.values()))
    return {
        "fold_name": _rewritten(f"translate({folded}, {olds}, {news})", TIDYING),
        "uninflect_name": _rewritten(f"translate(typed, {accented}, {plain})", INFLECTIONS),
    }


def _rewritten(expression: str, rules: Rules) -> str:
    for pattern, replacement in rules:
        expression = f"regexp_replace({expression}, {literal(pattern)}, {literal(replacement)}, 'g')"
    return expression

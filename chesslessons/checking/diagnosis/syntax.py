"""Python's syntax errors, in a beginner's words."""

from chesslessons.checking.verdict import Finding


def explain_syntax(text: str, error: SyntaxError) -> Finding:
    return Finding("syntax-error", f"Line {error.lineno}: {error.msg}.", error.lineno or 0)

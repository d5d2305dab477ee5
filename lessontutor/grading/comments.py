"""Put our feedback after the teacher's own comment, in place of what we wrote there before."""

import html
import re
import zlib

_START = "Automatic check: "
# The number at the end shows whether the text is still as we wrote it.
_OURS = re.compile(rf"(<br>\s*)?{_START}(?P<text>((?!{_START}).)*?) \(#(?P<sum>\w{{4}})\)", re.S)


def with_feedback(cell: str, feedback: str) -> str:
    """Give the new content of a feedback cell. Both texts are HTML."""
    teachers = _OURS.sub(lambda old: "" if _sum(old["text"]) == old["sum"] else old[0], cell)
    ours = f"{_START}{feedback} (#{_sum(feedback)})"
    return f"{teachers}<br>\n{ours}" if teachers.strip() else ours


def _sum(text: str) -> str:
    """Only the words count, since Moodle's editor and its download may change tags and spaces."""
    words = "".join(html.unescape(re.sub(r"<[^>]*>", "", text)).split())
    return f"{zlib.crc32(words.encode(errors='replace')) % 0x10000:04x}"

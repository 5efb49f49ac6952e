"""Which encoding a text file is in, judged from a sample of its bytes."""

import codecs
import re
import unicodedata

CHOICES = ("UTF-8", "UTF-16LE", "UTF-16BE", "Shift-JIS", "GB18030", "Windows-1252")

# UTF-32LE's mark begins with UTF-16LE's, so it comes first.
MARKS = {
    "UTF-8": codecs.BOM_UTF8,
    "UTF-32LE": codecs.BOM_UTF32_LE,
    "UTF-32BE": codecs.BOM_UTF32_BE,
    "UTF-16LE": codecs.BOM_UTF16_LE,
    "UTF-16BE": codecs.BOM_UTF16_BE,
}
_SIGNATURES = re.compile(rb"%PDF-\d|PK\x03\x04|\x89PNG|\xff\xd8\xff|\x7fELF|GGUF[\x00-\x03]")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a]")  # Not whitespace, ESC or the separators.
_SAMPLE_BYTES = 1 << 16
_ENOUGH_FOR_STATISTICS = 100
_OTHERS = ["cp932", "gb18030", "big5", "cp874", "cp1251", "cp1252", "cp1253", "cp1255", "cp1256"]


def codec(encoding: str) -> str:
    """Python's name for the encoding. Raises LookupError if it is not a text encoding."""
    "".encode(encoding)
    name = codecs.lookup(encoding).name
    # What people call Shift-JIS is nearly always Microsoft's superset of it.
    return {"shift_jis": "cp932", "utf-8-sig": "utf-8"}.get(name, name)


def marked(data: bytes) -> str | None:
    """The encoding that a byte order mark declares."""
    return next((name for name, mark in MARKS.items() if data.startswith(mark)), None)


def detect(data: bytes) -> str | None:
    """The likeliest encoding of bytes that have no mark, or None if they are not text."""
    if _SIGNATURES.match(data):
        return None
    head = data[:_SAMPLE_BYTES]
    controls = len(_CONTROL.findall(head))
    wide = [name for name in ("UTF-16LE", "UTF-16BE") if _reads_cleanly(head, name)]
    if controls:
        for name in wide:
            if _is_alphabetic_utf16(head, name):
                return name
    few_controls = controls <= max(4, len(head) // 10)
    if few_controls and _is_mostly_utf8(data):
        return "UTF-8"
    if b"\0" in head or not few_controls:
        return _likeliest(head, wide)
    sample = _from_first_non_ascii(data)
    if _is_western(sample):
        return "Windows-1252"
    narrow = [name for name in ("Shift-JIS", "GB18030") if _reads_cleanly(sample, name)]
    if best := _likeliest(sample, narrow + wide):
        return best
    if len(sample) >= _ENOUGH_FOR_STATISTICS:
        import charset_normalizer

        if match := charset_normalizer.from_bytes(sample, cp_isolation=_OTHERS).best():
            return match.encoding.replace("cp125", "Windows-125")
    return "Windows-1252" if _reads_cleanly(sample, "Windows-1252") else None


def _decode(sample: bytes, encoding: str, errors: str = "strict") -> str:
    """Decodes a sample. One that was cut from more data may end inside a character."""
    decoder = codecs.getincrementaldecoder(codec(encoding))(errors)
    return decoder.decode(sample, final=len(sample) % _SAMPLE_BYTES != 0)


def _reads_cleanly(sample: bytes, encoding: str) -> bool:
    try:
        text = _decode(sample, encoding)
    except UnicodeError:
        return False
    odd = {c for c in set(text) if unicodedata.category(c) in ("Cc", "Co", "Cn")} - set("\t\n\r")
    return sum(map(text.count, odd)) <= len(text) // 50


def _is_alphabetic_utf16(sample: bytes, encoding: str) -> bool:
    """In UTF-16, the high bytes of an alphabet's letters are all below 0x20."""
    high = sample[encoding == "UTF-16LE" :: 2]
    return sum(byte < 0x20 for byte in high) > 0.6 * len(high)


def _is_mostly_utf8(data: bytes) -> bool:
    """True of damaged UTF-8 too, which should be reported and not read as something else."""
    text = _decode(data, "UTF-8", "replace")
    bad = text.count("\ufffd") - data.count("\ufffd".encode())
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return good >= 4 * bad


def _from_first_non_ascii(data: bytes) -> bytes:
    first = re.search(rb"[\x80-\xff]", data)
    start = max(0, first.start() - 100) & ~1 if first else 0
    return data[start : start + _SAMPLE_BYTES]


def _is_western(sample: bytes) -> bool:
    """Accented letters stand among ASCII ones, whereas CJK text has long runs of high bytes."""
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", sample)]
    scattered = sum(run for run in runs if run <= 2) > 0.7 * sum(runs)
    if not (scattered and _reads_cleanly(sample, "Windows-1252")):
        return False
    # Katakana is the exception: in Shift-JIS each is 0x83 and then, mostly, an ASCII byte.
    return not re.search(rb"(\x83[\x40-\x96]){2}", sample)


def _likeliest(sample: bytes, encodings: list[str]) -> str | None:
    """The encoding under which most characters are everyday Chinese, Japanese or Korean ones.

    The national standards put their everyday characters first. Unlike statistical detectors,
    this also works on a few words.
    """

    def everyday_share(encoding: str) -> float:
        text = _decode(sample, encoding)[:2000]
        if not encoding.startswith("UTF-16"):
            text = "".join(c for c in text if not c.isascii())
        return sum(map(_is_everyday, text)) / max(1, len(text))

    best = max(encodings, key=everyday_share, default=None)
    return best if best and everyday_share(best) >= 0.5 else None


def _is_everyday(character: str) -> bool:
    if character < "\u3000":
        return character.isprintable() or character.isspace()
    return (
        b"\xa1" < character.encode("gb2312", "ignore") < b"\xd8"
        or b"\x81" < character.encode("shift_jis", "ignore") < b"\x99"
        or b"\xb0" < character.encode("euc_kr", "ignore") < b"\xc9"
    )

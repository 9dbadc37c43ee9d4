"""Compare people's names, and make them fit for a terminal or a file system."""

import hashlib
import re
import unicodedata


def printable(text: str) -> str:
    """Return the text as one line that cannot steer a terminal.

    Accents are joined to their letters, which macOS stores apart in file names.
    """
    controls = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(controls, " ", unicodedata.normalize("NFC", text)).strip()


def folded(text: str) -> str:
    """Return the text in a form that ignores case and spacing."""
    return " ".join(printable(text).casefold().split())


def bare(text: str, keep: str = "") -> str:
    """Put a space in place of all punctuation, so that no shell or file system acts on it."""
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in keep else " " for c in text)
    return " ".join("".join(kept).split())


def words(text: str) -> list[str]:
    """Return the words of a name, without case, accents or punctuation."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return bare(unaccented.casefold()).split()


def squashed(text: str) -> str:
    """Run a name's words together, as Canvas does in the name of a file.

    >>> squashed("Un, Élève")
    'uneleve'
    """
    return "".join(words(text))


def rotations(name: str) -> set[str]:
    """Return the squashed name starting at each of its words: family name first, or last."""
    parts = words(name)
    return {"".join(parts[i:] + parts[:i]) for i in range(len(parts))}


def agree(one: str, other: str) -> bool:
    """Whether two names that come with the same id are one person's."""
    fewer, more = sorted((set(words(one)), set(words(other))), key=len)
    return (
        squashed(one) in rotations(other)
        or squashed(other) in rotations(one)
        or (len(fewer) > 1 and fewer <= more)
    )


def first_name_first(name: str) -> str:
    """Turn "One, Student" into "Student One". Any other form of name stays as it is."""
    last, _, first = name.partition(", ")
    return name if "," in first else f"{first} {last}".strip()


def file_name(name: str, *, shared: bool = False) -> str:
    """Return a name that any file system accepts, in any script.

    A name that had to change, or that is `shared` with another file, ends in a digest of itself.
    """
    safe = re.sub(r'[<>:"/\\|?*]|^\.', "_", name)[:50]
    reserved = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", safe)
    if safe == name and not shared and not reserved:
        return safe
    return f"{safe.replace('.', '_')}-{hashlib.sha256(name.encode()).hexdigest()[:6]}"

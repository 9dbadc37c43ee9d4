"""Short digests, by which the record knows a file again."""

import hashlib
import json


def digest_of_file(content: bytes) -> str:
    """Digest a file's bytes. `run.json` stores these, so the method can never change."""
    return hashlib.sha256(content).hexdigest()[:16]


def digest_of_values(*values: object) -> str:
    """Digest anything that JSON can hold."""
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:32]

"""Tells keys and their like from other files, by name and by content."""

import re
from fnmatch import fnmatchcase
from pathlib import Path

KEY_NAMES = """id_rsa* id_dsa* id_ecdsa* id_ed25519* *_rsa *_ecdsa *_ed25519 ssh_host_*_key *.key *.p8 *.p12 *.pfx *.ppk
    *.jks *.keystore *.keytab *.kdbx secring.* *.env *.secret *.token secret secrets secret.* secrets.* client_secret*
    credentials credentials.* token token.txt token.json api_key api_key.* kaggle.json wpa_supplicant*.conf""".split()
KEY_CONTENT = re.compile(b"|".join([
    # With a body, since a program that reads keys has the first line too.
    rb"-BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)? ?-+(?:[\s\"']|\\[rn])+(?:[A-Za-z0-9+/]|[A-Za-z-]+: )",
    rb"PuTTY-User-Key-File-\d: ",
    rb"AGE-SECRET-KEY-1[A-Z0-9]{20}",
    rb"aws_secret_access_key *= *[A-Za-z0-9+/]{40}",
    rb"\b(?:gh[opsu]_[A-Za-z0-9]{36}|github_pat_\w{60}|glpat-[\w-]{20}|hf_[A-Za-z]{34}\b|pypi-AgE[\w-]{50})",
]))
DER_KEY = re.compile(rb"\x30(?:\x82..|\x81.|[\x20-\x7f])\x02\x01[\x00\x01][\x02\x04\x30]", re.S)
CHUNK_BYTES, OVERLAP_BYTES = 1 << 20, 256


def has_name_of_key(name: str) -> bool:
    return not name.endswith(".pub") and any(fnmatchcase(name.lower(), pattern) for pattern in KEY_NAMES)


def holds_key(path: Path) -> bool:
    """Text is read to its end. Of anything else, such as a model, the start has to do."""
    with path.open("rb") as file:
        chunk = file.read(CHUNK_BYTES)
        if DER_KEY.match(chunk):
            return True
        while not KEY_CONTENT.search(chunk):
            more = b"" if b"\0" in chunk else file.read(CHUNK_BYTES)
            if not more:
                return False
            chunk = chunk[-OVERLAP_BYTES:] + more
    return True

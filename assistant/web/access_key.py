"""The table key, which is the server's password, and the login cookie that a device gets for it."""

import hmac
import secrets
import tempfile
from pathlib import Path

from assistant.storage import refuse_if_not_saved

_LETTERS = "abcdefghjkmnpqrstuvwxyz"
_LENGTH = 8


class AccessKey:
    """Keeps the table key in the data folder. A `chosen` key is used instead, without replacing it."""

    spare_file = "spare-key.txt"

    def __init__(self, data_dir: Path, chosen: str | None = None) -> None:
        self._path = data_dir / "table-key.txt"
        self._secret = _read_or_create(data_dir / "cookie-secret.txt", secrets.token_hex(32)).encode()
        self.text = chosen or _read_or_create(self._path, _new_key())
        self._spare = _read_or_create(data_dir / self.spare_file, _new_key() + _new_key())

    @property
    def cookie_name(self) -> str:
        """The cookie's name, which differs for each data folder, as browsers share cookies between ports."""
        return f"kaiju_table_{self._sign('name')[:8]}"

    @property
    def cookie(self) -> str:
        """The cookie's value, which is too long to guess and stops working once the key is replaced."""
        return self._sign(f"key {self.text}")

    def is_key(self, typed: str) -> bool:
        return _same(typed.strip().lower(), self.text.lower())

    def is_spare(self, typed: str) -> bool:
        """Checks the spare key, a second password that takes over any seat. No page ever shows it."""
        return _same(typed.strip().lower(), self._spare.lower())

    def is_cookie(self, sent: str) -> bool:
        return _same(sent, self.cookie)

    def replace(self) -> None:
        key = _new_key()
        _write(self._path, key)
        self.text = key

    def _sign(self, message: str) -> str:
        return hmac.new(self._secret, message.encode(), "sha256").hexdigest()


def _new_key() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode())


def _read_or_create(path: Path, fresh: str) -> str:
    """Returns the text in a file, after writing `fresh` there if it is missing or empty."""
    if path.exists() and (kept := path.read_text("utf-8-sig", errors="replace").strip()):
        return kept
    _write(path, fresh)
    return fresh


def _write(path: Path, text: str) -> None:
    """Replaces a file in one step, with one that only its owner can read."""
    with refuse_if_not_saved(path):
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as file:
            file.write(f"{text}\n")
        Path(file.name).replace(path)

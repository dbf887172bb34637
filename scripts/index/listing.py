"""The list in packages.toml, and the environment in which its packages are built."""

import os
import tomllib
from pathlib import Path

PACKAGES = tomllib.loads(Path(__file__).with_name("packages.toml").read_text())


def plain_environment() -> dict[str, str]:
    """Without this machine's settings for pip and cargo, and without armbuild's store."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "UV_", "CARGO_"))}
    return {**kept, "PIP_CONFIG_FILE": os.devnull, "ARMBUILD_STORE_SIZE": "0", "no_proxy": "127.0.0.1"}

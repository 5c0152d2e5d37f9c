"""Says how to get an adapter's library."""

from importlib.util import find_spec


def require(module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise ImportError(
            f"This adapter needs {module}. In Guildhall's folder, run: pip install '.[{extra}]'"
        )

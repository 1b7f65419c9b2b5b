"""Holds the machines of a cluster to one version of c45py, and explains other versions of Dask."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any, TypeVar

from c45py.errors import C45Error
from c45py.wording import excerpt

VERSION_NAME = "c45py.version:VERSION"

T = TypeVar("T")


def checked_task(expected: str, cluster: str, work: Callable[..., T], *arguments: object) -> T:
    """Every task runs inside this, since a worker may join at any time."""
    check_c45py(resolve_name(VERSION_NAME), expected, cluster)
    return work(*arguments)


def check_c45py(found: str | None, expected: str, cluster: str) -> None:
    if found != expected:
        has = "no c45py" if found is None else f"c45py {excerpt(found)}"
        raise C45Error(
            f"a worker of {cluster} has {has}, and this is {expected}",
            "Install the same version everywhere, or the figures may differ.",
        )


def dask_mismatch(ours: Mapping[str, Any], reports: Mapping[str, Mapping[str, Any]]) -> C45Error | None:
    """The first difference that matters between our report of versions and the others, all in Dask's form."""
    wanted = _essentials(ours)
    for machine, report in reports.items():
        for package, version in _essentials(report).items():
            if version and version != wanted[package]:
                pins = " ".join(f"{name}=={wanted[name]}" for name in ("dask", "distributed"))
                return C45Error(
                    f"{excerpt(machine)} has {package} {excerpt(version)}, and this is {wanted[package]}",
                    f"Give every machine Python {wanted['python']} and the same Dask (pip install {pins}), "
                    "then start the scheduler and the workers again.",
                )
    return None


def _essentials(report: Mapping[str, Any]) -> dict[str, str]:
    packages = report.get("packages", {})
    found = {name: str(packages.get(name) or "") for name in ("dask", "distributed", "python")}
    # Pickled code runs on any patch of one Python.
    return found | {"python": ".".join(found["python"].split(".")[:2])}

"""What a command line asks of ecc45. Options that do not go together are refused."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from c45py.cli.ecc45.options import COMMAND, DATA, EXPERIMENT, LEARNING, MODELS
from c45py.cli.kit.arguments import Option, parse
from c45py.errors import OptionError
from c45py.learn.options import Options

_TREE_OPTIONS = ("gain", "subsets", "min-cases", "keep-min-cases", "confidence", "credal-s")


@dataclass(frozen=True)
class Request:
    given: Sequence[tuple[str, Any]]

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.given)

    def every(self, wanted: str) -> list[Any]:
        return [value for name, value in self.given if name == wanted]

    def last(self, wanted: str, default: Any = None) -> Any:
        return [default, *self.every(wanted)][-1]

    @property
    def uses_one_ensemble(self) -> bool:
        return self.has(*_names(MODELS))

    @property
    def learners(self) -> tuple[Options, ...]:
        settings = {name.replace("-", "_"): value for name, value in self.given if name in _TREE_OPTIONS}
        kinds = (False, True) if self.has("compare") else (self.has("credal", "credal-s"),)
        return tuple(Options(credal=credal, **settings) for credal in kinds)

    @property
    def reading(self) -> dict[str, Any]:
        """The keyword arguments of `read_dataset`."""
        columns = {
            key: [name for names in self.every(key) for name in names] for key in ("ignore", "discrete")
        }
        return {"labels": self.last("labels"), "jobs": self.last("jobs"), **columns}


def read_request(words: Sequence[str]) -> Request:
    request = Request(parse(COMMAND, words))
    if not request.has("help", "version"):
        _check_work(request)
        _check_details(request)
    return request


def _check_work(request: Request) -> None:
    if request.has("model"):
        _refuse(
            request, [*_names(DATA + LEARNING), "save"], "--model", "A stored ensemble is already trained."
        )
    elif not request.has("file"):
        if request.uses_one_ensemble:
            raise OptionError(
                "there is no ensemble to use", "Give -f STEM to train one, or --model MODEL to load one."
            )
        if not request.has("download") or request.has(*_names(DATA + LEARNING + EXPERIMENT)):
            raise OptionError(
                "no data set is named",
                "Give -f STEM. To try a benchmark, type: ecc45 --download emotions -f emotions",
            )
    for name in filter(request.has, _names(MODELS)):
        _refuse(request, _names(EXPERIMENT), f"--{name}", "Run the experiment as a command of its own.")
        if len(request.every("file")) > 1:
            raise OptionError(f"--{name} takes one data set", "Give -f once.")


def _check_details(request: Request) -> None:
    if request.has("predict"):
        _refuse(request, ["tree"], "--predict", "Run them one at a time.")
    for name, needed in (("plot-measure", "plot"), ("mirror", "download")):
        if request.has(name) and not request.has(needed):
            raise OptionError(f"--{name} needs --{needed}", f"Add --{needed}, or leave --{name} out.")


def _refuse(request: Request, names: Iterable[str], rival: str, remedy: str) -> None:
    for name in filter(request.has, names):
        raise OptionError(f"--{name} does not go with {rival}", remedy)


def _names(options: Iterable[Option]) -> list[str]:
    return [option.long for option in options]

"""ecc45's options. A test holds man/ecc45.1 to this table."""

from __future__ import annotations

from c45py.cli.kit import reading
from c45py.cli.kit.command import Clash, Command, Option, learner_options, name_list, names_of, one_of
from c45py.cli.kit.process import EXIT_STATUS_HELP
from c45py.cli.kit.request import Request
from c45py.cli.kit.serve import ABOUT
from c45py.cli.kit.shared_options import JOBS
from c45py.errors import OptionError
from c45py.learn.options import Options
from c45py.multilabel.draws import METHODS, NOISE_KINDS
from c45py.multilabel.ensemble import CHAINS, THRESHOLDS
from c45py.multilabel.experiment.design import MOST_REPEATS, Design
from c45py.multilabel.files.mulan_sets import SETS
from c45py.multilabel.limits import MOST_FOLDS, MOST_LABELS
from c45py.multilabel.measures import MEASURES
from c45py.ranges import PERCENT, Range


def _labels(text: str) -> int | tuple[str, ...]:
    return int(Range(True, 1, MOST_LABELS).parse(text)) if text.lstrip("+-").isdecimal() else name_list(text)


def _noise(text: str) -> tuple[float, ...]:
    try:
        levels = [abs(PERCENT.parse(level.strip().removesuffix("%"))) for level in text.split(",")]
    except ValueError:
        raise ValueError("percentages from 0 to 100, such as 10 or 0,5,10") from None
    return tuple(dict.fromkeys(levels))


def _methods(text: str) -> tuple[str, ...]:
    try:
        return tuple(dict.fromkeys(map(one_of(*METHODS), name_list(text))))
    except ValueError:
        raise ValueError(f"one of {', '.join(METHODS)}, or several with commas between them") from None


def _sets(text: str) -> list[str]:
    names = [one_of(*SETS, "all")(name.lower()) for name in name_list(text)]
    return list(SETS) if "all" in names else names


def _web_address(text: str) -> str:
    if not text.lower().startswith(("http://", "https://")):
        raise ValueError("an address that starts with http:// or https://")
    return text


DATA = (
    Option(
        "file",
        "f",
        "STEM",
        """Read STEM.arff; else STEM-train.arff and STEM-test.arff; else STEM.names and STEM.data; else
        STEM.csv or STEM.tsv. A full file name works too. Repeat it for several data sets. On a terminal,
        a Mulan benchmark that is missing is offered for download.""",
    ),
    Option(
        "labels",
        "",
        "LABELS",
        """A number n for the last n columns, or names with commas between them. Without it, STEM.xml
        (Mulan) or the relation's -C (MEKA) says which columns are labels.""",
        _labels,
    ),
    *reading.COLUMNS,
)
LEARNING = (
    Option(
        "method",
        "",
        "METHODS",
        """ecc: an ensemble of chains (the default). cc: one chain. br: binary relevance. An experiment takes
        several: ecc,br.""",
        _methods,
    ),
    Option("chains", "", "N", "The number of chains in an ensemble (10).", CHAINS.parse),
    *learner_options(Options, lambda declared: declared.in_chains),
)
_THRESHOLD = Option(
    "threshold", "", "T", "Predict a label when its confidence is at least T (0.5).", THRESHOLDS.parse
)
EXPERIMENT = (
    Option(
        "folds",
        "",
        "K",
        "Cross-validate in K folds (5). A training and a test file are then pooled.",
        Range(True, 2, MOST_FOLDS).parse,
    ),
    Option("stratify", "", "", "Spread each label evenly over the folds, by iterative stratification."),
    Option(
        "repeats",
        "",
        "R",
        "Run R seeds, from --seed up. Report the mean, and the spread between them.",
        Range(True, 1, MOST_REPEATS).parse,
    ),
    Option(
        "noise",
        "",
        "LEVELS",
        "Flip each label in this percentage of the training cases: 10, or 0,5,10.",
        _noise,
    ),
    Option(
        "noise-kind",
        "",
        "KIND",
        """independent: each label is flipped in cases of its own (the default). shared: all labels are
        flipped in nearly the same cases, as in the authors' experiment.""",
        one_of(*NOISE_KINDS),
        idle_without=("noise",),
    ),
    Option(
        "compare",
        "",
        "",
        """Run C4.5 and Credal C4.5 on the same folds, noise, samples and orders. Several data sets get
        Wilcoxon's test too.""",
    ),
    Option("checkpoint", "", "DIR", "Keep finished work in this folder, and go on from what it holds."),
    Option("scheduler", "", "ADDRESS", "Run the experiment on the Dask cluster at ADDRESS."),
)
RESULTS = (
    Option(
        "format",
        "",
        "FORMAT",
        "text (the default), json, csv or latex.",
        one_of("text", "json", "csv", "latex"),
    ),
    Option("per-label", "", "", "Add each label's figures."),
    Option("plot", "", "FILE", "Draw a measure against noise, as .png, .svg or .pdf. Needs matplotlib."),
    Option("plot-measure", "", "KEY", "The measure to draw (hamming_loss).", one_of(*MEASURES), needs="plot"),
    Option("save-predictions", "", "FILE", "Write each test case's fold, labels and confidences as CSV."),
)
MODELS = (
    Option("save", "", "MODEL", "Train on all cases, and store the ensemble."),
    Option("model", "", "MODEL", "Load a stored ensemble."),
    Option(
        "predict",
        "",
        "FILE",
        "Write the labels and confidences of each case in FILE as CSV.",
        once="Predict one file in each run.",
    ),
    Option(
        "tree", "", "TREE", "Print one tree of the ensemble: CHAIN:LABEL, or LABEL for the first chain's."
    ),
)
_OTHERS = (
    Option(
        "download",
        "",
        "SETS",
        f"Fetch Mulan's benchmarks into this folder and check them: all, or some of {', '.join(SETS)}.",
        _sets,
    ),
    Option(
        "mirror",
        "",
        "URL",
        "Fetch a benchmark from URL/SET/FILE, not from Mulan's repository.",
        _web_address,
    ),
    JOBS,
    Option("verbose", "v", "", "Show each chain's order and the size of each tree."),
    *ABOUT,
)

COMMAND = Command(
    "ecc45",
    "multi-label learning by classifier chains over C4.5 and Credal C4.5",
    (
        "-f STEM [-f STEM ...] [--compare] [--noise LEVELS] [options]",
        "-f STEM --save MODEL [options]",
        "--model MODEL [--predict FILE | --tree TREE | -v]",
        "--download SETS",
    ),
    """ecc45 cross-validates an ensemble of classifier chains and prints 16 measures. It can add noise to
    the training labels, compare the two kinds of tree, and store an ensemble to predict new cases.
    `man ecc45` defines the methods and the measures.""",
    {
        "Data": (*DATA, *reading.SYNTAX),
        "Learning": (*LEARNING, _THRESHOLD),
        "Experiments": EXPERIMENT,
        "Results": RESULTS,
        "Models": MODELS,
        "Other options": _OTHERS,
    },
    {
        "Examples": """
ecc45 --download emotions
ecc45 -f emotions -credal
ecc45 -f emotions --compare --noise 0,5,10 --plot noise.png
ecc45 -f flags -f birds --folds 5 --compare --repeats 5 --checkpoint work
ecc45 -f table.csv --labels 3 --save table.ecc
ecc45 --model table.ecc --predict new.csv
""",
        "Exit status": EXIT_STATUS_HELP.replace("read as it is", "read as it is, or the network failed"),
    },
    [
        Clash("model", [*names_of(DATA + LEARNING), "save"], "A stored ensemble is already trained."),
        *(
            Clash(name, names_of(EXPERIMENT + RESULTS), "Run the experiment as a command of its own.")
            for name in names_of(MODELS)
        ),
        Clash("predict", ["tree"], "Run them one at a time."),
    ],
)


def learners(request: Request) -> tuple[Options, ...]:
    """The kinds of tree to grow. ``--seed`` belongs to the ensemble, and no tree draws on it."""
    kinds = (False, True) if request.has("compare") else (request.has("credal"),)
    return tuple(request.settings(Options, credal=credal, seed=0) for credal in kinds)


def methods(request: Request) -> tuple[str, ...]:
    return tuple(request.get("method", Design.methods))


def check_work(request: Request) -> None:
    """Refuse a request that names too few data sets for its work, or too many."""
    uses = [name for name in names_of(MODELS) if request.has(name)]
    if uses and not request.has("model", "file"):
        raise OptionError(
            "there is no ensemble to use", "Give -f STEM to train one, or --model MODEL to load one."
        )
    if uses and len(request.every("file")) > 1:
        raise OptionError(f"--{uses[0]} takes one data set", "Give -f once.")
    if uses and len(methods(request)) > 1:
        raise OptionError(f"--{uses[0]} takes one method", "Name one with --method.")
    if request.has("mirror") and not request.has("download", "file"):
        raise OptionError("--mirror needs --download or -f", "Name a benchmark, or leave --mirror out.")
    only_downloads = request.has("download") and not request.has(
        *names_of(DATA + LEARNING + EXPERIMENT + RESULTS)
    )
    if not (request.has("model", "file") or only_downloads):
        raise OptionError(
            "no data set is named",
            "Give -f STEM. To try a benchmark, type: ecc45 --download emotions -f emotions",
        )

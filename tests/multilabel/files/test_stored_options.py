"""An option that ensembles take must also be stored with them."""

from c45py.learn.declarations import declarations
from c45py.learn.options import Options
from c45py.multilabel.files import model_file


def test_a_saved_ensemble_has_every_option_of_chains():
    taken = {name for name, declared in declarations(Options).items() if declared.in_chains}
    assert {"gain", "all_cuts"} <= taken <= {*model_file._OPTIONS, *model_file._LATER_OPTIONS}

"""The public names, for editors and type checkers. __init__.py imports each on first use."""

from c45py.api.dataset import Dataset as Dataset
from c45py.api.dataset import read as read
from c45py.api.learning import cross_validate as cross_validate
from c45py.api.learning import fit as fit
from c45py.api.loading import load as load
from c45py.api.model import Model as Model
from c45py.api.multilabel import fit_ensemble as fit_ensemble
from c45py.api.multilabel import multilabel_measures as multilabel_measures
from c45py.api.multilabel_dataset import MultiLabelDataset as MultiLabelDataset
from c45py.api.multilabel_dataset import read_multilabel as read_multilabel
from c45py.api.multilabel_ensemble import Ensemble as Ensemble
from c45py.api.rule_set import RuleSet as RuleSet
from c45py.api.rule_set import fit_rules as fit_rules
from c45py.data.schema import Attribute as Attribute
from c45py.data.schema import Schema as Schema
from c45py.errors import C45Error as C45Error
from c45py.errors import C45Warning as C45Warning
from c45py.errors import InputError as InputError
from c45py.errors import OptionError as OptionError
from c45py.errors import OutputError as OutputError
from c45py.learn.cross_validation import CrossValidation as CrossValidation
from c45py.learn.cross_validation import Fold as Fold
from c45py.learn.evaluation import Evaluation as Evaluation
from c45py.learn.segments import Segment as Segment
from c45py.report.segments import Segments as Segments
from c45py.rules.rule import Rule as Rule
from c45py.rules.rule import RuleExplanation as RuleExplanation
from c45py.sklearn import C45Classifier as C45Classifier
from c45py.sklearn import C45RulesClassifier as C45RulesClassifier
from c45py.sklearn import ECCClassifier as ECCClassifier
from c45py.small.tried_size import TriedSize as TriedSize
from c45py.tree.explanation import Explanation as Explanation
from c45py.tree.explanation import Step as Step
from c45py.tree.walk import Condition as Condition
from c45py.tree.walk import Node as Node

__version__: str

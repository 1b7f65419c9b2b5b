"""scikit-learn estimators. No module outside this folder imports scikit-learn."""

try:
    from sklearn.utils import Tags as _  # noqa: F401  It is new in scikit-learn 1.6.
except ImportError as missing:
    raise ImportError(
        "c45py's estimators need scikit-learn 1.6 or later: pip install 'scikit-learn>=1.6'. "
        "c45py.fit works without it."
    ) from missing

from c45py.sklearn.chains import ECCClassifier
from c45py.sklearn.rules import C45RulesClassifier
from c45py.sklearn.tree import C45Classifier

__all__ = ["C45Classifier", "C45RulesClassifier", "ECCClassifier"]

"""`lien.explain` and `lien.check`, and the types of their results."""

from lien.explaining.anatomy import explain
from lien.explaining.explanation import Escape, Explanation, Host, Parameter, Part
from lien.explaining.findings import Finding, check

__all__ = ["Escape", "Explanation", "Finding", "Host", "Parameter", "Part", "check", "explain"]

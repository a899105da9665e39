"""cogspan: a cognitive architecture in the ACT-R family.

Simulation drives one model from an experiment of your own. simulate, score, sweep, fit, compare and condition
do what the commands of those names do, and return pandas tables. inspect and Simulation.record give
the inspector's page.
"""

from . import _core
from ._common import ModelWarning
from ._core import InputError
from ._jobs import Fitted, Simulated, compare, condition, fit, score, simulate, sweep
from ._recording import Recording, inspect
from ._simulation import Button, Event, Response, Simulation, String, Text

__version__ = _core.version
__all__ = [
    "Button",
    "Event",
    "Fitted",
    "InputError",
    "ModelWarning",
    "Recording",
    "Response",
    "Simulated",
    "Simulation",
    "String",
    "Text",
    "compare",
    "condition",
    "fit",
    "inspect",
    "score",
    "simulate",
    "sweep",
]

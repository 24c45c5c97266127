"""The names that `simcore` and `analysis` offer at their top."""

import inspect
import pkgutil
import subprocess
import sys

import pytest

import analysis
import simcore
from simcore import InputError

OF_A_RUN = [name for name in analysis.__all__ if "run" in inspect.signature(getattr(analysis, name)).parameters]


@pytest.mark.parametrize("package", [simcore, analysis])
def test_every_listed_name_is_a_function_or_class_that_no_module_can_hide(package):
    assert dir(package) == sorted(package.__all__)
    assert all(callable(getattr(package, name)) for name in package.__all__)
    assert not {module.name for module in pkgutil.iter_modules(package.__path__)} & set(package.__all__)


@pytest.mark.parametrize("name", OF_A_RUN)
def test_every_analysis_of_a_run_opens_a_folder(name, tmp_path):
    with pytest.raises(InputError, match="is not a run"):
        getattr(analysis, name)(run=tmp_path)


def test_importing_the_packages_loads_none_of_their_modules():
    code = "import sys, analysis, simcore; print(*(m for m in sys.modules if m.startswith(('analysis.', 'simcore.'))))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []

"""The command of docs/libraries/tensor-libraries.md."""

import pytest

from support.harness.tool import in_shell
from support.obtain import debian
from support.oracles.pages import example

pytestmark = pytest.mark.full


def test_two_libraries_at_once(tmp_path):
    script = example("docs/libraries/tensor-libraries.md", "dbgviz")
    for package, folder in (("libeigen3-dev", "eigen3"), ("libopencv-core-dev", "opencv4")):
        unpacked = debian.packages(debian.own_suite(), package).include
        script = script.replace(f"/usr/include/{folder}", str(unpacked / folder))
    (tmp_path / "solver.cc").write_text("#include <Eigen/Dense>\n#include <opencv2/core.hpp>\nEigen::Matrix3f m;\n")
    in_shell(script, tmp_path)
    catalog = (tmp_path / "viz/printers.py").read_text()
    assert ("\nEigen::Matrix<float, 3, 3" in catalog, "\ncv::Mat\t" in catalog) == (True, True)

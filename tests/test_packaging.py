"""The pinned requirements agree with pyproject.toml."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.site import ROOT

SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text())


@pytest.mark.parametrize(
    ("file", "wanted"),
    [
        ("requirements.txt", SETTINGS["project"]["dependencies"]),
        ("requirements-models.txt", SETTINGS["project"]["optional-dependencies"]["convert"]),
        ("requirements-dev.txt", SETTINGS["dependency-groups"]["dev"]),
    ],
)
def test_each_dependency_is_pinned_to_a_version_that_it_allows(file, wanted):
    lines = (ROOT / file).read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    for need in map(Requirement, wanted):
        name = canonicalize_name(need.name)
        versions = [s for pin in pins if canonicalize_name(pin.name) == name for s in pin.specifier]
        assert versions, f"{name} is not in {file}"
        assert all(v.operator == "==" and v.version in need.specifier for v in versions), name

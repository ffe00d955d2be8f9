"""Translated kernels mean what GLSL says. lavapipe runs the same specs, to vouch for them."""

import shutil
from pathlib import Path

import pytest
import translate_tables
from conftest import driver, on


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translate") / "kernels"
    shutil.copytree(Path(__file__).parent / "kernels", folder)
    translate_tables.write(folder)
    return folder

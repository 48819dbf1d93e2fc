from functools import partial

import pytest
from towns.quarters import district_in


@pytest.fixture
def district(tmp_path):
    return partial(district_in, tmp_path)

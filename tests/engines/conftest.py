import os

import pytest
from engines import judges


@pytest.fixture(autouse=True)
def engines():
    if reason := judges.missing():
        give_up = pytest.fail if os.environ.get("HOUSEWRIGHT_REQUIRE_ENGINES") else pytest.skip
        give_up(f"The Khronos validator and Recast cannot run: {reason}.")

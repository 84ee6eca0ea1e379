import pytest

pytest.register_assert_rewrite("tests.net.helpers")

import pytest

from support import caps


@pytest.mark.capped
def test_a_capped_test_cannot_run_away(request):
    assert request.node.get_closest_marker("timeout").args == (caps.SECONDS,)
    assert len(bytes(caps.MEMORY // 2)) == caps.MEMORY // 2
    with pytest.raises(MemoryError):
        bytes(caps.MEMORY * 2)

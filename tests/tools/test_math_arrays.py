import json

import numpy as np
import pytest
from scipy import signal

from wellposed_verifier.algebra.tools.catalogue import use
from wellposed_verifier.algebra.tools.outcomes import ToolError


def result(name, **arguments):
    return use(name, json.dumps(arguments)).value


def refusal(name, **arguments):
    with pytest.raises(ToolError) as caught:
        result(name, **arguments)
    return f"{caught.value.code}: {caught.value.detail}"


def test_reshape_and_flatten_agree_with_numpy():
    rng = np.random.default_rng(1)
    for _ in range(200):
        a = rng.integers(-99, 99, rng.integers(1, 5, rng.integers(1, 5)))
        shape, order = rng.permutation(a.shape).tolist(), str(rng.choice(["C", "F"]))
        shape[0] = int(rng.choice([shape[0], -1]))
        reshaped = result("reshape", a=a.tolist(), shape=shape, order=order)
        assert reshaped == a.reshape(shape, order=order).tolist()
        assert result("flatten", a=a.tolist(), order=order) == a.flatten(order).tolist()


def test_topk_agrees_with_numpy_s_stable_sort_on_ties():
    rng = np.random.default_rng(2)
    for _ in range(200):
        a = rng.integers(-4, 4, rng.integers(1, 20)) / 2
        k, largest = int(rng.integers(0, len(a) + 1)), bool(rng.integers(2))
        indices = np.argsort(-a if largest else a, kind="stable")[:k]
        expected = {"indices": indices.tolist(), "values": a[indices].tolist()}
        assert result("topk", a=a.tolist(), k=k, largest=largest) == expected


@pytest.mark.parametrize("mode", ["valid", "same", "full"])
def test_convolve2d_agrees_with_scipy_on_kernels_of_every_size(mode):
    rng = np.random.default_rng(3)
    for scale in [1, 0.1] * 150:
        a, k = (rng.integers(-9, 9, rng.integers(1, 7, 2)) * scale for _ in range(2))
        arguments = {"a": a.tolist(), "k": k.tolist(), "mode": mode}
        try:
            expected = signal.convolve2d(a, k, mode)
        except ValueError:
            assert "at least as large" in refusal("convolve2d", **arguments)
        else:
            found = np.array(result("convolve2d", **arguments))
            np.testing.assert_allclose(found, expected, atol=1e-12, strict=True)


def test_the_defaults_are_numpy_s_and_scipy_s():
    assert result("flatten", a=[[1, 2], [3, 4]]) == [1, 2, 3, 4]
    assert result("reshape", a=[[1, 2], [3, 4]], shape=-1) == [1, 2, 3, 4]
    assert result("topk", a=[1, 3, 2], k=1) == {"indices": [1], "values": [3]}
    assert result("convolve2d", a=[[1, 2]], k=[[1, 1]]) == [[1, 3, 2]]


def test_integers_stay_exact():
    big = 2**70 + 1
    assert result("flatten", a=[[big], [0.5]]) == [big, 0.5]
    assert result("topk", a=[big - 1, big], k=1)["values"] == [big]
    assert result("convolve2d", a=[[big, 1]], k=[[big]]) == [[big**2, big]]


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("flatten", {"a": [[1, 2], [3]]}, "a is ragged"),
        ("flatten", {"a": [1, [2]]}, "a is ragged"),
        ("flatten", {"a": [float("nan")]}, "NaN is not a finite number"),
        ("flatten", {"a": [True]}, "numbers only, not true"),
        ("flatten", {"a": 3}, "a must be an array"),
        ("flatten", {"a": [1], "order": "K"}, "order must be one of C, F"),
        ("reshape", {"a": [1, 2, 3], "shape": [2, -1]}, "3 elements of a do not fit"),
        ("reshape", {"a": [1], "shape": [-1, -1]}, "only one -1"),
        ("reshape", {"a": [], "shape": [10**9, 0]}, "limit of 100,000 elements"),
        ("topk", {"a": [1], "k": 2}, "at most the length of a"),
        ("topk", {"a": [[1]], "k": 1}, "a must be 1-dimensional"),
        ("topk", {"a": [1], "k": 1, "largest": "no"}, "true or false"),
        ("convolve2d", {"a": [[1]], "k": [[]]}, "k is empty"),
        ("convolve2d", {"a": [[1e308]], "k": [[10]]}, "range of a float"),
        ("convolve2d", {"a": [[10**400]], "k": [[0.5]]}, "range of a float"),
    ],
)
def test_a_refusal_names_its_cause(name, arguments, cause):
    assert cause in refusal(name, **arguments)


@pytest.mark.capped
def test_each_limit_holds_on_both_sides():
    def ones(*shape):
        return np.ones(shape, int).tolist()

    assert len(result("flatten", a=ones(100_000))) == 100_000
    assert "limit of 100,000 elements" in refusal("flatten", a=ones(100_001))
    assert result("flatten", a=ones(*[1] * 8)) == [1]
    assert "limit of 8 dimensions" in refusal("flatten", a=ones(*[1] * 9))
    assert len(result("convolve2d", a=ones(400, 1), k=ones(1, 500))) == 400
    assert "limit of 200,000 elements" in refusal("convolve2d", a=ones(400, 1), k=ones(1, 501))
    assert result("convolve2d", a=ones(1, 2500), k=ones(1, 2000))[0][2000] == 2000
    assert "5,000,000 products" in refusal("convolve2d", a=ones(1, 2501), k=ones(1, 2000))
    assert "5,000,000 products" in refusal("convolve2d", a=[[10**999] * 500], k=ones(1, 2000))

"""Which build of the kernel is installed. Both give the same judgements."""

from wellposed_verifier.kernel import limits


def kernel_build() -> str:
    """`compiled` or `python`, as WELLPOSED_KERNEL names them when a wheel is built."""
    return "python" if limits.__file__.endswith((".py", ".pyc")) else "compiled"

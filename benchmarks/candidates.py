"""`wellposed check` on a million candidates against 100,000: its time, and its peak memory.

The targets are at most 12 times the time, and twice the memory.
"""

from checking import check

BOUNDS = (223, 707)  # 99,681 and 1,000,405 quadratics


def main() -> None:
    print("candidates  seconds  CPU seconds  peak MB")
    small, large = runs = [check(bound) for bound in BOUNDS]
    for run in runs:
        print("{:10,}  {:7.1f}  {:11.1f}  {:7.0f}".format(*run))
    ratios = (big / little for big, little in zip(large, small, strict=True))
    print("{:9.1f}x  {:6.1f}x  {:10.1f}x  {:6.2f}x".format(*ratios))


if __name__ == "__main__":
    main()

"""The one sort for dice and digits. It counts; it never compares."""


def counting_sort(digits: str) -> str:
    """Put an unbroken run of the characters 0-9 in ascending order."""
    return "".join(digit * digits.count(digit) for digit in "0123456789")

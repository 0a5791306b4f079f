"""How the suite fails."""


class Nonconforming(AssertionError):
    """A game breaks a promise that the rest of Tussle relies on."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Nonconforming(fault)

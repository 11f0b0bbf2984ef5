"""The banknotes that a document may hold."""

SIDES = ("front", "back")
# Series and face value in yuan: width and height in millimetres.
SIZES: dict[tuple[int, float], tuple[int, int]] = {
    (4, 0.1): (115, 52), (4, 0.2): (120, 55), (4, 0.5): (125, 58),
    (4, 1): (140, 63), (4, 2): (145, 63), (4, 5): (150, 70),
    (4, 10): (155, 70), (4, 50): (160, 77), (4, 100): (165, 77),
    (5, 1): (130, 63), (5, 5): (135, 63), (5, 10): (140, 70),
    (5, 20): (145, 70), (5, 50): (150, 70), (5, 100): (155, 77),
}  # fmt: skip

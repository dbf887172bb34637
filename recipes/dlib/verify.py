"""Runs an installed dlib, and compares its answers with ones that are known beforehand."""

import itertools
import sys
import tempfile

import dlib
import numpy


def expect(what: str, value: object, right: object) -> None:
    if value != right:
        sys.exit(f"error: {what} is {value}, not {right}")
    print(f"passed: {what}")


def best_assignment() -> None:
    profit = [[7, 2, 9, 4], [3, 8, 1, 6], [5, 4, 2, 9], [9, 1, 3, 2]]
    best = max(itertools.permutations(range(4)), key=lambda jobs: sum(row[job] for row, job in zip(profit, jobs)))
    expect("the best assignment", tuple(dlib.max_cost_assignment(dlib.matrix(profit))), best)


def trained_classifier() -> None:
    points = dlib.vectors([dlib.vector([x, y]) for x, y in ((2, 1), (3, 2), (-2, -1), (-3, -1))])
    classify = dlib.svm_c_trainer_linear().train(points, dlib.array([1, 1, -1, -1]))
    expect("a classifier's verdicts", [classify(dlib.vector([x, x])) > 0 for x in (5, -5)], [True, False])


def minimum() -> None:
    place, _ = dlib.find_min_global(lambda x, y: (x - 1) ** 2 + (y + 2) ** 2, [-5, -5], [5, 5], 60)
    expect("a minimum", [round(value, 2) for value in place], [1, -2])


def images() -> None:
    image = (numpy.arange(120 * 120 * 3) % 251).astype(numpy.uint8).reshape(120, 120, 3)
    with tempfile.TemporaryDirectory() as directory:
        dlib.save_image(image, f"{directory}/image.png")
        loaded = dlib.load_rgb_image(f"{directory}/image.png")
    expect("the number of values that saving as PNG changed", int((loaded != image).sum()), 0)
    expect("the number of faces in a blank image", len(dlib.get_frontal_face_detector()(numpy.zeros_like(image))), 0)


def main() -> None:
    if not dlib.__file__.startswith(sys.prefix):
        sys.exit(f"error: {dlib.__file__} was imported instead of the new wheel")
    for check in (best_assignment, trained_classifier, minimum, images):
        check()


if __name__ == "__main__":
    main()

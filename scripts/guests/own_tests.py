"""armbuild's own tests, on 32- and 64-bit ARM."""

from cross import CHECKOUT
from scenario import PATIENCE, board, expect


def own_tests(name: str) -> None:
    with board(name, unit_tests=True) as guest:
        status, output = guest.run("unit-tests", PATIENCE)
        expect(status == 0, f"the unit tests pass: {output.splitlines()[-1]}", output)
        guest.put(CHECKOUT / "tests/system", "/root/tests")
        job = guest.start(f"ARMBUILD=/usr/local/bin/armbuild ARMBUILD_TEST_PATIENCE={PATIENCE} "
                          "python3 -m unittest discover -v -s tests")
        status, output = guest.wait(job, 4 * PATIENCE)
        expect(status == 0, f"the system tests pass: {' '.join(output.splitlines()[-3:])}", output)

"""Reading wheels, archives, ELF files and keys."""

import io
import os
import struct
import sys
import tarfile
import unittest
from pathlib import Path
from unittest import mock

from scratch import ScratchTest

from armbuild import archives, armv6, elf, private_files, wheel_check, wheels


class Wheels(ScratchTest):
    def test_a_record_is_held_against_the_files(self):
        record = f"a.py,{wheels.record_hash([b'ri', b'ght'])},5\na-1.dist-info/RECORD,,\n"
        listed = {"a-1.dist-info/RECORD": record}
        wheel_check.main(str(self.wheel("a", "1", files={**listed, "a.py": "right"})))
        for files, fault in (({**listed, "a.py": "wrong"}, "a.py is not what"), (listed, "a.py is missing"),
                             ({}, "does not have one RECORD")):
            with self.assertRaisesRegex(SystemExit, fault):
                wheel_check.main(str(self.wheel("a", "1", files=files)))

    def test_requirements_are_those_of_the_wheels_own_metadata(self):
        vendored = {"a/vendor/b-1.dist-info/METADATA": "Requires-Dist: other\n"}
        self.assertEqual(wheels.requirements_of(self.wheel("a", "1", "b>=2", files=vendored)), ["b>=2"])
        with self.assertRaisesRegex(SystemExit, "does not have one METADATA"):
            wheels.requirements_of(self.wheel("a", "1", files={"b-1.dist-info/METADATA": ""}))

    def test_programs_are_unpacked_whole_and_only_below_the_directory(self):
        with tarfile.open(self.home / "a.tar.gz", "w:gz") as archive:
            for name, content in ("/../../lib/a.so", b"\x7fELFrest"), ("notes", b"text"):
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        ((_, path),) = archives.unpack_programs(self.home / "a.tar.gz", self.home / "x/y")
        self.assertEqual((path, path.read_bytes()), (self.home / "x/y/lib/a.so", b"\x7fELFrest"))


class Programs(ScratchTest):
    def test_the_layout_of_shared_ptr_is_read_only_where_it_matters(self):
        path = self.home / "program"
        path.write_bytes(Path("/bin/sh").read_bytes() + b"_Lock_policyE2E _Lock_policyE0E _Lock_policyE1E")
        for board, locks in ("mutex", {elf.MUTEX, elf.ATOMIC}), ("", set()):
            with mock.patch.dict(os.environ, ARMBUILD_SHARED_PTR=board):
                self.assertEqual(elf.Program(path).locks, locks)

    def test_a_program_for_another_processor_has_only_that_fault(self):
        other = "aarch64" if os.uname().machine == "x86_64" else "x86_64"
        (fault,) = elf.Program(Path(sys.executable)).faults(elf.Target(other, "hard", self.home, 1 << 30))
        self.assertIn(f"not for {other}", fault)


class Instructions(unittest.TestCase):
    def test_stripped_code_needs_a_pair_to_count_as_armv7(self):
        mov, movw, movt = (struct.pack("=I", word) for word in (0xE3A00001, 0xE3001234, 0xE3401234))
        self.assertIsNone(armv6.newer_instruction("a", mov))
        self.assertEqual(armv6.newer_instruction("a", mov + movw), "movw or movt")
        self.assertIsNone(armv6.newer_instruction("?", mov + movw))
        self.assertEqual(armv6.newer_instruction("?", movw + movt), "movw and movt")

    def test_a_call_is_the_only_wide_thumb_instruction(self):
        self.assertIsNone(armv6.newer_instruction("t", struct.pack("=2H", 0xF000, 0xF800)))
        self.assertEqual(armv6.newer_instruction("t", struct.pack("=2H", 0xF240, 0x0001)), "Thumb-2")


class Keys(ScratchTest):
    def test_a_key_is_found_across_two_chunks_and_its_first_line_alone_is_none(self):
        line = "-----BEGIN " + "PRIVATE KEY-----"
        self.assertTrue(private_files.holds_key(self.write("a", " " * (private_files.CHUNK_BYTES - 9) + f"{line}\nAB")))
        self.assertFalse(private_files.holds_key(self.write("b", f"is_key = text.startswith('{line}')")))

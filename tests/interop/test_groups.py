"""The bytes and assignments that assignors_test expects of us are those of Kafka's Java client."""

import unittest

from kafka import HERE, run_tool


class GroupsTest(unittest.TestCase):
    def test_the_vectors_are_kafkas(self):
        vectors = HERE.parent / "fixtures" / "group-vectors.txt"
        self.assertEqual(run_tool(str(HERE / "Groups.java"), str(vectors)), vectors.read_text())

"""The parts of armbuild that have to be Python. A module with a `main` is a command of run.py.

All but dependency_wheels run on Python 3.6, which is JetPack 4's. Imports are few, since some run under emulation.
"""

"""The parts of armbuild that have to be Python."""

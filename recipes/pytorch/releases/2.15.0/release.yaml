# The sum is from one formula of an unofficial Homebrew tap.
sha256: d0688c9feb1139c6304675c41f4c5fbb8e5b084f19a83d9f95ddcb10ced9e3e7

format: 2
description: Raspberry Pi OS with Debian's cross GCC, to be timed only. That brings ARMv7 start files, which a Pi Zero cannot run
inherits: raspios
ports:
  armv6hf: {cross-gcc: g++-arm-linux-gnueabihf}

format: 3
description: Jetson Nano and TX1
inherits: aarch64
compatible: ["nvidia,jetson-nano*", "nvidia,tegra210"]
cores: 4
memory: 4G
swap: 8G
flags: [-march=armv8-a+crc, -mtune=cortex-a57]
gpu: "5.3"
emulated-cpu: cortex-a57
slowness: 5
# JetPack 4 and 5 have too old a Python for a cross build. Such a wheel is for a container, or for another system.
generic: yes
system: debian:trixie

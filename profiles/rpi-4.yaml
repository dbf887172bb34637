format: 1
description: Raspberry Pi 4 and 400, 64-bit system
inherits: aarch64
compatible: ["raspberrypi,4*", "brcm,bcm2711"]
cores: 4
memory: 1G
swap: 4G
flags: [-march=armv8-a+crc, -mtune=cortex-a72]
system: raspios:trixie

#include "plan/planner.h"

static const Processor PROCESSORS[] = {
    {"armv5", "armv5tel", "qemu-arm", "arm926", "-march=armv5te", "arm-linux-gnueabi", "arm-linux-musleabi"},
    /* Without the k there is no clrex, on which Clang crashes. Every ARMv6 Pi has it. */
    {"armv6", "armv6l", "qemu-arm", "arm1176", "-march=armv6k", "arm-linux-gnueabi", "arm-linux-musleabi"},
    {"armv7", "armv7l", "qemu-arm", "cortex-a9", "-march=armv7-a", "arm-linux-gnueabi", "arm-linux-musleabi"},
    {"aarch64", "aarch64", "qemu-aarch64", "cortex-a53", "-march=armv8-a", "aarch64-linux-gnu",
     "aarch64-linux-musl"},
    {"x86", "i686", "qemu-i386", "max", "-march=i686", "i386-linux-gnu", "i386-linux-musl"},
    {"x86_64", "x86_64", "qemu-x86_64", "max", "-march=x86-64", "x86_64-linux-gnu", "x86_64-linux-musl"},
};

const Processor *processor_of(const char *isa)
{
    for (size_t i = 0; i < COUNT(PROCESSORS); i++)
        if (text_equal(PROCESSORS[i].isa, isa))
            return &PROCESSORS[i];
    return NULL;
}

const char *plainest_flag_for(const char *isa)
{
    return processor_of(isa)->plainest_flag;
}

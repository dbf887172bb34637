/* A build for another instruction set: native compilers, and the target's system as a sysroot. */
#include "plan/parts.h"

#include "base/path.h"

#include <string.h>

/* Debian's armhf libraries are ARMv7 code. */
#define OLDEST_ARMHF_CPU "cortex-a9"

static const struct Kind {
    const char *isa, *machine, *emulator, *plainest_cpu, *plainest_flag;
    const char *architecture, *triplet; /* for ARM, of the soft-float port */
} KINDS[] = {
    {"armv5", "armv5tel", "qemu-arm", "arm926", "-march=armv5te", "armel", "arm-linux-gnueabi"},
    {"armv6", "armv6l", "qemu-arm", "arm1176", "-march=armv6", "armel", "arm-linux-gnueabi"},
    {"armv7", "armv7l", "qemu-arm", "cortex-a9", "-march=armv7-a", "armel", "arm-linux-gnueabi"},
    {"aarch64", "aarch64", "qemu-aarch64", "cortex-a53", "-march=armv8-a", "arm64", "aarch64-linux-gnu"},
    {"x86", "i686", "qemu-i386", "max", "-march=i686", "i386", "i386-linux-gnu"},
    {"x86_64", "x86_64", "qemu-x86_64", "max", "-march=x86-64", "amd64", "x86_64-linux-gnu"},
};

static const struct Kind *kind_of(const char *isa)
{
    for (size_t i = 0; i < COUNT(KINDS); i++)
        if (text_equal(KINDS[i].isa, isa))
            return &KINDS[i];
    return NULL;
}

const char *isa_machine(const char *isa)
{
    return kind_of(isa) ? kind_of(isa)->machine : NULL;
}

static const char *float_abi(const Planner *planner)
{
    const Plan *plan = planner->plan;
    if (!text_starts(plan->isa, "armv") || text_starts(plan->system, "raspios:"))
        return "hard";
    if (planner->request->system_float_abi)
        return planner->request->system_float_abi;
    bool is_soft =
        !text_equal(plan->isa, "armv7") || (plan->profile && text_equal(plan->profile->float_abi, "soft"));
    return is_soft ? "soft" : "hard";
}

bool plan_cross(const Planner *planner, const char *suite)
{
    Plan *plan = planner->plan;
    const Request *request = planner->request;
    const struct Kind *kind = kind_of(plan->isa);
    if (!kind)
        return fail(planner->error, STATUS_USAGE, "say which board the build is for, with --profile");
    const char *abi = float_abi(planner);
    bool is_armhf = text_starts(plan->isa, "armv") && text_equal(abi, "hard");
    Target *target = &plan->cross;
    *target = (Target){
        .suite = suite,
        .directory = *plan->system == '/' ? plan->system : NULL,
        .architecture = is_armhf ? "armhf" : kind->architecture,
        .triplet = is_armhf ? "arm-linux-gnueabihf" : kind->triplet,
        .float_abi = abi,
        .machine = kind->machine,
        .emulator = kind->emulator,
        .emulated_cpu =
            plan->profile && plan->profile->emulated_cpu ? plan->profile->emulated_cpu : kind->plainest_cpu,
        .borrows_armhf = suite && is_armhf && !text_equal(plan->isa, "armv7"),
    };
    if (target->borrows_armhf)
        target->emulated_cpu = OLDEST_ARMHF_CPU;
    if (!suite && !target->directory)
        PUSH(planner->arena, &plan->obstacles,
             arena_printf(
                 planner->arena,
                 "a build for %s on this machine needs the board's system; give --system debian:SUITE, "
                 "or --system DIR with a copy of the board's /usr and /lib",
                 plan->isa));
    /* Code generators have to match the target's libraries, so the tools come from the same Debian. */
    plan->root_suite = request->toolchain ? NULL : suite ? suite : request->system_suite;
    plan_choose(
        planner->arena, plan, "target",
        arena_printf(planner->arena, "%s, checked on an emulated %s", target->triplet, target->emulated_cpu),
        target->borrows_armhf
            ? "a cross build, of ARMv6 code against Debian's ARMv7 libraries, which need that CPU"
            : "a cross build");
    return true;
}

/* Debian's GCC for armhf would bring its own ARMv7 start files into an ARMv6 build. */
bool plan_has_cross_gcc(const Plan *plan)
{
    return plan->is_cross && plan->root_suite && !text_starts(plan->isa, "x86") &&
           (text_equal(plan->isa, "armv7") || !text_ends(plan->cross.triplet, "hf"));
}

/* Either of a pair names the other. */
static void name_compilers(Arena *arena, const char *given, Settings *environment)
{
    static const Setting pairs[] = {{"clang", "clang++"}, {"gcc", "g++"}, {"cc", "c++"}};
    const char *c = given, *cxx = given;
    for (size_t i = 0; i < COUNT(pairs) && c == cxx; i++) {
        const char *base = path_base(given), *as_cxx = strstr(base, pairs[i].value),
                   *as_c = strstr(base, pairs[i].name);
        if (as_cxx)
            c = arena_printf(arena, "%.*s%s%s", (int)(as_cxx - given), given, pairs[i].name,
                             as_cxx + strlen(pairs[i].value));
        else if (as_c)
            cxx = arena_printf(arena, "%.*s%s%s", (int)(as_c - given), given, pairs[i].value,
                               as_c + strlen(pairs[i].name));
    }
    settings_set(arena, environment, "CC", c);
    settings_set(arena, environment, "CXX", cxx);
}

void plan_cross_settings(const Planner *planner)
{
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const Target *target = &plan->cross;
    const char *toolchain = planner->request->toolchain,
               *sysroot = path_join(arena, plan->paths.cross, "sysroot");
    Settings *environment = &plan->settings.environment;
    bool is_cmake_file = toolchain && text_ends(toolchain, ".cmake");
    if (toolchain && !is_cmake_file)
        name_compilers(arena, toolchain, environment);
    else if (plan->picks_cross_gcc)
        name_compilers(arena, arena_printf(arena, "%s-g++", target->triplet), environment);

    Strings flags = STRINGS(arena, arena_printf(arena, "--sysroot=%s", sysroot));
    if (text_equal(plan->compiler, "clang"))
        strings_extend(arena, &flags,
                       STRINGS(arena, arena_printf(arena, "--target=%s", target->triplet),
                               arena_printf(arena, "--gcc-toolchain=%s/usr", sysroot)));
    if (!plan->profile || !plan->profile->flags.count)
        PUSH(arena, &flags, kind_of(plan->isa)->plainest_flag);
    if (text_ends(target->triplet, "hf"))
        PUSH(arena, &flags, "-mfloat-abi=hard");
    static const char *const flag_names[] = {"CFLAGS", "CXXFLAGS", "ASMFLAGS"};
    for (size_t i = 0; !is_cmake_file && i < COUNT(flag_names); i++)
        plan_append_flags(arena, environment, flag_names[i], strings_join(arena, &flags, " "));
    if (target->borrows_armhf)
        plan_append_flags(arena, environment, "LDFLAGS", "-shared-libgcc");

    /* For cross.cmake, pkg-config and setuptools. */
    const Setting facts[] = {
        {"ARMBUILD_SYSROOT", sysroot},
        {"ARMBUILD_TRIPLET", target->triplet},
        {"ARMBUILD_MACHINE", target->machine},
        {"ARMBUILD_EMULATOR", path_join(arena, plan->paths.cross, "bin/emulate")},
        {"ARMBUILD_TOOLCHAIN", is_cmake_file ? toolchain : ""},
        {"PKG_CONFIG_SYSROOT_DIR", sysroot},
        {"PKG_CONFIG_LIBDIR",
         arena_printf(arena, "%s/usr/lib/%s/pkgconfig:%s/usr/lib/pkgconfig:%s/usr/share/pkgconfig", sysroot,
                      target->triplet, sysroot, sysroot)},
        {"_PYTHON_HOST_PLATFORM", arena_printf(arena, "linux-%s", target->machine)},
    };
    for (size_t i = 0; i < COUNT(facts); i++)
        settings_set(arena, environment, facts[i].name, facts[i].value);
    settings_set(arena, &plan->settings.variables, "CMAKE_TOOLCHAIN_FILE",
                 path_join(arena, plan->paths.shared, "cross.cmake"));
}

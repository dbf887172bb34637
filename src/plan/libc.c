/* Which C library the result is for. Every system that armbuild can set up has glibc. */
#include "plan/planner.h"

#include "base/path.h"

#include <string.h>

static bool system_has_musl(const Facts *facts, const Target *target)
{
    if (*target->name == '/')
        return facts->sysroot.has_musl;
    return !target->is_cross && !target->tools.system && facts->host.software.has_musl;
}

/* NULL if nothing is known against it. */
static const char *mismatch(const Planner *planner, const Target *target)
{
    const char *toolchain = planner->request.toolchain;
    if (target->profile && target->profile->has_musl && !target->has_musl)
        return "the board has musl, and could not load what is built for glibc; build on the board itself, "
               "or "
               "give its sysroot as --system DIR, and a compiler for musl as --toolchain";
    if (target->has_musl && target->is_cross && (!toolchain || strstr(path_base(toolchain), "-linux-gnu")))
        return "that sysroot has musl, and the compiler is for glibc; give one for musl as --toolchain, or "
               "build on the board itself";
    return NULL;
}

void plan_libc(Planner *planner, Target *target)
{
    target->has_musl = system_has_musl(planner->facts, target);
    const char *obstacle = mismatch(planner, target);
    if (obstacle)
        PUSH(planner->arena, &planner->remarks.obstacles, obstacle);
    else if (target->has_musl && !planner->request.command.count)
        PUSH(planner->arena, &planner->remarks.warnings,
             "the result is for musl, which is untested: the recipes and their checks were made for glibc");
}

#include "govern/governor/rescue.h"

#include <signal.h>
#include <string.h>

/* GNU ld needs a third less with these. LLD and mold map their files, and have no such setting. */
#define THRIFTY_LINKER_FLAGS " -Wl,--no-keep-memory,--reduce-memory-overheads"

static const int LOWERED_PASS[PASS_KINDS] = {
    [PASS_CPU] = RESCUE_LOW_OPTIMISATION,
    [PASS_GPU_COMPILER] = RESCUE_LOW_GPU_COMPILER,
    [PASS_GPU_ASSEMBLER] = RESCUE_LOW_GPU_ASSEMBLER,
};

/*
 * What is free lies in pieces: GCC has been refused half a GiB with half of its addresses unused. So a third
 * of them is evidence enough, if the machine had room for all that was asked.
 */
static bool has_used_its_addresses(const Evidence *evidence)
{
    int64_t third_kib = evidence->addresses.limit_kib / 3;
    int64_t wanted_kib = evidence->addresses.peak_kib + evidence->signs.refused_kib;
    if (!third_kib || wanted_kib < third_kib)
        return false;
    return wanted_kib >= 2 * third_kib || wanted_kib <= evidence->room_kib;
}

Outcome outcome_of(const Evidence *evidence)
{
    const bool *shows = evidence->signs.shows;
    int status = evidence->status;
    if (status == 0)
        return OUTCOME_SUCCESS;
    if (shows[SIGN_DISK_FULL] && evidence->is_disk_short)
        return OUTCOME_DISK_FULL;
    if (status == 128 + SIGKILL || status == 128 + SIGTERM || shows[SIGN_KILLED])
        return OUTCOME_OUT_OF_MEMORY;
    /* Before `was_killed`: what the kernel killed may have been another program. */
    if (shows[SIGN_REFUSED_MEMORY] && has_used_its_addresses(evidence))
        return OUTCOME_OUT_OF_ADDRESSES;
    if (shows[SIGN_REFUSED_MEMORY] || evidence->was_killed)
        return OUTCOME_OUT_OF_MEMORY;
    return status == 128 + SIGSEGV || shows[SIGN_CRASHED] ? OUTCOME_CRASH : OUTCOME_ERROR;
}

/* Where a link takes further flags; NULL for an archive. CMake has more steps after the link, a shim none. */
static const char *place_for_link_flags(const Job *job)
{
    SCOPED_ARENA(scratch);
    if (!job->outputs.count)
        return strchr(job->command, '\0');
    return strstr(job->command, arena_printf(&scratch, " -o %s ", job->outputs.items[0]));
}

bool job_has_gnu_linker(const Job *job)
{
    return job->kind == JOB_LINK && place_for_link_flags(job) && !strstr(job->command, "-fuse-ld=lld") &&
           !strstr(job->command, "-fuse-ld=mold");
}

static bool try_rung(Attempt *attempt, int rescue)
{
    if ((attempt->rescues | attempt->refused) & rescue)
        return false;
    attempt->rescues |= rescue;
    return true;
}

static bool try_flag(Attempt *attempt, int rescue)
{
    return attempt->kind == JOB_COMPILE && try_rung(attempt, rescue);
}

static bool try_thrifty_linker(Attempt *attempt)
{
    return attempt->has_gnu_linker && try_rung(attempt, RESCUE_THRIFTY_LINKER);
}

static bool try_collector(Attempt *attempt)
{
    if (!attempt->compiler || !attempt->compiler->collector_flags || attempt->pass != PASS_CPU)
        return false;
    return try_flag(attempt, RESCUE_TIGHT_COLLECTOR);
}

static bool try_lowering(Attempt *attempt, Pass pass)
{
    bool has_flags = pass == PASS_CPU ? !attempt->is_at_most_o1
                                      : attempt->compiler && attempt->compiler->passes[pass].program;
    return has_flags && try_flag(attempt, LOWERED_PASS[pass]);
}

/* First the pass that failed, so that the others' code stays fast. A short one may have been missed. */
static NextStep lower_optimisation(Attempt *attempt)
{
    if (try_lowering(attempt, attempt->pass))
        return NEXT_RETRY;
    for (Pass pass = PASS_CPU; pass < PASS_KINDS; pass++)
        if (try_lowering(attempt, pass))
            return NEXT_RETRY;
    return NEXT_GIVE_UP;
}

static bool try_apart(Attempt *attempt)
{
    return attempt->is_unity && try_flag(attempt, RESCUE_APART);
}

static bool try_without_header(Attempt *attempt)
{
    return attempt->has_header && try_rung(attempt, RESCUE_NO_HEADER);
}

static NextStep after_running_out(Attempt *attempt)
{
    bool wants_room = !attempt->lacks_addresses;
    bool was_alone = attempt->rescues & RESCUE_ALONE || attempt->had_all_the_memory;
    if (wants_room)
        attempt->rescues |= RESCUE_ALONE;
    if (wants_room && !was_alone)
        return NEXT_RETRY;
    if (try_apart(attempt) || try_collector(attempt) || try_thrifty_linker(attempt))
        return NEXT_RETRY;
    if (wants_room && attempt->can_grow_swap)
        return NEXT_GROW_SWAP;
    /* The header mostly saves memory, and serves at -O1 too. But it may hold much that this file never needs.
     */
    return lower_optimisation(attempt) == NEXT_RETRY || try_without_header(attempt) ? NEXT_RETRY
                                                                                    : NEXT_GIVE_UP;
}

static void withdraw(Attempt *attempt, int rescue)
{
    attempt->rescues &= ~rescue;
    attempt->refused |= rescue;
}

static NextStep skip_rung(Attempt *attempt, int rescue)
{
    withdraw(attempt, rescue);
    return after_running_out(attempt);
}

NextStep rescue_next(Attempt *attempt, Outcome outcome)
{
    if (outcome == OUTCOME_DISK_FULL)
        return NEXT_GIVE_UP;
    if (outcome == OUTCOME_OUT_OF_MEMORY || outcome == OUTCOME_OUT_OF_ADDRESSES) {
        attempt->lacks_addresses = outcome == OUTCOME_OUT_OF_ADDRESSES;
        return after_running_out(attempt);
    }
    /* `ld` may be another linker. Once more without the flags, so that they are not what it fails on. */
    if (attempt->rescues & RESCUE_THRIFTY_LINKER) {
        withdraw(attempt, RESCUE_THRIFTY_LINKER);
        return NEXT_RETRY;
    }
    /* Files that are sound alone may clash in one. */
    if (try_apart(attempt) || try_without_header(attempt))
        return NEXT_RETRY;
    if (outcome == OUTCOME_CRASH)
        return lower_optimisation(attempt);
    /* Behind a wrapper there may be a compiler that refuses GCC's parameters. */
    if ((attempt->rescues & RESCUES_FOR_MEMORY) == RESCUE_TIGHT_COLLECTOR)
        return skip_rung(attempt, RESCUE_TIGHT_COLLECTOR);
    /* A project may have files that compile only together. */
    if (attempt->rescues & RESCUE_APART && (attempt->rescues & RESCUE_ALONE || attempt->lacks_addresses))
        return skip_rung(attempt, RESCUE_APART);
    return NEXT_GIVE_UP;
}

const char *rescue_command(Arena *arena, const Job *job, const Attempt *attempt)
{
    const Compiler *compiler = attempt->compiler;
    if (attempt->rescues & RESCUE_THRIFTY_LINKER && attempt->has_gnu_linker) {
        const char *rest = place_for_link_flags(job);
        return arena_printf(arena, "%.*s" THRIFTY_LINKER_FLAGS "%s", (int)(rest - job->command), job->command,
                            rest);
    }
    Buffer command = {0};
    bool is_apart = attempt->is_unity && attempt->rescues & RESCUE_APART;
    buffer_puts(arena, &command, is_apart ? job->apart_command : job->command);
    if (!(attempt->rescues & RESCUE_NO_HEADER))
        buffer_puts(arena, &command, job->header_flags);
    /* The journal may remember this rescue from a run with another compiler. */
    if (attempt->rescues & RESCUE_TIGHT_COLLECTOR && compiler && compiler->collector_flags)
        buffer_puts(arena, &command, compiler->collector_flags);
    if (attempt->rescues & RESCUE_LOW_OPTIMISATION)
        buffer_puts(arena, &command, compiler_low_optimisation_flags(compiler));
    for (Pass pass = PASS_GPU_COMPILER; compiler && pass < PASS_KINDS; pass++)
        if (attempt->rescues & LOWERED_PASS[pass] && compiler->passes[pass].low_optimisation_flags)
            buffer_puts(arena, &command, compiler->passes[pass].low_optimisation_flags);
    return command.bytes;
}

const char *rescue_words(Arena *arena, int rescues)
{
    static const struct {
        int rescue;
        const char *words;
    } phrases[] = {
        {RESCUE_ALONE, "alone"},
        {RESCUE_APART, "one file at a time"},
        {RESCUE_NO_HEADER, "without its precompiled header"},
        {RESCUE_TIGHT_COLLECTOR, "with a tighter garbage collector"},
        {RESCUE_THRIFTY_LINKER, "with the linker told to save memory"},
        {RESCUE_LOW_OPTIMISATION, "at -O1"},
        {RESCUE_LOW_GPU_COMPILER, "with the GPU's compiler at -O1"},
        {RESCUE_LOW_GPU_ASSEMBLER, "with the GPU's assembler at -O1"},
    };
    Strings words = {0};
    for (size_t i = 0; i < COUNT(phrases); i++)
        if (rescues & phrases[i].rescue)
            PUSH(arena, &words, phrases[i].words);
    return strings_join(arena, &words, ", ");
}

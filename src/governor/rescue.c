#include "governor/rescue.h"

#include <signal.h>
#include <string.h>

enum { MEMORY_FLAGS = RESCUE_TIGHT_COLLECTOR | RESCUE_LOW_OPTIMISATION };

static bool mentions(const char *output, const char *const *signs)
{
    for (; *signs; signs++)
        if (strstr(output, *signs))
            return true;
    return false;
}

Outcome outcome_of(int status, const char *output, bool kernel_killed)
{
    /* earlyoom sends SIGTERM first, so "Terminated" counts too. */
    static const char *const out_of_memory[] = {
        "Killed signal terminated program",
        "Terminated signal terminated program",
        "internal compiler error: Killed",
        "unable to execute command: Killed",
        "unable to execute command: Terminated",
        "terminated with signal 9 ",
        "terminated with signal 15 ",
        "memory exhausted",
        "out of memory allocating",
        "LLVM ERROR: out of memory",
        "instance of 'std::bad_alloc'",
        "\nMemoryError",
        ": Cannot allocate memory",
        NULL,
    };
    static const char *const crashed[] = {"internal compiler error", "PLEASE submit a bug report",
                                          "Segmentation fault signal terminated program", NULL};
    static const char *const disk_full[] = {": No space left on device", "] No space left on device",
                                            ": Disk quota exceeded", NULL};
    if (status == 0)
        return OUTCOME_SUCCESS;
    if (mentions(output, disk_full))
        return OUTCOME_DISK_FULL;
    if (status == 128 + SIGKILL || status == 128 + SIGTERM || kernel_killed ||
        mentions(output, out_of_memory))
        return OUTCOME_OUT_OF_MEMORY;
    return status == 128 + SIGSEGV || mentions(output, crashed) ? OUTCOME_CRASH : OUTCOME_ERROR;
}

static bool try_flag(Attempt *attempt, int rescue)
{
    bool takes_flags = attempt->kind == JOB_COMPILE;
    if (!takes_flags || (attempt->rescues | attempt->refused) & rescue)
        return false;
    attempt->rescues |= rescue;
    return true;
}

static NextStep after_running_out(Attempt *attempt)
{
    bool was_alone = attempt->rescues & RESCUE_ALONE || attempt->had_all_the_memory;
    attempt->rescues |= RESCUE_ALONE;
    if (!was_alone || (attempt->is_gcc && try_flag(attempt, RESCUE_TIGHT_COLLECTOR)))
        return NEXT_RETRY;
    if (attempt->can_grow_swap)
        return NEXT_GROW_SWAP;
    return try_flag(attempt, RESCUE_LOW_OPTIMISATION) ? NEXT_RETRY : NEXT_GIVE_UP;
}

static bool uses_header(int rescues)
{
    /* A header made at -O3 does not suit a lower level. */
    return !(rescues & (RESCUE_NO_HEADER | RESCUE_LOW_OPTIMISATION));
}

NextStep rescue_next(Attempt *attempt, Outcome outcome)
{
    if (outcome == OUTCOME_DISK_FULL)
        return NEXT_GIVE_UP;
    if (outcome == OUTCOME_OUT_OF_MEMORY)
        return after_running_out(attempt);
    if (attempt->has_header && uses_header(attempt->rescues) && try_flag(attempt, RESCUE_NO_HEADER))
        return NEXT_RETRY;
    if (outcome == OUTCOME_CRASH)
        return try_flag(attempt, RESCUE_LOW_OPTIMISATION) ? NEXT_RETRY : NEXT_GIVE_UP;
    /* Behind a wrapper there may be a compiler that refuses GCC's parameters: skip that rung. */
    if ((attempt->rescues & MEMORY_FLAGS) == RESCUE_TIGHT_COLLECTOR) {
        attempt->rescues &= ~RESCUE_TIGHT_COLLECTOR;
        attempt->refused |= RESCUE_TIGHT_COLLECTOR;
        return after_running_out(attempt);
    }
    return NEXT_GIVE_UP;
}

const char *rescue_command(Arena *arena, const Job *job, int rescues)
{
    return arena_printf(
        arena, "%s%s%s%s", job->command, uses_header(rescues) ? job->header_flags : "",
        rescues & RESCUE_TIGHT_COLLECTOR ? " --param ggc-min-expand=20 --param ggc-min-heapsize=65536" : "",
        rescues & RESCUE_LOW_OPTIMISATION ? " -O1" : "");
}

const char *rescue_words(Arena *arena, int rescues)
{
    static const char *const words_by_bit[] = {"alone", "without its precompiled header",
                                               "with a tighter garbage collector", "at -O1"};
    Strings words = {0};
    for (size_t bit = 0; bit < COUNT(words_by_bit); bit++)
        if (rescues & 1 << bit)
            PUSH(arena, &words, words_by_bit[bit]);
    return strings_join(arena, &words, ", ");
}

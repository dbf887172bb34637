#include "build/handover/script_files.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "config/installation.h"

#include <sys/mman.h>

/* A private root does not see the user's files, so it is this machine's Python. */
static Strings command_line(Arena *arena, const char *package, const Request *request, Strings wheels)
{
    Strings argv = STRINGS(arena, request->python ? request->python : "python3", "-B", "-E", "-S",
                           path_join(arena, package, PYTHON_ENTRY), "script_files", request->check);
    FOR_EACH (path, &request->sent)
        strings_extend(arena, &argv, STRINGS(arena, "--send", *path));
    FOR_EACH (part, &request->model_parts)
        strings_extend(arena, &argv,
                       STRINGS(arena, "--send", model_part_path(arena, &request->models, part)));
    FOR_EACH (wheel, &wheels)
        strings_extend(arena, &argv, STRINGS(arena, "--wheel", *wheel));
    return argv;
}

static const char *path_of(Arena *arena, int descriptor)
{
    return arena_printf(arena, "/proc/self/fd/%d", descriptor);
}

static bool ask_python(Arena *arena, Strings argv, Strings *answer, Error *error)
{
    SCOPED_FD output = memfd_create("output", MFD_CLOEXEC);
    SCOPED_FD errors = memfd_create("errors", MFD_CLOEXEC);
    pid_t pid;
    if (output < 0 || errors < 0)
        return fail_errno(error, "cannot start Python");
    if (!process_start(&(Command){.argv = argv, .output = output, .errors = errors}, &pid, error))
        return fail_in(error, "--check reads the script with Python");
    if (process_wait(pid) != 0) {
        const char *said = file_read(arena, path_of(arena, errors), NULL);
        return fail(error, STATUS_UNABLE, "--check: %s could not read the script:\n%s", argv.items[0],
                    text_last_lines(arena, said ? said : "", "    ", 8));
    }
    *answer = file_read_strings(arena, path_of(arena, output));
    return true;
}

bool script_files_find(Arena *arena, const char *package, const Request *request, Strings wheels,
                       ScriptFiles *found, Error *error)
{
    Strings answer, listed = {0};
    *found = (ScriptFiles){0};
    if (!ask_python(arena, command_line(arena, package, request, wheels), &answer, error))
        return false;
    const char *name = NULL;
    for (size_t i = 0; i + 1 < answer.count; i += 2) {
        const char *kind = answer.items[i], *text = answer.items[i + 1];
        const char *shown = text_as_utf8(arena, text_printable(arena, text, sizeof error->message));
        if (text_equal(kind, "name"))
            name = text;
        else if (text_equal(kind, "from"))
            PUSH(arena, &found->files, (Setting){name, text});
        else if (text_equal(kind, "listed"))
            PUSH(arena, &listed, shown);
        else if (text_equal(kind, "wheel"))
            PUSH(arena, &found->left_to_wheel, shown);
        else if (text_equal(kind, "warning"))
            PUSH(arena, &found->warnings, shown);
        else
            return fail(error, STATUS_USAGE, "--check: %s", shown);
    }
    found->listed = listed.count ? strings_join(arena, &listed, ", ") : NULL;
    return true;
}

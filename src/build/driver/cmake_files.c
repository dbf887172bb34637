#include "build/driver/cmake_files.h"

#include "base/file.h"
#include "base/path.h"
#include "build/ninja/manifest.h"
#include "build/records/digests.h"

#include <stdlib.h>
#include <string.h>

#define NOTE_NAME "armbuild-configured"
#define GLOB_SCRIPT "CMakeFiles/VerifyGlobs.cmake"

static const char *in_build(Arena *arena, const Build *build, const char *name)
{
    return path_join(arena, build->unit->paths.build, name);
}

/* By following their includes: a nested project has scripts of its own in the same directory. */
Strings cmake_install_scripts(Arena *arena, const Build *build)
{
    Strings scripts = STRINGS(arena, in_build(arena, build, "cmake_install.cmake"));
    for (size_t i = 0; i < scripts.count; i++) {
        SCOPED_ARENA(scratch);
        Strings lines = file_read_lines(&scratch, scripts.items[i]);
        FOR_EACH (line, &lines) {
            const char *path = text_after(*line + strspn(*line, " "), "include(\"");
            if (path && text_ends(path, "/cmake_install.cmake\")"))
                strings_add_new(arena, &scripts, arena_copy(arena, path, strcspn(path, "\"")));
        }
    }
    return scripts;
}

/*
 * All that CMake itself would run again for. It rewrites its cache at will, and the files of a private root
 * neither change nor can be seen from here.
 */
static bool add_files_read(Arena *arena, const Build *build, Strings *paths, Error *error)
{
    SCOPED_ARENA(scratch);
    Manifest manifest;
    if (!manifest_load(&scratch, build->unit->paths.build, CMAKE_MANIFEST, &manifest, error))
        return false;
    FOR_EACH (edge, &manifest.edges) {
        if (!edge->rule || !text_equal(edge->rule->name, "RERUN_CMAKE"))
            continue;
        Strings names = {0};
        strings_extend(&scratch, &names, edge->inputs);
        strings_extend(&scratch, &names, edge->implicit_inputs);
        FOR_EACH (name, &names) {
            const char *path = arena_strdup(arena, in_build(&scratch, build, *name));
            const char *real = path_resolve(arena, path);
            if (text_equal(*name, CMAKE_CACHE) || (build->sandbox.root && text_starts(path, "/usr/")))
                continue;
            PUSH(arena, paths, path);
            if (!text_equal(real, path))
                PUSH(arena, paths, real);
        }
    }
    return true;
}

bool cmake_note_files(const Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    Strings paths = cmake_install_scripts(&scratch, build);
    PUSH(&scratch, &paths, in_build(&scratch, build, CMAKE_MANIFEST));
    PUSH(&scratch, &paths, in_build(&scratch, build, "CMakeFiles/rules.ninja"));
    if (!add_files_read(&scratch, build, &paths, error))
        return false;
    Settings digests = digests_take(&scratch, &paths);
    return digests_write(in_build(&scratch, build, NOTE_NAME), &digests, error);
}

/* CMake's own script says so when a CONFIGURE_DEPENDS glob would find other files. */
static bool has_other_files(const Build *build)
{
    SCOPED_ARENA(scratch);
    const char *script = in_build(&scratch, build, GLOB_SCRIPT);
    if (!file_exists(script))
        return false;
    Strings argv = STRINGS(&scratch, "sh", "-c", "cmake -P \"$0\" 2>&1", script);
    const char *said = build_capture(&scratch, build, NULL, argv, NULL);
    return !said || strstr(said, "GLOB mismatch");
}

const char *cmake_changed_file(const Build *build)
{
    SCOPED_ARENA(scratch);
    Settings digests;
    Error unreadable;
    /* A work directory from before there were such notes is taken as it is. */
    if (!digests_read(&scratch, in_build(&scratch, build, NOTE_NAME), &digests))
        return cmake_note_files(build, &unreadable) ? NULL : CMAKE_MANIFEST;
    const char *changed = digests_first_changed(&digests);
    if (changed)
        return arena_strdup(build->arena, changed);
    return has_other_files(build) ? "a folder that CMake lists" : NULL;
}

static Strings cache_names(Arena *arena, const Build *build)
{
    Strings lines = file_read_lines(arena, in_build(arena, build, CMAKE_CACHE)), names = {0};
    FOR_EACH (line, &lines)
        if (!strchr("#/", **line) && !strstr(*line, ":INTERNAL=") && !strstr(*line, ":UNINITIALIZED="))
            PUSH(arena, &names, arena_copy(arena, *line, strcspn(*line, ":")));
    return names;
}

static Strings listed_as_unused(Arena *arena, const char *log_path, off_t log_start)
{
    SCOPED_STREAM *log = fopen(log_path, "re");
    Strings names = {0};
    char *line = NULL;
    bool is_in_list = false;
    if (!log || fseeko(log, log_start, SEEK_SET) != 0)
        return names;
    for (size_t capacity = 0; getline(&line, &capacity, log) > 0;) {
        if (is_in_list && text_starts(line, "    "))
            PUSH(arena, &names, arena_strdup(arena, text_trim(line)));
        else if (*line != '\n')
            is_in_list = strstr(line, "Manually-specified variables were not used");
    }
    free(line);
    return names;
}

void cmake_warn_of_unused(const Build *build, off_t log_start)
{
    SCOPED_ARENA(scratch);
    Strings unused = listed_as_unused(&scratch, build->log_path, log_start);
    FOR_EACH (variable, &build->unit->given.variables) {
        const char *name = arena_copy(&scratch, variable->name, strcspn(variable->name, ":"));
        if (!strings_contain(&unused, name))
            continue;
        Strings known = cache_names(&scratch, build);
        known = strings_without(&scratch, &known, &unused);
        const char *hint = text_suggest(&scratch, name, &known);
        tell_text(&build->listener, EVENT_WARNING,
                  "--set %s has no effect: the project does not use that variable%s", name,
                  text_starts(hint, "; did you mean") ? hint : "");
    }
}

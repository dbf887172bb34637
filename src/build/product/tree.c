/* Files installed under --out. */
#include "build/product/checks.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "build/driver/driver.h"
#include "build/records/digests.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *install_list(const Build *build)
{
    return path_join(build->arena, build->unit->paths.build, driver_of(build->unit)->install_list);
}

/* By the driver's own list: --out may be /usr/local, where most files are somebody else's. */
static Strings installed_files(Arena *arena, const Build *build)
{
    const Layout *paths = &build->unit->paths;
    Strings files = file_read_lines(arena, install_list(build));
    if (paths->prefix)
        FOR_EACH (path, &files)
            *path = arena_printf(arena, "%s%s", paths->out, *path);
    return files;
}

static Strings packed(const Build *build)
{
    return STRINGS(build->arena, build->unit->paths.out);
}

static void packed_inputs(const Build *build, Settings *inputs)
{
    SCOPED_ARENA(scratch);
    Strings installed = installed_files(&scratch, build);
    const char *missing = "";
    struct stat status;
    FOR_EACH (path, &installed)
        if (!*missing && lstat(*path, &status) != 0)
            missing = arena_strdup(build->arena, *path);
    settings_set(build->arena, inputs, "the installed files", missing);
}

static bool run_steps(Build *build, const Deliverable *product, Error *error)
{
    const Layout *paths = &build->unit->paths;
    Strings usual = build->environment;
    if (paths->prefix) {
        build->environment = STRINGS(build->arena, arena_printf(build->arena, "DESTDIR=%s", paths->out));
        strings_extend(build->arena, &build->environment, usual);
    }
    bool has_run = build_steps(build, paths->source, &product->package, error);
    build->environment = usual;
    return has_run;
}

/* A file that comes out as it was keeps its time, so that nothing that uses it is compiled again. */
static bool install(Build *build, const Deliverable *product, Error *error)
{
    SCOPED_ARENA(scratch);
    Strings paths = installed_files(&scratch, build);
    TreeEntry *before = arena_alloc(&scratch, (paths.count + 1) * sizeof *before);
    Error missing;
    for (size_t i = 0; i < paths.count; i++)
        tree_entry(&scratch, paths.items[i], &before[i], &missing);
    if (!run_steps(build, product, error))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        const struct timespec time = {(time_t)(before[i].mtime_ns / 1000000000),
                                      (long)(before[i].mtime_ns % 1000000000)};
        if (S_ISREG(before[i].mode) && tree_entry_is_at(&before[i], paths.items[i]))
            utimensat(AT_FDCWD, paths.items[i], (struct timespec[]){time, time}, AT_SYMLINK_NOFOLLOW);
    }
    return true;
}

/* What it installed last time and no longer does, unless somebody has changed it since. */
static void remove_departed(const Build *build, const Strings *installed)
{
    SCOPED_ARENA(scratch);
    const char *out = build->unit->paths.out;
    Settings earlier;
    Map kept = {0};
    digests_read(&scratch, work_path(build, INSTALLED_NAME), &earlier);
    FOR_EACH (path, installed)
        map_put(&scratch, &kept, *path, &kept);
    FOR_EACH (file, &earlier) {
        if (map_get(&kept, file->name) || !path_below(file->name, out))
            continue;
        if (!text_equal(file->value, digests_describe(&scratch, file->name)) || unlink(file->name) != 0)
            continue;
        const char *folder = path_parent(&scratch, file->name);
        while (!text_equal(folder, out) && rmdir(folder) == 0)
            folder = path_parent(&scratch, folder);
    }
}

/* A recipe's further steps may put files there that the driver knows nothing of. */
static bool has_installed_nothing(const Build *build, const Deliverable *product)
{
    SCOPED_ARENA(scratch);
    Strings names;
    directory_list(&scratch, build->unit->paths.out, &names);
    return file_size(install_list(build)) == 0 && (product->package.count == 1 || !names.count);
}

static bool pack(Build *build, const Deliverable *product, Error *error)
{
    SCOPED_ARENA(scratch);
    const Layout *paths = &build->unit->paths;
    if (!install(build, product, error))
        return false;
    if (has_installed_nothing(build, product))
        return fail(error, STATUS_USAGE,
                    "the project installs no file, so there is nothing for %s. What it built is in %s; "
                    "give --until compile to end there, or give the project an install rule",
                    paths->out, paths->build);
    Strings installed = installed_files(&scratch, build);
    remove_departed(build, &installed);
    if (!file_system_sync(paths->out, error))
        return false;
    Settings digests = digests_take(&scratch, &installed);
    return digests_write(work_path(build, INSTALLED_NAME), &digests, error);
}

/* An install can read files that nothing else does, so for a source that may change it is run to find out. */
static bool find_change(Build *build, const Deliverable *product, const char **changed, Error *error)
{
    SCOPED_ARENA(scratch);
    Settings digests;
    bool may_change = build->unit->source.kind == SOURCE_DIRECTORY;
    if (!digests_read(&scratch, work_path(build, INSTALLED_NAME), &digests)) {
        Strings installed = installed_files(&scratch, build);
        digests = digests_take(&scratch, &installed);
    }
    const char *path = digests_first_changed(&digests);
    if (!path && may_change) {
        if (!install(build, product, error) || !file_system_sync(build->unit->paths.out, error))
            return false;
        bool has_other_files = installed_files(&scratch, build).count != digests.count;
        path = has_other_files ? "what it installs" : digests_first_changed(&digests);
    }
    *changed = path ? arena_strdup(build->arena, path) : NULL;
    return true;
}

bool tree_checked_inputs(const Build *build, const Deliverable *product, Settings *inputs, Error *error)
{
    return input_steps(build, inputs, "the recipe's checks", &product->verify, error);
}

static bool inspect(Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    Strings installed = installed_files(&scratch, build);
    return check_installed_files(build, &installed, error);
}

bool tree_check(Build *build, const Deliverable *product, Error *error)
{
    return build_steps(build, build->unit->paths.out, &product->verify, error);
}

const Product TREE_PRODUCT = {
    .packed_inputs = packed_inputs,
    .pack = pack,
    .packed = packed,
    .checked_inputs = tree_checked_inputs,
    .inspect = inspect,
    .check = tree_check,
    .published = packed,
    .find_change = find_change,
};

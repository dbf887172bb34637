#include "machine/distro/source_package.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"

#include <string.h>

/* apt's own user may not be able to enter the caller's directories. */
#define AS_THE_CALLER "-oAPT::Sandbox::User=root"
/* This machine's would act on its own lists, as root. */
#define NO_HOOKS                                                                                             \
    "#clear APT::Update::Pre-Invoke;\n#clear APT::Update::Post-Invoke;\n#clear "                             \
    "APT::Update::Post-Invoke-Success;\n"

static Strings apt_with_own_sources(Arena *arena, const char *directory, Strings arguments)
{
    Strings argv =
        STRINGS(arena, "apt-get", "-q", AS_THE_CALLER, "-oAcquire::Retries=3",
                arena_printf(arena, "-c=%s/apt.conf", directory),
                arena_printf(arena, "-oDir::State::Lists=%s/lists", directory),
                arena_printf(arena, "-oDir::Cache=%s", directory), "-oDir::State::status=/dev/null",
                arena_printf(arena, "-oDir::Etc::SourceList=%s/sources.list", directory),
                "-oDir::Etc::SourceParts=/dev/null");
    strings_extend(arena, &argv, arguments);
    return argv;
}

Strings debian_own_mirrors(Arena *arena)
{
    Strings argv = STRINGS(arena, "apt-get", "-q", "-oDir::Cache::pkgcache=", "-oDir::Cache::srcpkgcache=",
                           "-oDir::State::Lists=/dev/null", "-oDir::State::status=/dev/null", "indextargets",
                           "--no-release-info", "--format", "$(REPO_URI)");
    const char *listing = process_capture(arena, (Command){.argv = argv}, NULL);
    return text_split(arena, listing ? listing : "", "\n");
}

const char *debian_pick_mirror(const SystemArchive *archive, const Strings *mirrors)
{
    FOR_EACH (url, mirrors)
        if (strings_match(&archive->mirrors, *url) && !strings_match(&archive->not_mirrors, *url))
            return *url;
    return NULL;
}

bool debian_write_sources(const char *directory, const char *keyrings, const char *mirror, const char *suite,
                          const char *component, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *line =
        arena_printf(&scratch, "deb-src [signed-by=%s] %s %s %s\n", keyrings, mirror, suite, component);
    if (!directory_make(path_join(&scratch, directory, "lists/partial"), error))
        return false;
    if (!file_write(path_join(&scratch, directory, "apt.conf"), NO_HOOKS, error))
        return false;
    return file_write(path_join(&scratch, directory, "sources.list"), line, error);
}

bool debian_is_packaging(const char *name)
{
    return strstr(name, ".debian.tar.");
}

static bool is_skipped(const char *name, const Strings *skipped)
{
    return strings_match(skipped, name) || !strstr(name, ".tar.") || text_ends(name, ".asc") ||
           strchr(name, '/');
}

/* 'URL' NAME SIZE SHA256:DIGEST. The main archive comes first, since the others are unpacked into its tree.
 */
Archives debian_parse_archives(Arena *arena, const char *listing, const Strings *skipped)
{
    Archives archives = {0}, components = {0}, packaging = {0};
    Strings lines = text_split(arena, listing, "\n");
    FOR_EACH (line, &lines) {
        Strings words = text_split(arena, *line, "' ");
        const char *sha256 =
            **line == '\'' && words.count == 4 ? text_after(words.items[3], "SHA256:") : NULL;
        if (!sha256 || is_skipped(words.items[1], skipped))
            continue;
        Archives *list = debian_is_packaging(words.items[1]) ? &packaging
                         : strstr(words.items[1], ".orig-")  ? &components
                                                             : &archives;
        PUSH(arena, list, (Archive){words.items[0], words.items[1], sha256});
    }
    FOR_EACH (archive, &components)
        PUSH(arena, &archives, *archive);
    FOR_EACH (archive, &packaging)
        PUSH(arena, &archives, *archive);
    return archives;
}

Strings debian_download_command(Arena *arena, const Archive *archive, const char *path)
{
    return STRINGS(arena, "/usr/lib/apt/apt-helper", AS_THE_CALLER, "-oAcquire::Retries=3", "download-file",
                   archive->url, path, arena_printf(arena, "SHA256:%s", archive->sha256));
}

const char *debian_archive_folder(Arena *arena, const char *name)
{
    const char *component = strstr(name, ".orig-");
    if (!component)
        return debian_is_packaging(name) ? "debian" : "";
    component += strlen(".orig-");
    return arena_copy(arena, component, strcspn(component, "."));
}

Strings debian_update_command(Arena *arena, const char *directory)
{
    return apt_with_own_sources(arena, directory, STRINGS(arena, "--error-on=any", "update"));
}

Strings debian_archives_command(Arena *arena, const char *directory, const char *package)
{
    return apt_with_own_sources(arena, directory,
                                STRINGS(arena, "source", "--only-source", "--print-uris", package));
}

Strings debian_patch_command(Arena *arena)
{
    return STRINGS(arena, DEBIAN_PATCH_PROGRAM, "--before-build", ".");
}

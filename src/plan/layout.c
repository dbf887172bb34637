/* Where a unit's files are. */
#include "plan/planner.h"

#include "base/digest.h"
#include "base/path.h"

#include <ctype.h>
#include <string.h>

/* The stages' files hang below it, and the tools' command lines must stay within their limits. */
enum { LONGEST_WORKDIR = 512, LONGEST_NAME = 80, SHORT_DIGEST = 8 };

static const char *short_digest(Arena *arena, const char *text)
{
    return arena_copy(arena, digest_text(text).hex, SHORT_DIGEST);
}

static const char *source_in_name(const Planner *planner)
{
    const Source *source = &planner->unit->source;
    const char *asked = planner->request.source;
    if (source->release)
        return source->version;
    if (!asked || text_equal(asked, "upstream"))
        return arena_printf(planner->arena, "%s-upstream", source->version);
    return short_digest(planner->arena, asked);
}

static const char *default_workdir(const Planner *planner)
{
    Arena *arena = planner->arena;
    const Unit *unit = planner->unit;
    const Target *target = unit->target;
    const char *name = arena_printf(arena, "%s-%s-%s-%s", unit->name, source_in_name(planner),
                                    target->profile ? target->profile->name : "native",
                                    *target->name == '/' ? short_digest(arena, target->name) : target->name);
    name = text_as_file_name(arena, name, LONGEST_WORKDIR);
    /* Each environment has its own copy of the base. */
    if (unit->base.version && planner->facts->base.directory)
        name = arena_printf(arena, "%s-%s", name, short_digest(arena, planner->facts->base.directory));
    return path_join(arena, planner->request.state_home, name);
}

/* Projects paste their own paths into shell commands and linker flags, where only these are safe. */
static char odd_character_in(const char *path)
{
    for (const unsigned char *c = (const unsigned char *)path; *c; c++)
        if (*c < 0x80 && !isalnum(*c) && !strchr("/._+-@", *c))
            return (char)*c;
    return '\0';
}

static bool check_workdir(const char *path, Error *error)
{
    if (strlen(path) > LONGEST_WORKDIR)
        return fail(error, STATUS_USAGE,
                    "the work directory's path is past the limit of %d bytes; give a shorter --workdir",
                    LONGEST_WORKDIR);
    if (odd_character_in(path))
        return fail(error, STATUS_USAGE,
                    "the work directory %s has '%c' in its path, which build scripts do not survive; "
                    "give a --workdir made of letters, digits and . _ + - @",
                    path, odd_character_in(path));
    return true;
}

static bool check_layout(const Planner *planner)
{
    Error *error = planner->error;
    const char *checkpoint = planner->request.checkpoint;
    const Layout *paths = &planner->unit->paths;
    const char *source = planner->unit->source.location;
    if (strpbrk(paths->out, "\"$;\\\n"))
        return fail(error, STATUS_USAGE, "CMake cannot install into %s; give an --out without \" $ ; or \\",
                    paths->out);
    if (planner->request.out && path_below(paths->out, paths->work))
        return fail(error, STATUS_USAGE,
                    "--out is inside the work directory, which armbuild clears; put it elsewhere");
    if (checkpoint && path_below(checkpoint, paths->work))
        return fail(error, STATUS_USAGE,
                    "--checkpoint is inside the work directory, which it replaces; put it elsewhere");
    if (source && (path_below(source, paths->work) || text_equal(source, paths->out)))
        return fail(error, STATUS_USAGE, "the source %s would be written to; give another --workdir or --out",
                    source);
    if (*paths->root && odd_character_in(paths->cache))
        return fail(error, STATUS_USAGE,
                    "without namespaces, compilers cannot be run from %s, which has '%c' in its path; set "
                    "XDG_CACHE_HOME to a path made of letters, digits and . _ + - @",
                    paths->cache, odd_character_in(paths->cache));
    return check_workdir(paths->work, error);
}

/* One that reaches out of its folder lies among stand-ins for the folders above it. */
static const char *place_of_source(Arena *arena, const Source *source, const char *work)
{
    if (!source->reach)
        return path_join(arena, work, "source");
    const char *top = source->location;
    for (int level = 0; level < source->reach; level++)
        top = path_parent(arena, top);
    return arena_printf(arena, "%s/" AROUND_DIRECTORY "/%d/%s", work, source->reach,
                        path_below(source->location, top));
}

/* The same for each version and each copy of a project. */
static const char *learned_costs(const Planner *planner)
{
    Arena *arena = planner->arena;
    const Unit *unit = planner->unit;
    const char *place =
        planner->request.command.count ? planner->request.current_directory : unit->source.location;
    if (place && text_starts(path_base(place), "build"))
        place = path_parent(arena, place);
    const char *name = place ? path_base(place) : "";
    size_t length = 0;
    while (name[length] && !(strchr("-_", name[length]) && isdigit((unsigned char)name[length + 1])))
        length++;
    name = arena_printf(arena, "%s-%.*s", unit->name, (int)length, name);
    return arena_printf(arena, "%s/costs/%s.tsv", planner->request.cache_home,
                        text_as_file_name(arena, name, LONGEST_NAME));
}

static void place_ccache(Planner *planner)
{
    Unit *unit = planner->unit;
    unit->uses_ccache = planner->facts->host.software.has_ccache;
    if (!unit->uses_ccache)
        return;
    if (unit->target->tools.system)
        unit->paths.ccache = path_join(planner->arena, unit->paths.cache, "ccache");
    plan_choose(planner, "ccache", unit->paths.ccache ? unit->paths.ccache : "your own cache",
                "it is installed; CCACHE_DISABLE=1 turns it off");
}

/* Several have their own names too, for the messages of their checks. With parts, each has a folder. */
static const char *place_of_model(Arena *arena, const Request *request, size_t index, const char *work)
{
    const char *name = path_base(request->models.items[index]);
    if (request->model_parts.count)
        return arena_printf(arena, "%s/" MODELS_DIRECTORY "/%zu/%s", work, index + 1, name);
    if (request->models.count == 1)
        return path_join(arena, work, MODEL_NAME);
    return arena_printf(arena, "%s/" MODELS_DIRECTORY "/%zu-%s", work, index + 1,
                        text_as_file_name(arena, name, LONGEST_NAME));
}

static void place_models(Arena *arena, const Request *request, Layout *paths)
{
    const Strings *given = &request->models;
    for (size_t i = 0; i < given->count; i++) {
        PUSH(arena, &paths->models, place_of_model(arena, request, i, paths->work));
        settings_set(arena, &paths->model_files, paths->models.items[i], given->items[i]);
    }
    FOR_EACH (part, &request->model_parts)
        settings_set(arena, &paths->model_files, model_part_path(arena, &paths->models, part),
                     model_part_path(arena, given, part));
}

bool plan_layout(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const Request *request = &planner->request;
    const Recipe *recipe = unit->recipe;
    const char *work = request->workdir ? request->workdir : default_workdir(planner);
    const char *source = place_of_source(arena, &unit->source, work);
    const char *libraries = path_join(arena, work, unit->target->prefix);
    /* A driver that builds in a copy of the source would copy its own build. */
    const char *inner_build = unit->build_system->builds_in_a_copy ? NULL : recipe->build_directory;
    Layout *paths = &unit->paths;
    *paths = (Layout){
        .work = work,
        .out = request->out ? request->out : libraries,
        .cache = request->cache_home,
        .rust = unit->target->tools.system && unit->prerequisites.asks_python
                    ? path_join(arena, request->cache_home, "rust")
                    : NULL,
        .bytecode = unit->target->tools.system && unit->prerequisites.asks_python
                        ? arena_printf(arena, "%s/bytecode/%s", request->cache_home, unit->target->suite)
                        : NULL,
        .source = source,
        .project = recipe->cmake_directory ? path_join(arena, source, recipe->cmake_directory) : source,
        .build = inner_build ? path_join(arena, source, inner_build) : path_join(arena, work, "build"),
        .package = path_join(arena, work, "package"),
        .libraries = libraries,
        .tools = path_join(arena, work, unit->target->builder->prefix),
        .cross = path_join(arena, work, "cross"),
        .recipe = path_join(arena, work, "recipe"),
        .shared = path_join(arena, work, "shared"),
        .python_package = path_join(arena, work, "shared/python"),
        .learned = learned_costs(planner),
    };
    place_models(arena, request, paths);
    if (unit->base.unit)
        paths->base = arena_printf(arena, "%s/base/%s", work, recipe->builds_on.module);
    else if (unit->base.version)
        paths->base = planner->facts->base.directory;
    paths->root = unit->target->tools.is_moved ? path_join(arena, paths->cross, "root") : "";
    paths->native_python = arena_printf(arena, "%s%s", paths->root, unit->target->python);
    paths->python = unit->target->method->python(arena, paths);
    plan_choose(planner, "workdir", work, planner->plan->request.workdir ? "--workdir" : "the default");
    plan_choose(planner, "out", paths->out, planner->plan->request.out ? "--out" : "the default");
    place_ccache(planner);
    return check_layout(planner);
}

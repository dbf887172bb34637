#include "build/ninja/governed.h"

#include "base/file.h"
#include "base/path.h"
#include "build/ninja/headers.h"
#include "build/ninja/installed.h"
#include "build/ninja/order.h"
#include "build/ninja/unity.h"

#include <string.h>

/* In place of the console: no job has the terminal, but those that ask for it still run one at a time. */
#define SERIAL_POOL "armbuild_console"

typedef struct {
    const GovernedSetup *setup;
    Manifest manifest;
    Headers headers;
    JobTable *jobs;
    FILE *file;
} Writer;

static void write_escaped(FILE *file, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            fputc('$', file);
        fputc(*text == '\n' ? ' ' : *text, file);
    }
}

static void write_paths(FILE *file, const char *mark, const Strings *paths)
{
    if (paths->count)
        fputs(mark, file);
    FOR_EACH (path, paths) {
        fputc(' ', file);
        write_escaped(file, *path, "$ :");
    }
}

static void write_graph(FILE *file, const Edge *edge)
{
    write_paths(file, "build", &edge->outputs);
    write_paths(file, " |", &edge->implicit_outputs);
    fputs(edge->rule ? ": job" : ": phony", file);
    write_paths(file, "", &edge->inputs);
    write_paths(file, " |", &edge->implicit_inputs);
    write_paths(file, " ||", &edge->order_inputs);
    fputc('\n', file);
}

static void write_bindings(Arena *arena, const Writer *writer, const Edge *edge)
{
    static const char *const kept[] = {"depfile",         "deps", "restat", "dyndep", "rspfile",
                                       "rspfile_content", "pool"};
    for (size_t i = 0; i < COUNT(kept); i++) {
        const char *value = edge_value(arena, &writer->manifest, edge, kept[i]);
        if (!*value)
            continue;
        if (text_equal(kept[i], "pool") && text_equal(value, "console"))
            value = SERIAL_POOL;
        fprintf(writer->file, "  %s = ", kept[i]);
        write_escaped(writer->file, value, "$");
        fputc('\n', writer->file);
    }
}

static const char *relative(const GovernedSetup *setup, const char *path)
{
    const char *name = path_below(path, setup->build_directory);
    if (!name)
        name = path_below(path, setup->source_directory);
    return name ? name : path;
}

/* CMake names the object of a source outside the project's folder by that source's whole path. */
const char *job_name(Arena *arena, const GovernedSetup *setup, const char *path)
{
    const char *name = relative(setup, path);
    const char *source = arena_printf(arena, "%s/", setup->source_directory), *found = strstr(name, source);
    return found ? arena_printf(arena, "%.*s/__/%s", (int)(found - name), name, found + strlen(source))
                 : name;
}

/* NULL unless it is a compile of CUDA, by a compiler that is known. */
static const Compiler *cuda_compiler(const Writer *writer, const Edge *edge)
{
    SCOPED_ARENA(scratch);
    if (!text_starts(edge->rule->name, "CUDA_COMPILER__"))
        return NULL;
    return compiler_of_cuda_command(edge_value(&scratch, &writer->manifest, edge, "command"));
}

static JobKind kind_of(const Writer *writer, const Edge *edge)
{
    const char *rule = edge->rule->name;
    if (text_starts(rule, "CXX_COMPILER__") || text_starts(rule, "C_COMPILER__") ||
        cuda_compiler(writer, edge))
        return JOB_COMPILE;
    return strstr(rule, "_LINKER__") ? JOB_LINK : JOB_OTHER;
}

static Job job_for(Arena *arena, const Writer *writer, const Edge *edge)
{
    Job job = {
        .kind = kind_of(writer, edge),
        .name = job_name(arena, writer->setup, edge->outputs.items[0]),
        .identity = relative(writer->setup, edge->outputs.items[0]),
        .command = edge_value(arena, &writer->manifest, edge, "command"),
        .header_flags = "",
        .own_compiler = cuda_compiler(writer, edge),
        .has_declared_inputs = edge->implicit_inputs.count > 0,
    };
    bool has_source = job.kind == JOB_COMPILE && edge->inputs.count;
    job.label = has_source ? relative(writer->setup, edge->inputs.items[0]) : job.name;
    if (has_source)
        job.apart_command =
            unity_apart_command(arena, &writer->manifest, edge, writer->setup->build_directory);
    strings_extend(arena, &job.outputs, edge->outputs);
    strings_extend(arena, &job.outputs, edge->implicit_outputs);
    return job;
}

static bool write_job(Arena *arena, const Writer *writer, const Edge *edge, const Job *job, Error *error)
{
    const JobEntry *entry = job_table_add(writer->jobs, job, error);
    if (!entry)
        return false;
    write_graph(writer->file, edge);
    fprintf(writer->file, "  id = %s\n", entry->id);
    write_bindings(arena, writer, edge);
    return true;
}

/* `header` may be NULL. */
static void use_header(Arena *arena, const Header *header, Edge *edge, Job *job)
{
    if (!header)
        return;
    job->header_flags = header->use_flags;
    Strings own = edge->implicit_inputs;
    edge->implicit_inputs = STRINGS(arena, header->edge.outputs.items[0]);
    strings_extend(arena, &edge->implicit_inputs, own);
}

static bool write_header(const Writer *writer, const Header *header, Error *error)
{
    SCOPED_ARENA(scratch);
    Edge edge = header->edge;
    Job job = job_for(&scratch, writer, &edge);
    job.kind = JOB_HEADER;
    job.command = arena_printf(&scratch, "%s%s", job.command, header->build_flags);
    use_header(&scratch, header->base, &edge, &job);
    return write_job(&scratch, writer, &edge, &job, error);
}

static bool write_edge(const Writer *writer, const Edge *original, Error *error)
{
    SCOPED_ARENA(scratch);
    Edge edge = *original;
    if (!edge.rule) {
        write_graph(writer->file, &edge);
        return true;
    }
    Job job = job_for(&scratch, writer, &edge);
    use_header(&scratch, map_get(&writer->headers.by_object, edge.outputs.items[0]), &edge, &job);
    return write_job(&scratch, writer, &edge, &job, error);
}

/* Whatever holds other jobs up comes first; then the compiles, heavy and light in turn. */
static bool write_edges(Arena *arena, const Writer *writer, Error *error)
{
    LIST(const Edge *) compiles = {0};
    LIST(Cost) costs = {0};
    FOR_EACH (header, &writer->headers.all)
        if (!write_header(writer, *header, error))
            return false;
    FOR_EACH (edge, &writer->manifest.edges) {
        if (edge->rule && text_equal(edge->rule->name, "RERUN_CMAKE"))
            continue; /* the configure stage decides that */
        if (edge->rule && kind_of(writer, edge) == JOB_COMPILE) {
            SCOPED_ARENA(scratch);
            const char *name = job_name(&scratch, writer->setup, edge->outputs.items[0]);
            PUSH(arena, &compiles, edge);
            PUSH(arena, &costs, predict(writer->setup->predictor, name));
        } else if (!write_edge(writer, edge, error)) {
            return false;
        }
    }
    const size_t *order = order_interleave(arena, costs.items, costs.count);
    for (size_t i = 0; i < compiles.count; i++)
        if (!write_edge(writer, compiles.items[order[i]], error))
            return false;
    return true;
}

/* By way of a target of its own, since a manifest with no default builds everything. */
static void write_defaults(Arena *arena, const Writer *writer)
{
    const GovernedSetup *setup = writer->setup;
    Edge wanted = {.outputs = STRINGS(arena, "armbuild-default"), .inputs = writer->manifest.defaults};
    if (!wanted.inputs.count)
        return;
    if (setup->install_scripts && setup->install_scripts->count)
        wanted.inputs =
            targets_to_install(arena, &writer->manifest, setup->build_directory, setup->install_scripts);
    write_graph(writer->file, &wanted);
    write_paths(writer->file, "default", &wanted.outputs);
    fputc('\n', writer->file);
}

bool governed_manifest_write(const GovernedSetup *setup, JobTable *jobs, Error *error)
{
    SCOPED_ARENA(arena);
    Writer writer = {.setup = setup, .jobs = jobs};
    if (!manifest_load(&arena, setup->build_directory, CMAKE_MANIFEST, &writer.manifest, error) ||
        !headers_plan(&arena, &writer.manifest, setup->header_groups, setup->compiler, setup->build_directory,
                      &writer.headers, error))
        return false;
    const char *path = path_join(&arena, setup->build_directory, GOVERNED_MANIFEST);
    SCOPED_STREAM *file = writer.file = fopen(path, "we");
    if (!file)
        return fail_errno(error, "cannot write %s", path);
    fputs("# Written by armbuild from build.ninja, before every build.\n"
          "builddir = " GOVERNED_LOG_DIRECTORY "\n"
          "pool " SERIAL_POOL "\n"
          "  depth = 1\n"
          "rule job\n"
          "  command = exec \"$$ARMBUILD_JOB\" $id\n"
          "  description = $id\n",
          file);
    FOR_EACH (pool, &writer.manifest.pools)
        fprintf(file, "pool %s\n  depth = %s\n", pool->name, pool->value);
    if (!write_edges(&arena, &writer, error))
        return false;
    write_defaults(&arena, &writer);
    return (fflush(file) == 0 && !ferror(file)) || fail_errno(error, "cannot write %s", path);
}

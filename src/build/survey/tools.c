#include "build/survey/tools.h"

#include "config/installation.h"
#include "govern/compiler/compiler.h"
#include "machine/probe/software.h"

#include <string.h>

static void note(Arena *arena, Settings *tools, const char *name, const char *output)
{
    const char *version = version_in(arena, output);
    if (output)
        settings_set(arena, tools, name, version ? version : "");
}

static void ask_compiler(Arena *arena, const ToolQuery *query, Settings *tools)
{
    Strings argv = text_split(arena, query->compiler, " ");
    PUSH(arena, &argv, "--version");
    const char *output = query->capture(query->context, arena, argv);
    if (!output)
        return;
    const Compiler *family = compiler_that_printed(output);
    /* A vendor's name may stand before the version, with numbers of its own. */
    const char *marked = family ? strstr(output, family->version_mark) : NULL;
    note(arena, tools, family ? family->name : "another compiler",
         version_in(arena, marked) ? marked : output);
}

static void ask_cuda(Arena *arena, const ToolQuery *query, Settings *tools)
{
    const char *output = query->capture(query->context, arena, STRINGS(arena, query->nvcc, "--version"));
    note(arena, tools, "cuda", output ? strstr(output, "release") : NULL);
}

Settings python_facts(Arena *arena, const char *output)
{
    Settings facts = {0};
    Strings lines = text_split(arena, output ? output : "", "\n");
    FOR_EACH (line, &lines) {
        const char *equals = strchr(*line, '=');
        if (equals)
            settings_set(arena, &facts, arena_copy(arena, *line, (size_t)(equals - *line)), equals + 1);
    }
    return facts;
}

static void ask_python(Arena *arena, const ToolQuery *query, Settings *tools)
{
    Strings argv = python_command(arena, query->python, query->package, "python_facts");
    strings_extend(arena, &argv, query->modules);
    Settings facts = python_facts(arena, query->capture(query->context, arena, argv));
    settings_merge(arena, tools, &facts);
}

Settings tools_probe(Arena *arena, const ToolQuery *query)
{
    Settings tools = {0};
    ask_compiler(arena, query, &tools);
    note(arena, &tools, "cmake", query->capture(query->context, arena, STRINGS(arena, "cmake", "--version")));
    note(arena, &tools, "glibc",
         query->capture(query->context, arena, STRINGS(arena, "getconf", "GNU_LIBC_VERSION")));
    if (query->nvcc)
        ask_cuda(arena, query, &tools);
    if (query->python)
        ask_python(arena, query, &tools);
    return tools;
}

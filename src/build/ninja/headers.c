#include "build/ninja/headers.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"

/* A header costs about as much to make as two files save. */
enum { FEWEST_USERS = 4 };

typedef struct {
    Arena *arena;
    const Manifest *manifest;
    const HeaderGroups *groups;
    Map by_flags;
    LIST(Header *) all;
} Candidates;

static const HeaderGroup *group_of(const HeaderGroups *groups, const Edge *edge)
{
    if (!edge->rule || !text_starts(edge->rule->name, "CXX_COMPILER__") ||
        settings_get(&edge->bindings, "dyndep"))
        return NULL;
    FOR_EACH (group, groups)
        if (strings_match(&group->objects, edge->outputs.items[0]))
            return group->includes.count ? group : NULL;
    return NULL;
}

static Digest flags_digest(const Manifest *manifest, const HeaderGroup *group, const Edge *edge)
{
    SCOPED_ARENA(scratch);
    Edge blank = edge_like(&scratch, edge, "input", "output");
    return digest_strings(STRINGS(&scratch, group->name, edge_value(&scratch, manifest, &blank, "command")));
}

/* The group's header for the flags of `edge`. */
static Header *candidate(Candidates *candidates, const HeaderGroup *group, const Edge *edge)
{
    Digest flags = flags_digest(candidates->manifest, group, edge);
    Header *header = map_get(&candidates->by_flags, flags.hex);
    if (header)
        return header;
    Arena *arena = candidates->arena;
    header = arena_alloc(arena, sizeof *header);
    *header = (Header){.edge = *edge, .group = group};
    const HeaderGroup *base = header_group_base(candidates->groups, group);
    if (base && base->includes.count)
        header->base = candidate(candidates, base, edge);
    map_put(arena, &candidates->by_flags, arena_strdup(arena, flags.hex), header);
    PUSH(arena, &candidates->all, header);
    return header;
}

/* The few users of a header that would not pay go to its base. Each comes after its base in the list. */
static void choose(const Candidates *candidates, const Compiler *compiler)
{
    for (size_t i = candidates->all.count; i-- > 0;) {
        Header *header = candidates->all.items[i], *base = header->base;
        bool adds_nothing = base && base->group->includes.count == header->group->includes.count;
        header->is_made = !adds_nothing && header->users >= FEWEST_USERS;
        if (base && (!header->is_made || compiler->most_bases))
            base->users += header->users;
    }
}

/* NULL if it has none. */
static Header *nearest_made(Header *header)
{
    while (header && !header->is_made)
        header = header->base;
    return header;
}

static int count_bases(const Header *header)
{
    return header->base ? 1 + count_bases(header->base) : 0;
}

static bool write_source(Arena *arena, const char *path, const HeaderGroup *group, Error *error)
{
    const char *text =
        arena_printf(arena, "#include <%s>\n", strings_join(arena, &group->includes, ">\n#include <"));
    return text_equal(file_read(arena, path, NULL), text) ||
           (directory_make(path_parent(arena, path), error) && file_replace(path, text, error));
}

static bool adopt(Arena *arena, Headers *headers, Header *header, const Compiler *compiler,
                  const char *directory, Error *error)
{
    int ordinal = 1;
    FOR_EACH (other, &headers->all)
        ordinal += (*other)->group == header->group;
    const char *source = arena_printf(arena, HEADER_DIRECTORY "/%s-%d.hpp", header->group->name, ordinal);
    const char *output = arena_printf(arena, "%s.%s", source, compiler->header_ending);
    header->edge = edge_like(arena, &header->edge, source, output);
    header->base = nearest_made(header->base);
    while (count_bases(header) > compiler->most_bases)
        header->base = header->base->base;
    header->build_flags = compiler->header_build_flags;
    header->use_flags = compiler->header_use_flags(arena, source, output);
    PUSH(arena, &headers->all, header);
    return write_source(arena, path_join(arena, directory, source), header->group, error);
}

bool headers_plan(Arena *arena, const Manifest *manifest, const HeaderGroups *groups,
                  const Compiler *compiler, const char *directory, Headers *headers, Error *error)
{
    *headers = (Headers){0};
    if (!compiler || !compiler->header_ending)
        return true;
    Candidates candidates = {.arena = arena, .manifest = manifest, .groups = groups};
    Map wanted = {0};
    FOR_EACH (edge, &manifest->edges) {
        const HeaderGroup *group = group_of(groups, edge);
        if (!group)
            continue;
        Header *header = candidate(&candidates, group, edge);
        header->users++;
        map_put(arena, &wanted, edge->outputs.items[0], header);
    }
    choose(&candidates, compiler);
    FOR_EACH (header, &candidates.all)
        if ((*header)->is_made && !adopt(arena, headers, *header, compiler, directory, error))
            return false;
    FOR_EACH (edge, &manifest->edges) {
        Header *header = nearest_made(map_get(&wanted, edge->outputs.items[0]));
        if (header)
            map_put(arena, &headers->by_object, edge->outputs.items[0], header);
    }
    return true;
}

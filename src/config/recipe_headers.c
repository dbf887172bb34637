#include "config/recipe_headers.h"

const HeaderGroup *header_group_base(const HeaderGroups *groups, const HeaderGroup *group)
{
    for (const HeaderGroup *later = group + 1; group->base && later < groups->items + groups->count; later++)
        if (text_equal(later->name, group->base))
            return later;
    return NULL;
}

bool headers_read(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    const Node *listed = node_children(document, "headers");
    FOR_EACH (node, &listed->children)
        PUSH(arena, &recipe->headers,
             (HeaderGroup){.name = node_text(node, "name"),
                           .objects = node_strings(arena, node, "objects"),
                           .base = node_text(node, "extends")});
    for (size_t i = recipe->headers.count; i-- > 0;) {
        const Node *node = &listed->children.items[i];
        HeaderGroup *group = &recipe->headers.items[i];
        const HeaderGroup *base = header_group_base(&recipe->headers, group);
        if (group->base && !base)
            return fail_at(error, node,
                           "%s extends %s, so a group of that name has to come later in the list",
                           group->name, group->base);
        if (base)
            strings_extend(arena, &group->includes, base->includes);
        strings_extend(arena, &group->includes, node_strings(arena, node, "include"));
    }
    return true;
}

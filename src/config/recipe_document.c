#include "config/recipe_document.h"

#include "base/path.h"
#include "config/load.h"
#include "config/recipe_old.h"
#include "config/recipe_releases.h"

enum { LAST_OLD_FORMAT = 3, RELEASES_FORMAT = 5 };

bool recipe_document_is_old(const Node *document)
{
    return node_number(document, "format", 1) <= LAST_OLD_FORMAT;
}

bool recipe_document_has_releases(const Node *document)
{
    return node_number(document, "format", 1) >= RELEASES_FORMAT;
}

static bool check_new_keys(const Node *document, Error *error)
{
    const Node *only = node_get(node_get(node_get(document, "features"), CLANG_FEATURE), "only");
    if (only)
        return fail_at(error, only,
                       "the compiler is chosen before 'only' is looked at; turn " CLANG_FEATURE
                       " off in a preset instead");
    const Node *archives = node_children(document, "archives");
    if (archives->children.count && !text_equal(node_text(document, "product"), "wheel"))
        return fail_at(error, archives, "`archives` go with `product: wheel`");
    return true;
}

static bool fail_as_repeated(const Node *again, const Node *first, Error *error)
{
    return fail_at(error, again, "'%s' is given twice, first at %s:%d; keep one", again->key, first->file,
                   first->line);
}

/* The steps of a product are one procedure, which two files cannot each have half of. */
static bool can_be_shared(const Node *member)
{
    if (text_equal(member->key, "package") || text_equal(member->key, "verify"))
        return false;
    return member->schema->type == TYPE_LIST || member->schema->type == TYPE_TABLE;
}

static bool merge_member(Arena *arena, Node *document, const Node *member, Error *error)
{
    Node *earlier = node_edit(document, member->key);
    if (!earlier) {
        PUSH(arena, &document->children, *member);
        return true;
    }
    if (!can_be_shared(member))
        return fail_as_repeated(member, earlier, error);
    FOR_EACH (child, &member->children) {
        const Node *twin = child->key ? node_get(earlier, child->key) : NULL;
        if (twin)
            return fail_as_repeated(child, twin, error);
        PUSH(arena, &earlier->children, *child);
    }
    return true;
}

static bool include_file(Arena *arena, Node *document, const Node *name, Error *error)
{
    const char *path = path_join(arena, path_parent(arena, document->file), name->text);
    Node part;
    if (!node_load(arena, path, &part, error))
        return fail_in(error, "%s:%d: include", name->file, name->line);
    if (!schema_check_part(arena, &part, &SCHEMA_RECIPE, RECIPE_FORMAT, error))
        return false;
    const Node *nested = node_get(&part, "include");
    if (nested)
        return fail_at(error, nested, "an included file cannot include others; name each once, in %s",
                       document->file);
    FOR_EACH (member, &part.children)
        if (!merge_member(arena, document, member, error))
            return false;
    return true;
}

/* The key itself goes, so that the whole reads back the same when it is printed. */
static bool include_files(Arena *arena, Node *document, Error *error)
{
    Node names = node_take(document, "include");
    Strings seen = {0};
    FOR_EACH (name, &names.children) {
        if (strings_contain(&seen, name->text))
            return fail_at(error, name, "%s is included twice; keep one", name->text);
        PUSH(arena, &seen, name->text);
        if (!include_file(arena, document, name, error))
            return false;
    }
    return true;
}

static Node new_node(const Node *origin, NodeKind kind, const char *key, const char *text)
{
    return (Node){.kind = kind, .key = key, .text = text, .file = origin->file, .line = origin->line};
}

/* `declared` is what the recipe says of it, and may be empty. */
static Node clang_feature(Arena *arena, const Node *origin, Node declared)
{
    Node packages = new_node(origin, NODE_SEQUENCE, "build-packages", NULL);
    Strings usual = STRINGS(arena, "clang", "lld");
    FOR_EACH (name, &usual)
        PUSH(arena, &packages.children, new_node(origin, NODE_SCALAR, NULL, *name));
    Node more = node_take(&declared, packages.key);
    FOR_EACH (package, &more.children)
        if (!strings_contain(&usual, package->text))
            PUSH(arena, &packages.children, *package);
    if (more.file) {
        packages.file = more.file;
        packages.line = more.line;
    }

    const Node defaults[] = {
        new_node(origin, NODE_SCALAR, "description",
                 "Compile with Clang and link with lld, where they are installed"),
        new_node(origin, NODE_SCALAR, "default", "yes"),
        packages,
    };
    Node feature = new_node(declared.file ? &declared : origin, NODE_MAPPING, CLANG_FEATURE, NULL);
    for (size_t i = 0; i < COUNT(defaults); i++) {
        Node own = node_take(&declared, defaults[i].key);
        PUSH(arena, &feature.children, own.file ? own : defaults[i]);
    }
    FOR_EACH (member, &declared.children)
        PUSH(arena, &feature.children, *member);
    return feature;
}

/* It comes with the format, so that line is its origin. */
static void add_clang_feature(Arena *arena, Node *document)
{
    Node origin = *node_children(document, "format");
    if (!node_get(document, "features"))
        PUSH(arena, &document->children, new_node(&origin, NODE_MAPPING, "features", NULL));
    Node *features = node_edit(document, "features");
    Node all = new_node(features, NODE_MAPPING, features->key, NULL);
    Node clang = clang_feature(arena, &origin, node_take(features, CLANG_FEATURE));
    PUSH(arena, &all.children, clang);
    FOR_EACH (feature, &features->children)
        PUSH(arena, &all.children, *feature);
    *features = all;
}

/* The schema cannot insist on these, because a recipe may leave them out of `clang`. */
static bool check_features(const Node *document, Error *error)
{
    static const char *const required[] = {"description", "default"};
    FOR_EACH (feature, &node_children(document, "features")->children)
        for (size_t i = 0; i < COUNT(required); i++)
            if (!node_get(feature, required[i]))
                return fail_at(error, feature, "'%s' lacks the key '%s'", feature->key, required[i]);
    return true;
}

static bool apply_format(Arena *arena, Node *document, Error *error)
{
    if (!include_files(arena, document, error))
        return false;
    if (recipe_document_is_old(document))
        return true;
    add_clang_feature(arena, document);
    return old_keys_refuse(document, error) && check_new_keys(document, error);
}

static bool apply_releases(Arena *arena, Node *document, Error *error)
{
    if (recipe_document_has_releases(document) && !releases_include(arena, document, error))
        return false;
    const Node *upstream = node_get(document, "upstream");
    if (upstream && !node_get(upstream, "versions"))
        return fail_at(error, upstream, "'upstream' lacks the key 'versions'");
    return true;
}

bool recipe_document_load(Arena *arena, const char *path, Node *document, Error *error)
{
    if (!node_load(arena, path, document, error))
        return false;
    if (!schema_check_part(arena, document, &SCHEMA_RECIPE, RECIPE_FORMAT, error))
        return false;
    if (!apply_format(arena, document, error) || !apply_releases(arena, document, error))
        return false;
    if (!schema_check(arena, document, &SCHEMA_RECIPE, RECIPE_FORMAT, error))
        return false;
    return check_features(document, error);
}

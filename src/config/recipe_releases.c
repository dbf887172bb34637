#include "config/recipe_releases.h"

#include "base/file.h"
#include "base/path.h"
#include "config/load.h"
#include "config/recipe_condition.h"

#include <stdlib.h>

#define RELEASES "releases"
#define RELEASE_FILE "release.yaml"

static bool include_folders(Arena *arena, Node *document, Error *error)
{
    const char *top = path_join(arena, path_parent(arena, document->file), RELEASES);
    Node releases = {.kind = NODE_MAPPING, .key = RELEASES, .file = document->file, .line = document->line};
    Strings names = {0};
    directory_list(arena, top, &names);
    FOR_EACH (name, &names) {
        const char *folder = path_join(arena, top, *name);
        Node release;
        if (!directory_exists(folder))
            continue;
        if (!node_load(arena, path_join(arena, folder, RELEASE_FILE), &release, error))
            return false;
        release.key = *name;
        PUSH(arena, &releases.children, release);
    }
    if (releases.children.count)
        PUSH(arena, &document->children, releases);
    return true;
}

static int newest_first(const void *a, const void *b)
{
    return version_compare(((const Node *)b)->text, ((const Node *)a)->text);
}

static void list_versions(Arena *arena, const Node *releases, Node *upstream)
{
    Node versions = {
        .kind = NODE_SEQUENCE, .key = "versions", .file = upstream->file, .line = upstream->line};
    FOR_EACH (release, &releases->children)
        PUSH(arena, &versions.children,
             (Node){.kind = NODE_SCALAR, .text = release->key, .file = release->file, .line = release->line});
    if (!versions.children.items)
        return;
    qsort(versions.children.items, versions.children.count, sizeof(Node), newest_first);
    PUSH(arena, &upstream->children, versions);
}

bool releases_include(Arena *arena, Node *document, Error *error)
{
    /* A recipe that `show` has printed has the key already. */
    if (!node_get(document, RELEASES) && !include_folders(arena, document, error))
        return false;
    const Node *releases = node_children(document, RELEASES);
    Node *upstream = node_edit(document, "upstream");
    if (upstream && !node_get(upstream, "versions"))
        list_versions(arena, releases, upstream);
    return true;
}

static bool read_patch(Arena *arena, const Node *document, const Node *node, const char *version,
                       SeriesPatch *patch, Error *error)
{
    *patch = (SeriesPatch){
        .path = arena_printf(arena, RELEASES "/%s/%s", version, node_text(node, "patch")),
        .feature = node_text(node, "feature"),
        .is_optional = node_number(node, "optional", 0) != 0,
        .mends = node_strings(arena, node, "mends"),
    };
    Strings feature = STRINGS(arena, patch->feature);
    if (!condition_check_features(document, node, &feature, error))
        return false;
    if (patch->is_optional && !patch->feature)
        return fail_at(error, node,
                       "an optional patch needs a 'feature', which is off where it does not fit");
    if (patch->is_optional && patch->mends.count)
        return fail_at(error, node, "a patch that mends an advisory cannot be optional");
    /* A feature's patch has a say in whether that is on, which is decided before the libraries are. */
    Moment moment = patch->feature ? LIMITING_FEATURES : APPLYING_RULES;
    return condition_read(arena, document, node_get(node, "when"), moment, &patch->when, error);
}

/* It is skipped whole, which two patches could not be. */
static bool check_alone(const Series *series, const SeriesPatch *patch, const Node *node, Error *error)
{
    FOR_EACH (other, &series->patches)
        if (text_equal(other->feature, patch->feature) && (other->is_optional || patch->is_optional))
            return fail_at(error, node, "%s has an optional patch, and so can have no other; join them",
                           patch->feature);
    return true;
}

bool releases_read(Arena *arena, const Node *document, Recipe *recipe, Error *error)
{
    FOR_EACH (release, &node_children(document, RELEASES)->children) {
        Series series = {.version = release->key, .sha256 = node_text(release, "sha256")};
        FOR_EACH (node, &node_children(release, "series")->children) {
            SeriesPatch patch;
            if (!read_patch(arena, document, node, series.version, &patch, error) ||
                !check_alone(&series, &patch, node, error))
                return false;
            PUSH(arena, &series.patches, patch);
        }
        PUSH(arena, &recipe->series, series);
    }
    return true;
}

const Series *recipe_series(const Recipe *recipe, const char *version)
{
    static const Series none;
    FOR_EACH (series, &recipe->series)
        if (text_equal(series->version, version))
            return series;
    return &none;
}

const SeriesPatch *recipe_series_patch(const Recipe *recipe, const char *path)
{
    static const SeriesPatch plain;
    FOR_EACH (series, &recipe->series)
        FOR_EACH (patch, &series->patches)
            if (text_equal(patch->path, path))
                return patch;
    return &plain;
}

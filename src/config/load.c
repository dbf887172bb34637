#include "config/load.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <yaml.h>

#define NO_BREAK_ADVICE "a no-break space, as pasted from a web page; type a plain space instead"

typedef struct {
    Arena *arena;
    Error *error;
    const char *path;
    const char *bytes;
    size_t length;
    yaml_parser_t parser;
    yaml_event_t event;
    Map anchors;
    int aliases, nodes;
} Loader;

static Node node_at(const Loader *loader, yaml_mark_t mark)
{
    return (Node){.file = loader->path, .line = (int)mark.line + 1};
}

/* By bytes, which holds for UTF-16 too: there these characters differ only by a NUL. */
static bool line_has(const Loader *loader, size_t line, char wanted)
{
    for (size_t i = 0, at = 0; i < loader->length && at <= line; i++) {
        at += loader->bytes[i] == '\n';
        if (at == line && loader->bytes[i] == wanted)
            return true;
    }
    return false;
}

static bool fail_to_parse(const Loader *loader)
{
    const yaml_parser_t *parser = &loader->parser;
    Node place = node_at(loader, parser->problem_mark);
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < parser->problem_offset; i++)
            place.line += loader->bytes[i] == '\n';
        return fail_at(loader->error, &place, "%s; save the file as UTF-8", parser->problem);
    }
    if (line_has(loader, parser->problem_mark.line, '\t'))
        return fail_at(loader->error, &place, "a tab; YAML is indented with spaces");
    if (line_has(loader, parser->problem_mark.line, '`'))
        return fail_at(loader->error, &place, "a backquote; remove the ``` lines of a pasted block");
    /* On the line before, it makes a key into plain text, which only trips up here. */
    for (size_t back = 0; back < 2 && back <= parser->problem_mark.line; back++)
        if (line_has(loader, parser->problem_mark.line - back, '\xa0')) {
            place.line -= (int)back;
            return fail_at(loader->error, &place, "%s; look for " NO_BREAK_ADVICE, parser->problem);
        }
    if (!parser->context)
        return fail_at(loader->error, &place, "%s", parser->problem);
    return fail_at(loader->error, &place, "%s, %s that starts on line %d", parser->problem, parser->context,
                   node_at(loader, parser->context_mark).line);
}

static bool advance(Loader *loader)
{
    yaml_event_delete(&loader->event);
    return yaml_parser_parse(&loader->parser, &loader->event) || fail_to_parse(loader);
}

static bool count_node(Loader *loader, const Node *place, int depth)
{
    if (depth > YAML_MOST_DEPTH)
        return fail_at(loader->error, place, "nested deeper than the limit of %d levels", YAML_MOST_DEPTH);
    if (++loader->nodes > YAML_MOST_NODES)
        return fail_at(loader->error, place, "more than the limit of %d values", YAML_MOST_NODES);
    return true;
}

/* An alias gets a copy of its own, because the schema and inheritance write into nodes. */
static bool copy_node(Loader *loader, const Node *from, Node *to, int depth)
{
    *to = (Node){.kind = from->kind,
                 .key = from->key,
                 .text = from->text,
                 .is_null = from->is_null,
                 .file = from->file,
                 .line = from->line};
    FOR_EACH (child, &from->children) {
        Node copy;
        if (!count_node(loader, child, depth + 1) || !copy_node(loader, child, &copy, depth + 1))
            return false;
        PUSH(loader->arena, &to->children, copy);
    }
    return true;
}

static bool read_alias(Loader *loader, Node *node, int depth)
{
    const char *name = (const char *)loader->event.data.alias.anchor;
    const Node *anchored = map_get(&loader->anchors, name);
    if (++loader->aliases > YAML_MOST_ALIASES)
        return fail_at(loader->error, node, "more than the limit of %d aliases", YAML_MOST_ALIASES);
    if (!anchored)
        return fail_at(loader->error, node, "*%s names no anchor above it; put quotes round text", name);
    return copy_node(loader, anchored, node, depth);
}

static bool read_scalar(Loader *loader, Node *node)
{
    const char *text = arena_strdup(loader->arena, (const char *)loader->event.data.scalar.value);
    if (strlen(text) != loader->event.data.scalar.length)
        return fail_at(loader->error, node, "text cannot hold a NUL character");
    if (loader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE && strstr(text, "\xc2\xa0"))
        return fail_at(loader->error, node, NO_BREAK_ADVICE);
    node->text = text;
    node->is_null = loader->event.data.scalar.plain_implicit &&
                    (!*text || text_equal(text, "~") || strcasecmp(text, "null") == 0);
    return true;
}

static bool read_node(Loader *loader, Node *node, int depth);

static bool read_member(Loader *loader, const Node *mapping, Node *member, int depth)
{
    Node key;
    if (!read_node(loader, &key, depth))
        return false;
    if (key.kind != NODE_SCALAR)
        return fail_at(loader->error, &key, "a key must be a word");
    const Node *earlier = node_get(mapping, key.text);
    if (earlier)
        return fail_at(loader->error, &key, "'%s' is given twice, first on line %d; keep one", key.text,
                       earlier->line);
    if (!advance(loader) || !read_node(loader, member, depth))
        return false;
    member->key = key.text;
    member->line = key.line;
    return true;
}

static bool read_children(Loader *loader, Node *node, NodeKind kind, int depth)
{
    node->kind = kind;
    while (advance(loader)) {
        if (loader->event.type == YAML_SEQUENCE_END_EVENT || loader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        Node child;
        if (kind == NODE_MAPPING ? !read_member(loader, node, &child, depth + 1)
                                 : !read_node(loader, &child, depth + 1))
            return false;
        PUSH(loader->arena, &node->children, child);
    }
    return false;
}

static bool read_node(Loader *loader, Node *node, int depth)
{
    const yaml_event_t *event = &loader->event;
    *node = node_at(loader, event->start_mark);
    if (!count_node(loader, node, depth))
        return false;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(loader, node, depth);
    bool is_scalar = event->type == YAML_SCALAR_EVENT, is_mapping = event->type == YAML_MAPPING_START_EVENT;
    const yaml_char_t *anchor = is_scalar    ? event->data.scalar.anchor
                                : is_mapping ? event->data.mapping_start.anchor
                                             : event->data.sequence_start.anchor;
    const char *name = anchor ? arena_strdup(loader->arena, (const char *)anchor) : NULL;
    if (is_scalar ? !read_scalar(loader, node)
                  : !read_children(loader, node, is_mapping ? NODE_MAPPING : NODE_SEQUENCE, depth))
        return false;
    if (name)
        map_put(loader->arena, &loader->anchors, name,
                memcpy(arena_alloc(loader->arena, sizeof *node), node, sizeof *node));
    return true;
}

static bool read_stream(Loader *loader, Node *root)
{
    *root = (Node){.file = loader->path, .line = 1, .is_null = true};
    while (advance(loader)) {
        if (loader->event.type == YAML_STREAM_END_EVENT)
            return !root->is_null || fail_at(loader->error, root, "the file is empty");
        Node document;
        if (loader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (!advance(loader) || !read_node(loader, &document, 1))
            return false;
        if (document.is_null)
            continue;
        if (!root->is_null)
            return fail_at(loader->error, &document, "a second document; remove the '---' above it");
        *root = document;
    }
    return false;
}

/* Opening one waits for a writer. That of a shell's <(...) is there already. */
static bool is_named_pipe(Arena *arena, const char *path)
{
    struct stat status;
    return lstat(path_resolve(arena, path), &status) == 0 && S_ISFIFO(status.st_mode);
}

bool node_load(Arena *arena, const char *path, Node *root, Error *error)
{
    SCOPED_ARENA(scratch);
    char *bytes = arena_alloc(&scratch, YAML_MOST_BYTES + 1);
    if (is_named_pipe(&scratch, path))
        return fail(error, STATUS_USAGE, "'%s' is a pipe; name a regular file", path);
    SCOPED_STREAM *file = fopen(path, "re");
    size_t length = file ? fread(bytes, 1, YAML_MOST_BYTES + 1, file) : 0;
    if (!file || ferror(file))
        return fail(error, STATUS_USAGE, "cannot read %s: %s", path, strerror(errno));
    if (length > YAML_MOST_BYTES)
        return fail(error, STATUS_USAGE, "%s is larger than the limit of %d KiB", path,
                    YAML_MOST_BYTES / 1024);
    Loader loader = {.arena = arena, .error = error, .path = path, .bytes = bytes, .length = length};
    yaml_parser_initialize(&loader.parser);
    yaml_parser_set_input_string(&loader.parser, (const unsigned char *)bytes, length);
    bool loaded = read_stream(&loader, root);
    yaml_event_delete(&loader.event);
    yaml_parser_delete(&loader.parser);
    return loaded;
}

#include "config/request.h"

#include "base/path.h"

Strings request_further_goals(Arena *arena, const Request *request)
{
    Strings names = {0};
    strings_merge(arena, &names, text_split(arena, request->with ? request->with : "", ", "));
    return names;
}

const char *model_part_path(Arena *arena, const Strings *models, const ModelPart *part)
{
    return path_join(arena, path_parent(arena, models->items[part->model]), part->name);
}

#include "config/request.h"

Strings request_further_goals(Arena *arena, const Request *request)
{
    Strings names = {0};
    strings_merge(arena, &names, text_split(arena, request->with ? request->with : "", ", "));
    return names;
}

#include "base/json.h"

#include <stdio.h>

void json_release(cJSON **value)
{
    cJSON_Delete(*value);
}

void json_add_text(cJSON *object, const char *name, const char *text)
{
    SCOPED_ARENA(scratch);
    cJSON_AddItemToObject(object, name,
                          text ? cJSON_CreateString(text_as_utf8(&scratch, text)) : cJSON_CreateNull());
}

void json_add_number(cJSON *object, const char *name, int64_t number)
{
    cJSON_AddItemToObject(object, name,
                          number >= 0 ? cJSON_CreateNumber((double)number) : cJSON_CreateNull());
}

void json_add_size(cJSON *object, const char *name, int64_t kib)
{
    json_add_number(object, name, kib < 0 ? -1 : kib * 1024);
}

void json_add_strings(cJSON *object, const char *name, const Strings *list)
{
    cJSON *array = cJSON_AddArrayToObject(object, name);
    FOR_EACH (text, list)
        cJSON_AddItemToArray(array, cJSON_CreateString(*text));
}

void json_add_settings(cJSON *object, const char *name, const Settings *settings)
{
    cJSON *members = cJSON_AddObjectToObject(object, name);
    FOR_EACH (setting, settings)
        json_add_text(members, setting->name, setting->value);
}

cJSON *json_append_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

const char *json_text(const cJSON *object, const char *name)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, name));
}

Strings json_strings(Arena *arena, const cJSON *object, const char *name)
{
    Strings texts = {0};
    const cJSON *item;
    cJSON_ArrayForEach (item, cJSON_GetObjectItemCaseSensitive(object, name))
        if (cJSON_IsString(item))
            PUSH(arena, &texts, arena_strdup(arena, item->valuestring));
    return texts;
}

int64_t json_number(const cJSON *object, const char *name)
{
    double number = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, name));
    return number >= 0 && number <= (double)(INT64_C(1) << 53) ? (int64_t)number : -1;
}

const char *json_format(Arena *arena, const cJSON *value)
{
    char *printed = cJSON_Print(value);
    const char *text = arena_printf(arena, "%s\n", printed);
    cJSON_free(printed);
    return text;
}

void json_print(const cJSON *value)
{
    char *line = cJSON_PrintUnformatted(value);
    puts(line);
    fflush(stdout);
    cJSON_free(line);
}

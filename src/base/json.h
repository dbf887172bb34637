/* armbuild's own types as cJSON values. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/text.h"

#include <cJSON.h>
#include <stdint.h>

void json_release(cJSON **value);
#define SCOPED_JSON __attribute__((cleanup(json_release))) cJSON

/* NULL text and negative numbers mean "unknown", and become null. */
void json_add_text(cJSON *object, const char *name, const char *text);
void json_add_number(cJSON *object, const char *name, int64_t number);
/* Written in bytes. */
void json_add_size(cJSON *object, const char *name, int64_t kib);
void json_add_strings(cJSON *object, const char *name, const Strings *list);
void json_add_settings(cJSON *object, const char *name, const Settings *settings);
cJSON *json_append_object(cJSON *array);

/* NULL if there is no such text. */
const char *json_text(const cJSON *object, const char *name);
/* The texts in that array; empty if there is none. */
Strings json_strings(Arena *arena, const cJSON *object, const char *name);
/* -1 if there is no such number, or it is negative or past 2^53. */
int64_t json_number(const cJSON *object, const char *name);

/* Indented, with a final newline. */
const char *json_format(Arena *arena, const cJSON *value);
/* One line on stdout. */
void json_print(const cJSON *value);

#endif

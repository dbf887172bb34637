#include "fetch/transfer.h"

#include "base/file.h"
#include "base/path.h"
#include "base/stop.h"
#include "base/units.h"
#include "base/url.h"
#include "fetch/retry.h"

#include <curl/curl.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    HTTP_OK = 200,
    HTTP_PARTIAL = 206,
    HTTP_TIMEOUT = 408,
    HTTP_BAD_RANGE = 416,
    HTTP_BUSY = 429,
    HTTP_SERVER_ERROR = 500
};
enum { MOST_REDIRECTS = 10 };

/* Of the latest response: each redirect has its own. */
typedef struct {
    const char *etag, *modified;
    int64_t range_start, range_total; /* -1: not given */
} Headers;

typedef struct {
    Arena *arena;
    const Transfer *transfer;
    CURL *curl;
    int file;
    int64_t offset, started_ms;
    const char *validator;
    Headers headers;
    bool has_begun, is_misplaced, has_failed;
    Error *error;
} Request;

static const char *header_value(char *line, const char *name)
{
    return strncasecmp(line, name, strlen(name)) == 0 ? text_trim(line + strlen(name)) : NULL;
}

static size_t hear_header(char *bytes, size_t size, size_t count, void *context)
{
    Request *request = context;
    Headers *headers = &request->headers;
    char *line = arena_copy(request->arena, bytes, size * count);
    const char *value;
    if (text_starts(line, "HTTP/"))
        *headers = (Headers){.range_start = -1, .range_total = -1};
    else if ((value = header_value(line, "ETag:")))
        headers->etag = text_starts(value, "W/") ? NULL : value; /* a weak one may not be used with a range */
    else if ((value = header_value(line, "Last-Modified:")))
        headers->modified = value;
    else if ((value = header_value(line, "Content-Range: bytes ")) && strchr(value, '/')) {
        headers->range_start = *value == '*' ? -1 : strtoll(value, NULL, 10);
        headers->range_total = strchr(value, '/')[1] == '*' ? -1 : strtoll(strchr(value, '/') + 1, NULL, 10);
    }
    return size * count;
}

static long status_of(const Request *request)
{
    long status = 0;
    curl_easy_getinfo(request->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static bool start_over(Request *request)
{
    request->offset = 0;
    return (ftruncate(request->file, 0) == 0 && fsync(request->file) == 0) ||
           fail_errno(request->error, "cannot write %s", request->transfer->path);
}

static bool begin_body(Request *request)
{
    const Headers *headers = &request->headers;
    const char *validator = headers->etag ? headers->etag : headers->modified;
    request->has_begun = true;
    if (status_of(request) == HTTP_PARTIAL) {
        bool is_another_file =
            request->offset && validator && *request->validator && !text_equal(validator, request->validator);
        request->is_misplaced = headers->range_start != request->offset || is_another_file;
        return true;
    }
    return start_over(request) &&
           file_replace(request->transfer->validator_path, validator ? validator : "", request->error);
}

static size_t hear_body(char *bytes, size_t size, size_t count, void *context)
{
    Request *request = context;
    if (status_of(request) != HTTP_OK && status_of(request) != HTTP_PARTIAL)
        return 0;
    request->has_failed = !(request->has_begun || begin_body(request)) ||
                          !(request->is_misplaced || write_all(request->file, bytes, size * count) ||
                            fail_errno(request->error, "cannot write %s", request->transfer->path));
    return request->has_failed || request->is_misplaced ? 0 : size * count;
}

static int show_progress(void *context, curl_off_t total, curl_off_t done, curl_off_t upload_total,
                         curl_off_t uploaded)
{
    (void)upload_total, (void)uploaded;
    Request *request = context;
    SCOPED_ARENA(scratch);
    int64_t have = request->offset + done, size = request->offset + total;
    const char *label =
        arena_printf(&scratch, "%s: %s of %s", path_base(url_path(request->transfer->url)),
                     size_text(have / 1024).text, total ? size_text(size / 1024).text : "an unknown size");
    tell_activity(request->transfer->listener, label, total ? (double)have / (double)size : -1,
                  request->started_ms);
    request->has_failed |= !stop_check(request->error);
    return request->has_failed;
}

static CURLcode perform(Request *request, char *detail)
{
    CURL *curl = request->curl;
    struct curl_slist *extra = NULL;
    if (request->offset)
        curl_easy_setopt(curl, CURLOPT_RANGE, arena_printf(request->arena, "%" PRId64 "-", request->offset));
    if (request->offset && *request->validator)
        extra = curl_slist_append(NULL, arena_printf(request->arena, "If-Range: %s", request->validator));
    curl_easy_setopt(curl, CURLOPT_URL, request->transfer->url);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, extra);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "armbuild");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)stall_seconds());
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)stall_seconds());
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, hear_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, request);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, hear_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, request);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, show_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, request);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    CURLcode code = curl_easy_perform(curl);
    curl_slist_free_all(extra);
    return code;
}

static bool will_not_pass(CURLcode code)
{
    return code == CURLE_URL_MALFORMAT || code == CURLE_UNSUPPORTED_PROTOCOL ||
           code == CURLE_TOO_MANY_REDIRECTS || code == CURLE_PEER_FAILED_VERIFICATION ||
           code == CURLE_SSL_CACERT_BADFILE;
}

static TransferResult judge(Request *request, CURLcode code, const char *detail)
{
    const char *url = url_public(request->arena, request->transfer->url);
    long status = status_of(request);
    Error *error = request->error;
    if (request->has_failed)
        return TRANSFER_REFUSED;
    if (status == HTTP_BAD_RANGE && request->offset && request->headers.range_total == request->offset)
        return TRANSFER_WHOLE;
    if (status == HTTP_BAD_RANGE || request->is_misplaced) {
        error_set(error, STATUS_FAILED, "%s did not carry on where it had left off", url);
        return start_over(request) ? TRANSFER_BROKEN : TRANSFER_REFUSED;
    }
    if (status && status != HTTP_OK && status != HTTP_PARTIAL &&
        (code == CURLE_OK || code == CURLE_WRITE_ERROR)) {
        bool may_pass = status >= HTTP_SERVER_ERROR || status == HTTP_TIMEOUT || status == HTTP_BUSY;
        error_set(error, STATUS_USAGE, "%s answered with HTTP status %ld%s", url, status,
                  may_pass ? "" : "; check the version or address that you gave, and any --mirror");
        return may_pass ? TRANSFER_BROKEN : TRANSFER_REFUSED;
    }
    if (code != CURLE_OK) {
        error_set(error, STATUS_FAILED, "cannot download %s: %s%s", url,
                  *detail ? detail : curl_easy_strerror(code),
                  code == CURLE_PEER_FAILED_VERIFICATION ? "; on a board, a wrong clock is the usual cause"
                                                         : "");
        return will_not_pass(code) ? TRANSFER_REFUSED : TRANSFER_BROKEN;
    }
    if (!request->has_begun && !start_over(request))
        return TRANSFER_REFUSED;
    error_set(error, STATUS_FAILED, "%s sent only a part", url);
    return status == HTTP_PARTIAL && request->headers.range_total > file_size(request->transfer->path)
               ? TRANSFER_BROKEN
               : TRANSFER_WHOLE;
}

TransferResult transfer_run(const Transfer *transfer, int64_t *asked_pause_s, Error *error)
{
    SCOPED_ARENA(scratch);
    SCOPED_FD file = open(transfer->path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0) {
        error_set_errno(error, "cannot write %s", transfer->path);
        return TRANSFER_REFUSED;
    }
    const char *validator = file_read(&scratch, transfer->validator_path, NULL);
    Request request = {
        .arena = &scratch,
        .transfer = transfer,
        .curl = curl_easy_init(),
        .file = file,
        .started_ms = monotonic_ms(),
        .validator = validator ? validator : "",
        .error = error,
    };
    request.offset = *request.validator || transfer->has_checksum ? file_size(transfer->path) : 0;
    char detail[CURL_ERROR_SIZE] = "";
    TransferResult result = judge(&request, perform(&request, detail), detail);
    curl_off_t retry_after = 0;
    curl_easy_getinfo(request.curl, CURLINFO_RETRY_AFTER, &retry_after);
    *asked_pause_s = retry_after;
    curl_easy_cleanup(request.curl);
    return result;
}

/* Starts ONNX Runtime, and loads each model that is named. */
#include <onnxruntime_c_api.h>

#include <stdio.h>
#include <stdlib.h>

static const OrtApi *api;

static void check(OrtStatus *status)
{
    if (status) {
        fprintf(stderr, "error: %s\n", api->GetErrorMessage(status));
        exit(1);
    }
}

int main(int argc, char **argv)
{
    OrtEnv *environment;
    OrtSessionOptions *options;
    api = OrtGetApiBase()->GetApi(ORT_API_VERSION);
    check(api->CreateEnv(ORT_LOGGING_LEVEL_WARNING, "load", &environment));
    check(api->CreateSessionOptions(&options));
    for (int i = 1; i < argc; i++) {
        OrtSession *session;
        size_t inputs;
        check(api->CreateSession(environment, argv[i], options, &session));
        check(api->SessionGetInputCount(session, &inputs));
        printf("%s takes %zu input(s)\n", argv[i], inputs);
        api->ReleaseSession(session);
    }
    api->ReleaseSessionOptions(options);
    api->ReleaseEnv(environment);
    return 0;
}

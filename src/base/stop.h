/* Ctrl-C, SIGTERM and a lost terminal, as a request that long loops look for. */
#ifndef BASE_STOP_H
#define BASE_STOP_H

#include "base/error.h"

void stop_on_signals(void);
/* False, with a resumable error, once a stop has been asked for. */
bool stop_check(Error *error);

#endif

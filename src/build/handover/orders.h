/* Orders to on_board.sh, about one install on the board. */
#ifndef BUILD_HANDOVER_ORDERS_H
#define BUILD_HANDOVER_ORDERS_H

#include "build/handover/parcel.h"
#include "machine/board/board.h"

/* In an install: what it has of the work directory. */
#define BOARDS_WORK ".armbuild"

typedef struct {
    const Handover *handover;
    Build *build;
    Board board;
    Parcel parcel;
    const char *name;     /* that the board has for the project */
    const char *place;    /* of its link, */
    const char *activate; /* and the way into it, in the words of the board's login shell */
    bool is_mending;      /* an install that is there already */
} Delivery;

/* Asks the board under which name it has this project, or can have it. */
bool delivery_open(const Handover *handover, const Parcel *parcel, Delivery *delivery, Error *error);
/* `what` names the step if it fails. `input` is a file, or NULL. */
bool delivery_query(const Delivery *delivery, const char *what, Strings words, const char *input,
                    Strings *lines, Error *error);
bool delivery_order(const Delivery *delivery, const char *what, Strings words, const char *input,
                    Error *error);
/* Those files below `from`, in place of the folder `to` in the install. */
bool delivery_send(const Delivery *delivery, const char *from, const Strings *names, const char *to,
                   Error *error);
/* Lays them out here for that version of Python, and unpacks them in the venv there. */
bool delivery_send_wheels(const Delivery *delivery, const Wheels *wheels, const char *python, Error *error);
/* --check */
bool delivery_run_script(const Delivery *delivery, Error *error);
/* A line to add to a failure that the board has said this of; may be empty. */
const char *delivery_advice(const Delivery *delivery, const char *said);
/* One of the shared scripts. */
bool delivery_read(const Delivery *delivery, const char *name, const char **text, Error *error);

#endif

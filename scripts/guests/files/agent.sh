#!/bin/sh
# Runs the host's requests, one a line: "NUMBER USER COMMAND" with octal escapes, or "halt".
# Each line of output is tagged with its job's number, so that jobs can run side by side.

job() {
    home=/home/$user
    [ "$user" != root ] || home=/root
    cd "$home" || return
    # A background job inherits SIGINT and SIGQUIT ignored, which a user's command would not.
    setsid env -i --default-signal PATH="$PATH" HOME="$home" USER="$user" LOGNAME="$user" \
        setpriv --reuid "$user" --regid "$user" --init-groups sh -c "$(printf %b "$command")"
}

busybox stty raw -echo
echo "@ready"
while read -r number user command && [ "$number" != halt ]; do
    (
        {
            job
            printf '\n@exit %s %s\n' "$number" "$?"
        } </dev/null 2>&1 | sed "s/^/@$number /" &
    )
done

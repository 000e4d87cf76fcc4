# shellcheck shell=sh disable=SC2154,SC3067
# Starts the agent on a host, uploading it if need be. The desk sets hash, size, machine and nonce, and sends all of
# this inside one { } so that the shell has read it before the agent's bytes follow on the same input.

say() { printf '\nRINGSIDE-%s\n' "$*"; }

# Only a folder that no one else can write may hold what is about to be run.
private() {
    [ -d "$1" ] && [ ! -L "$1" ] && [ -O "$1" ] || return 1
    # shellcheck disable=SC2012
    case $(ls -ld "$1") in d????-??-*) ;; *) chmod 700 "$1" 2>/dev/null ;; esac
}

runnable() { # file to create
    { echo '#!/bin/sh' >"$1" && chmod 700 "$1" && "$1"; } 2>/dev/null
}

start() { # folder
    private "$1" && private "$1/$hash" && "$1/$hash/ringside-agent" verify "$hash" 2>/dev/null </dev/null &&
        exec "$1/$hash/ringside-agent" serve
}

if [ "$(uname -sm)" != "$machine" ]; then
    say "FAILED the host is $(uname -sm), and this agent is built for $machine"
    exit 1
fi

own=ringside-$(id -u)
set -- "${XDG_CACHE_HOME:-$HOME/.cache}/ringside" "${XDG_RUNTIME_DIR:-/tmp}/$own" "${TMPDIR:-/tmp}/$own" \
    "/var/tmp/$own" "/dev/shm/$own"
for folder; do
    start "$folder"
done

problem="no folder can be written and run from; tried $*"
for folder; do
    agent=$folder/$hash/ringside-agent
    part=$folder/$hash/part-$nonce
    if (umask 077 && mkdir -p "$folder/$hash") 2>/dev/null && private "$folder" && private "$folder/$hash" &&
        runnable "$part"; then
        say SEND
        # On a full disk the second cat takes the rest, or the agent would read it as messages.
        head -c "$size" | { cat >"$part" 2>/dev/null || cat >/dev/null; }
        if [ "$(wc -c <"$part")" -ne "$size" ]; then
            problem="the agent does not fit in $folder"
        elif problem=$("$part" verify "$hash" 2>&1 </dev/null); then
            # Hosts that share a home race here. ln leaves in place a file that another host is running.
            ln "$part" "$agent" 2>/dev/null || "$agent" verify "$hash" 2>/dev/null </dev/null || mv -f "$part" "$agent"
        else
            problem="the agent cannot run on this host: ${problem:-its copy is damaged}"
        fi
    fi
    rm -f "$part" 2>/dev/null
    start "$folder"
done
say "FAILED $(printf '%s' "$problem" | tr '\n' ' ')"
exit 1

# shellcheck shell=sh disable=SC2154,SC3067
# Starts the agent on a host, uploading it if need be. The desk sets agents, nonce, role, host, setup, login,
# patience and token, and sends all of this inside one { } so that the shell has read it before the agent's bytes follow on the
# same input.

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

# A hung network file system would keep this shell for ever. A child can be killed there, or at worst left behind.
answers() { # file
    command -v timeout >/dev/null || return 0
    { timeout -s KILL "$patience" head -c 1 "$@"; } >/dev/null 2>&1 </dev/null
    [ $? -lt 124 ]
}

launch() {
    say "AT "
    [ "$offers" != offer ] || "$agent" offer "$token" || exit 1
    # shellcheck disable=SC2086
    [ -n "$login" ] || exec "$agent" $role
    # `module` and `conda` are functions of a login shell. It gets no input, which is the agent's.
    export RINGSIDE_HOST="$host" RINGSIDE_SETUP="$setup"
    # shellcheck disable=SC2016
    exec "$(command -v bash || echo sh)" -lc 'trap "echo; echo RINGSIDE-SETUP-FAILED" EXIT
        eval "$RINGSIDE_SETUP" 9<&- || exit 1
        exec '"'$(printf %s "$agent" | sed "s/'/'\\\\''/g")' $role"' <&9 9<&-' 9<&0 </dev/null
}

start() { # folder
    agent=$1/$hash/ringside-agent
    private "$1" && private "$1/$hash" && "$agent" verify "$hash" 2>/dev/null </dev/null && launch
}

fetch() { # ADDRESS/PORT
    # shellcheck disable=SC2016
    timeout 2 bash -c ': <>"/dev/tcp/$1"' - "$1" &&
        timeout "$patience" bash -c 'exec 3<>"/dev/tcp/$1" && echo "$2" >&3 && head -c "$3" <&3' - "$1" "$token" "$size"
}

# What a peer sends is not run, not even to check itself, unless it has the desk's hash.
from_peer() {
    [ -n "$token" ] && [ -z "$digest" ] || return 1
    say "WANT $machine"
    read -r offers digest peers || exit 1
    # In a shared home, another host may have put it here meanwhile.
    private "$folder/$hash" && "$agent" verify "$hash" 2>/dev/null </dev/null && rm -f "$part" && launch
    command -v sha256sum >/dev/null || return 1
    for peer in $peers; do
        say "AT $folder"
        { fetch "$peer" >"$part"; } 2>/dev/null </dev/null
        [ "$(wc -c <"$part")" -eq "$size" ] || continue
        [ "$(sha256sum <"$part" | cut -c 1-64)" = "$digest" ] && return 0
        say "REFUSED ${peer%/*}"
    done
    return 1
}

from_desk() {
    say "SEND $machine"
    while sleep 1 >/dev/null && [ -e "$part" ]; do say "GOT $(wc -c <"$part")"; done </dev/null 2>/dev/null &
    # On a full disk the second cat takes the rest, or the agent would read it as messages.
    head -c "$size" | { cat >"$part" 2>/dev/null || cat >/dev/null; }
    { kill $! && wait $!; } 2>/dev/null
}

system=$(uname -sm)
machine=${system##* }
hash='' digest='' offers=''
for agent in $agents; do
    case ${system% *}:$agent in "Linux:$machine":*) size=${agent##*:} hash=${agent#*:} && hash=${hash%:*} ;; esac
done
if [ -z "$hash" ]; then
    say "FAILED the host is $system, and this Ringside has agents only for Linux on $(echo "$agents" | sed 's/:[^ ]*//g')"
    exit 1
fi

own=ringside-$(id -u)
set -- "${XDG_CACHE_HOME:-$HOME/.cache}/ringside" "${XDG_RUNTIME_DIR:-/tmp}/$own" "${TMPDIR:-/tmp}/$own" \
    "/var/tmp/$own" "/dev/shm/$own"
if ! answers "$1/$hash/ringside-agent" "$HOME/.nccl.conf"; then
    # The agent and CUDA would look there too.
    export RINGSIDE_HUNG_FOLDER="${XDG_CACHE_HOME:-$HOME}" HOME=/nonexistent
    cd / && shift
fi
for folder; do
    say "AT $folder"
    start "$folder"
done

problem="no folder can be written and run from; tried $*"
for folder; do
    agent=$folder/$hash/ringside-agent
    part=$folder/$hash/part-$nonce
    say "AT $folder"
    if (umask 077 && mkdir -p "$folder/$hash") 2>/dev/null && private "$folder" && private "$folder/$hash" &&
        runnable "$part"; then
        from_peer || from_desk
        if [ "$(wc -c <"$part")" -ne "$size" ]; then
            problem="the agent does not fit in $folder"
        elif problem=$("$part" verify "$hash" 2>&1 </dev/null); then
            # Hosts that share a home race here. ln leaves in place a file that another host is running.
            ln "$part" "$agent" 2>/dev/null || "$agent" verify "$hash" 2>/dev/null </dev/null || mv -f "$part" "$agent"
        else
            libc=$(getconf GNU_LIBC_VERSION 2>/dev/null || echo 'no glibc')
            problem="the agent cannot run on this host, which has $libc: ${problem:-its copy is damaged}"
        fi
    fi
    rm -f "$part" 2>/dev/null
    start "$folder"
done

# A pod that is not root and is read-only has one file that it may write, though not mark as a program. The loader runs
# it, and the agent empties it as soon as it has moved to memory.
file=/dev/termination-log
for agent in /lib64/ld-linux-*.so.? /lib/ld-linux-*.so.?; do
    if [ -z "${problem##no folder*}" ] && [ -x "$agent" ] && [ -f $file ] && [ -w $file ] && [ ! -s $file ]; then
        say "SEND $machine"
        head -c "$size" >$file
        role="$file from-memory $file $hash $role"
        # With no argument, a sound agent ends with status 2.
        [ "$(wc -c <$file)" -eq "$size" ] && { "$agent" $file >/dev/null 2>&1 </dev/null; [ $? -eq 2 ]; } && launch
        : >$file
        problem="$problem $file"
        break
    fi
done
say "FAILED $(printf '%s' "$problem" | tr '\n' ' ')"
exit 1

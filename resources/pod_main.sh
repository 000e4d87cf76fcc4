# shellcheck shell=sh
# The first process of a Ringside pod. It ends, and so frees the GPUs, once the agent has gone or if none comes.
trap 'exit 0' TERM INT
left=900
while [ "$left" -gt 0 ]; do
    sleep 2 &
    wait $!
    left=$((left - 1))
    for file in /proc/[0-9]*/comm; do
        read -r name <"$file" && [ "$name" = ringside-agent ] && left=10
    done 2>/dev/null
done

# shellcheck shell=sh disable=SC2154,SC2086
# Finds a tool, its launcher and a profiler on a host, and prints "key value" lines. The desk sets programs, hint,
# folders (patterns), launcher and profiler.

first_of() {
    for candidate; do
        command -v "$candidate" 2>/dev/null && return
    done
}

under() { # folder or program, name
    if [ -d "$1" ]; then
        find -L "$1" -maxdepth 6 -path "*/$2" -type f -perm -u+x 2>/dev/null | sort | head -n 1 | grep .
    elif [ -x "$1" ] && { [ "${1##*/}" = "$2" ] || [ "$programs" = "$2" ]; }; then
        echo "$1"
    else
        [ -x "${1%/*}/$2" ] && echo "${1%/*}/$2"
    fi
}

locate() {
    case $1 in /*) first_of "$1"; return ;; esac
    [ -n "$hint" ] && { under "$hint" "$1"; return; }
    first_of "$1" && return
    for folder in $(eval "echo $folders"); do
        under "$folder" "$1" && return
    done
}

case $hint in \~/*) hint=$HOME/${hint#??} ;; esac
for name in $programs; do
    program=$(locate "$name")
    echo "program:$name $program"
done

mpi='' near=/nonexistent
if [ -n "${program:-}" ]; then
    library=$(ldd "$program" 2>/dev/null | awk '$1 ~ /^libmpi(ch)?\.so/ { print $1, $3; exit }')
    case $library in libmpi.so.[24]0*) mpi=openmpi ;; ?*) mpi=mpich ;; esac
    case $library in *\ /*) near=$(dirname "${library#* }")/../bin ;; esac
    echo "mpi $mpi"
    # A script may start anything.
    if head -c 4 "$program" | grep -q ELF && ! grep -q MPI_Init "$program"; then echo "without_mpi yes"; fi
fi

[ "$launcher" = auto ] && launcher=${mpi:-any}
case $launcher in
openmpi) found=$(first_of "$near/mpirun" mpirun.openmpi mpirun) ;;
mpich | mvapich) found=$(first_of "$near/mpiexec.hydra" mpiexec.hydra mpiexec.mpich mpiexec) ;;
any) found=$(first_of nvshmrun mpirun mpiexec.hydra) ;;
srun | '') found='' ;;
*) found=$(first_of "$launcher") ;;
esac
if [ -n "$found" ]; then
    echo "launcher $found"
    echo "launcher_version $("$found" --version 2>&1 | head -n 2 | tr '\n' ' ')"
fi

if [ "$profiler" != none ]; then
    found=$(first_of "$profiler" "${CUDA_HOME:-/usr/local/cuda}/bin/$profiler" /opt/nvidia/nsight-*/*/"$profiler" /opt/nvidia/nsight-*/*/bin/"$profiler")
    echo "profiler $found"
    if [ "$profiler" = ncu ] && [ -n "$found" ]; then
        echo "profiler_peers_option $("$found" --help 2>&1 | grep -oE -e '--communicator(-tcp)?-num-peers' | head -n 1)"
    fi
fi
exit 0

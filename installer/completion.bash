# shellcheck shell=bash
# Asks the program itself, so that it never falls behind.
_ringside() {
  local word=${COMP_WORDS[COMP_CWORD]} program=${COMP_WORDS[0]} choices=
  if ((COMP_CWORD == 1)); then
    choices=$("$program" --help | sed -n '/^Subcommands/,$s/^  \([a-z]*\) .*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | awk '/^  -/{print $1}' | tr , '\n')
  else
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --backend) choices='auto nccl tcp rdma gpu' ;;
    --tool) choices='builtin nccl-tests osu nvshmem' ;;
    --transport) choices='ssh system-ssh slurm kubernetes kubectl docker' ;;
    --profiler) choices='none nsys ncu' ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _ringside ringside

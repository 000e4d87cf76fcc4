#compdef ringside
# Asks the program itself, so that it never falls behind.
if (( CURRENT == 2 )); then
  local -a found=(${(f)"$($words[1] --help | sed -n '/^Subcommands/,$s/^  \([a-z]*\)  */\1:/p')"})
  _describe command found
elif [[ $PREFIX == -* ]]; then
  compadd -- ${(f)"$($words[1] $words[2] --help 2>/dev/null | awk '/^  -/{print $1}' | tr , '\n')"}
else
  _files
fi

# shellcheck shell=bash
# Completion for bash. It asks the program, so it never falls behind it.

_fairground_words() {
  local program=$1 previous=$2
  if ((COMP_CWORD == 1)); then
    "$program" --help | sed -n '/^SUBCOMMANDS/I,$s/^  \([a-z]\+\) .*/\1/p'
  elif [[ $previous == --policy || $previous == --variant ]]; then
    "$program" presets | sed -n "/($previous)/,/^\$/s/^  \([a-z-]\+\) .*/\1/p"
  elif [[ ${COMP_WORDS[COMP_CWORD]} == -* ]]; then
    "$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -- '--[a-z]\+' | sort -u
  fi
}

_fairground() {
  local word
  COMPREPLY=()
  for word in $(_fairground_words "$1" "$3"); do
    if [[ $word == "$2"* ]]; then COMPREPLY+=("$word"); fi
  done
}

complete -o default -F _fairground fairground

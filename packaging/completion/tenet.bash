# shellcheck shell=bash
# Completion for tenet. The command itself says what may follow, and fails if that is a file.
_tenet() {
  local word words=() found
  # Bash cuts --clock=real into three words.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == = ]] || words+=("$word")
  done
  COMPREPLY=()
  if found=$("${1/#\~/$HOME}" --complete "${words[@]}" "${2#=}" 2>/dev/null); then
    [[ -z $found ]] || mapfile -t COMPREPLY < <(cut -f 1 <<<"$found")
  else
    compopt -o default
  fi
}
complete -F _tenet tenet

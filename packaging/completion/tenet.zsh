#compdef tenet
# Completion for tenet. The command itself says what may follow, and fails if that is a file.
_tenet() {
  local found
  local -a candidates
  if found=$(${~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null); then
    candidates=(${${${(f)found}//:/\\:}/$'\t'/:})
    _describe tenet candidates
  else
    compset -P '--*='
    _files
  fi
}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
  _tenet "$@"
else
  compdef _tenet tenet
fi

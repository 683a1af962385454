# Completion for tenet. The command itself says what may follow, and fails if that is a file.
function __tenet_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l current (commandline --current-token --cut-at-cursor)
    $words[1] --complete $words[2..] "$current" 2>/dev/null
    or __fish_complete_path "$current"
end
complete --command tenet --no-files --arguments '(__tenet_complete)'

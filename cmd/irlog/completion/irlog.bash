# shellcheck shell=bash
# Completion for irlog in bash. The program itself says what fits.

_irlog() {
  local line=${COMP_LINE:0:COMP_POINT} word quoted=false
  # Readline replaces only $2, which begins after an opening quote, or a break such as : or =.
  local kept=${line%"$2"}
  [[ $kept == *[\'\"] ]] && quoted=true
  kept=${kept##*[[:space:]]}
  kept=${kept//[\'\"\\]/}
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    if [[ $word == :files ]]; then
      compopt -o default
      return
    fi
    word=${word#"$kept"}
    $quoted || printf -v word %q "$word"
    COMPREPLY+=("$word")
  done < <("${1/#\~\//$HOME/}" --complete "$line" 2>/dev/null)
}

complete -F _irlog irlog

# press-tab.zsh SHELL PREFIX [TYPED EXPECTED]...
# Types bqworth's arguments into a real shell, presses Tab, and checks the line that results.
zmodload zsh/zpty
shell=$1 prefix=$2
shift 2

export TERM=dumb INPUTRC=/dev/null HISTFILE=
if [[ $shell == bash ]]; then
  zpty terminal bash --norc --noprofile -i
  zpty -w terminal "source ${(q)prefix}/share/bash-completion/completions/bqworth"
else
  zpty terminal zsh -f -i
  zpty -w terminal "bindkey -e; fpath=(${(q)prefix}/share/zsh/* \$fpath)"
  zpty -w terminal 'autoload compinit; compinit -u -D'
fi
# The program gives way to a function that shows its arguments.
zpty -w terminal 'bqworth() { echo "<""<$*>"">"; }; bqworth ready'
zpty -r terminal screen '*<<ready>>*'

for typed expected in "$@"; do
  zpty -w terminal "bqworth $typed"$'\t'
  zpty -r terminal screen '*<<*>>*'
  line=${${screen##*<<}%%>>*}
  [[ $line == "$expected" ]] && continue
  print -u2 -r -- "'$typed' became '$line', not '$expected'"
  exit 1
done

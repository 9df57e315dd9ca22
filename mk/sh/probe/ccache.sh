# shellcheck shell=bash disable=SC2154 # the question sets these
# ccache.sh: checks that CCACHE is a program. Reads CCACHE.
watch_path

if eval "$CCACHE --version" &>/dev/null; then
  answer mk.found-ccache "$CCACHE"
elif is_bound CCACHE; then
  problem "CCACHE=$CCACHE is not installed. Install ccache and write CCACHE=ccache, or leave it out"
else
  say "CCACHE=$CCACHE from the environment is not installed, so nothing is cached."
  answer mk.found-ccache ''
fi

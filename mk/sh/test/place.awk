# Prints the host of each rank, choosing among the hosts that have enough GPUs. Prints nothing if none has.
#
# Usage: awk -v ranks=NUMBER|gpus -v least_gpus=NUMBER -f place.awk NODES      its lines: HOST SLOTS GPUS ...

# Deals to the hosts in turn, so that even a small test crosses the network. A full host is passed over until all are
# full; then each is filled once more.
function deal(    dealt, filling, turn) {
  for (dealt = 0; dealt < ranks + 0; dealt++) {
    filling = int(dealt / all_slots) + 1
    do turn = turn % hosts + 1
    while (share[turn] >= slots[turn] * filling)
    share[turn]++
  }
}

$3 >= least_gpus {
  hosts++
  name[hosts] = $1
  slots[hosts] = $2
  all_slots += $2
  if (ranks == "gpus") share[hosts] = $3 ? $3 : 1
}

END {
  if (hosts && ranks != "gpus") deal()
  for (host = 1; host <= hosts; host++)
    for (n = 0; n < share[host]; n++) print name[host]
}

# shellcheck shell=bash disable=SC2034
# Speaks the dialect of each launcher: Open MPI's, MPICH's Hydra, Slurm's srun, or another.
#
# Ranks may outnumber cores, and are bound to none, so that their threads get cores. Where a launcher reads such
# defaults from its environment they go there, so that MPIEXEC_FLAGS can overrule them.
#
# Sets  LAUNCHER       the launcher's command
#       LAUNCHER_KIND  its dialect: openmpi, hydra, srun or other

# use_launcher COMMAND: asks it what it is, since MPIEXEC may name any launcher.
use_launcher() {
  LAUNCHER=$1
  case $(timeout 10 bash -c "$LAUNCHER --version" 2>&1 </dev/null) in
    *'Open MPI'* | *OpenRTE*) LAUNCHER_KIND=openmpi ;;
    *HYDRA* | *'Intel(R) MPI'*) LAUNCHER_KIND=hydra ;;
    slurm*) LAUNCHER_KIND=srun ;;
    *) LAUNCHER_KIND=other ;;
  esac
}

# speak_KIND PLACES: each adds to launcher_command's `environment` and `flags`.

# Version 4 reads OMPI_MCA_, and version 5 PRTE_MCA_. The policy "seq" numbers the ranks in the file's order.
speak_openmpi() {
  local name
  environment+=(
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_hwloc_base_binding_policy=none PRTE_MCA_hwloc_default_binding_policy=none
    OMPI_MCA_rmaps_base_oversubscribe=1 "PRTE_MCA_rmaps_default_mapping_policy=${ON_CLUSTER:+seq}:oversubscribe"
  )
  if [[ $ON_CLUSTER ]]; then
    environment+=(OMPI_MCA_rmaps_base_mapping_policy=seq)
    flags+=(--hostfile "$1")
    # Only this launcher leaves the environment behind.
    for name in PATH ${LD_LIBRARY_PATH:+LD_LIBRARY_PATH} ${!OMP_*} ${!NCCL_*} ${!UCX_*} ${!FI_*}; do
      flags+=(-x "$name")
    done
  else
    # Launchers that run side by side would race to make and remove one folder.
    environment+=("OMPI_MCA_orte_top_session_dir=${TMPDIR:-/tmp}/ompi.$HOSTNAME.$UID.$BASHPID")
  fi
}

speak_hydra() {
  environment+=(HYDRA_BINDING=none)
  [[ -z $ON_CLUSTER ]] || flags+=(-f "$1")
}

speak_srun() {
  local cpus=${T_THREADS:-${SLURM_CPUS_PER_TASK:-1}}
  # The job's own layout must not bind this step, which may have another.
  environment+=(-u SLURM_NTASKS_PER_NODE -u SLURM_GPUS_PER_TASK -u SLURM_NTASKS_PER_GPU -u SLURM_TRES_PER_TASK)
  flags+=(--overlap --overcommit --cpu-bind=none "--cpus-per-task=$cpus" --kill-on-bad-exit --export=ALL)
  [[ -z $ON_CLUSTER ]] || flags+=(--distribution=arbitrary "--nodelist=$1")
}

speak_other() {
  [[ -z $ON_CLUSTER ]] || flags+=(--hostfile "$1")
}

# add_typed_words TEXT: adds to LAUNCH what the person wrote for a shell, quotes and all.
add_typed_words() {
  eval "LAUNCH+=($1)"
}

# launcher_command PLACES: sets LAUNCH to the words that start a rank on each host of that file, which has one a line.
launcher_command() {
  local environment=(env) flags=(-n "$(wc -l <"$1")")
  "speak_$LAUNCHER_KIND" "$1"
  LAUNCH=("${environment[@]}")
  add_typed_words "$LAUNCHER"
  LAUNCH+=("${flags[@]}")
  add_typed_words "$T_MPIEXEC_FLAGS"
  [[ ${OPT_V:-0} == 0 ]] || echo "${LAUNCH[*]}" >&2
}

#!/usr/bin/env bash
# Runs the manual's Slurm recipe on a cluster of one node, and holds its report to that of a single run. The cluster has
# a network namespace of its own, with loopback alone, and its daemons end with this script. Use it through ./dev slurm.
set -euo pipefail
if [[ ${1:-} != --inside ]]; then
  ((EUID == 0)) || { echo "Slurm's daemons need root." >&2 && exit 2; }
  exec unshare --net --uts --pid --mount-proc --kill-child "${BASH_SOURCE[0]}" --inside
fi
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'tail -n 20 "$work"/*.log >&2' ERR
export PATH=$checkout/build:$PATH SLURM_CONF=$work/slurm.conf

start_cluster() {
  hostname localhost
  ip link set lo up
  # With only 127.0.0.1, the resolver takes the machine to have no IPv4, and finds no address for localhost.
  ip address add 127.0.0.2/8 dev lo
  mkdir "$work/state" "$work/spool"
  mungekey --create --keyfile "$work/munge.key"
  munged --force --socket "$work/munge" --key-file "$work/munge.key" --log-file "$work/munge.log" \
    --pid-file "$work/munge.pid" --seed-file "$work/munge.seed"
  cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost
AuthInfo=socket=$work/munge
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost CPUs=8
PartitionName=all Nodes=ALL Default=YES
CONF
  slurmctld
  slurmd
}

wait_for_jobs() {
  local deadline=$((SECONDS + 600))
  while [[ -n $(squeue --noheader) ]]; do
    ((SECONDS < deadline))
    sleep 1
  done
}

start_cluster
mkdir "$work/project"
cd "$work/project"
cp -r "$checkout/fixtures/"{flawed,demo} .
sed -n '/^# Slurm$/,/^```$/p' "$checkout/docs/ci.md" | grep -v '^```' >recipe.sh
bash -e recipe.sh
wait_for_jobs
animaudit check --format junit >"$work/whole.xml" || [[ $? == 1 ]]
grep -q '<failure' "$work/whole.xml"
cmp junit.xml "$work/whole.xml"
echo "The merged report of $(find shards -name '*.json' | wc -l) shards is that of one run."

# Turns the results of `run` into two tables: medians, and our ratios to the peer's.

def median: map(select(. != null)) | sort | if length == 0 then null else .[length / 2 | floor] end;
def shown: if . == null then "" elif . >= 100 then round else . * 100 | round / 100 end;
def row: "| " + (map(tostring) | join(" | ")) + " |";
def ratio($theirs; $ours): if $theirs == null then "" else "\($theirs / $ours | shown)x" end;

(group_by(.name) | map(. as $runs | {key: .[0].name, value: (
    ["cpu", "bytes", "mib", "alive", "hits", "spawns", "late", "answer", "slow_answer", "ticks"]
    | map({key: ., value: (. as $key | $runs | map(.[$key]) | median)}) | from_entries)})
| from_entries) as $medians
| (["workload", "CPU, us a room-second", "bytes a client-second", "MiB", "enemies alive",
    "hits a second", "spawns a second", "p99 lateness at most, ms", "median answer, ms",
    "p99 answer, ms",
    "peer's ticks a second"] | row),
  "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|",
  ($medians | to_entries[] | [.key, (.value[] | shown)] | row),
  (select($medians | keys | any(test("Colyseus|floor")))
   | "",
     (["times less than", "CPU: position", "CPU: progress", "bytes: position", "bytes: progress",
       "memory: position", "CPU over the floor's"] | row),
     "|---|--:|--:|--:|--:|--:|--:|",
     ($medians | to_entries[] | select(.key | test("Colyseus|floor|capacity|answers") | not)
      | (.key | split(",")[0]) as $load
      | $medians["\($load), Colyseus position"] as $position
      | $medians["\($load), Colyseus progress"] as $progress
      | $medians["\($load), floor"] as $floor
      | [.key, ratio($position.cpu; .value.cpu), ratio($progress.cpu; .value.cpu),
         ratio($position.bytes; .value.bytes), ratio($progress.bytes; .value.bytes),
         ratio($position.mib; .value.mib),
         (if $floor != null and (.key | test("rate 15")) then ratio(.value.cpu; $floor.cpu) else "" end)]
      | row))

# For scripts that need a server: source this, then call start_server.

# Usage: start_server PROGRAM STATE [OPTION]...
# Starts one on a free loopback port, and sets server_pid and server_address. What it prints is in
# STATE/out and STATE/log. The words in the array server_prefix, such as taskset's, go first.
start_server() {
    local program=$1 state=$2
    shift 2
    mkdir -p "$state"
    : >"$state/out"
    ${server_prefix[@]+"${server_prefix[@]}"} "$program" serve --listen 127.0.0.1:0 --state "$state" "$@" \
        >>"$state/out" 2>>"$state/log" &
    server_pid=$!
    until [[ -s $state/out ]]; do
        if ! kill -0 "$server_pid" 2>/dev/null; then
            cat "$state/log" >&2
            return 1
        fi
        sleep 0.01
    done
    server_address=$(sed -n 's/^listening on //p' "$state/out")
}

stop_server() {
    if [[ -n ${server_pid:-} ]]; then
        kill "$server_pid" 2>/dev/null || true
        wait "$server_pid" || true
        server_pid=
    fi
}

# For scripts that need a server: source this, then call start_server.

# Usage: start_server PROGRAM STATE [OPTION]...
# Starts one on a free loopback port, and sets server_pid and server_address. Its log is STATE/log.
# The words in the array server_prefix, such as taskset's, go before the command.
start_server() {
    local program=$1 state=$2 line
    shift 2
    mkdir -p "$state"
    rm -f "$state/ready"
    mkfifo "$state/ready"
    ${server_prefix[@]+"${server_prefix[@]}"} "$program" serve --listen 127.0.0.1:0 --state "$state" "$@" \
        >"$state/ready" 2>>"$state/log" &
    server_pid=$!
    if ! read -r line <"$state/ready"; then
        cat "$state/log" >&2
        return 1
    fi
    server_address=${line#listening on }
}

stop_server() {
    if [[ -n ${server_pid:-} ]]; then
        kill "$server_pid" 2>/dev/null || true
        wait "$server_pid" || true
        server_pid=
    fi
}

// /metrics, in Prometheus's text format, and /healthz. Neither holds anything that a player wrote.
#pragma once

#include "server/io/http.h"

// For the Http that a Dedicated embeds.
HttpHandler metrics_answer;

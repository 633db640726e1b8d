#pragma once

#include "serve/store/settings.hpp"

namespace tacit::serve {

/// Serves until SIGINT, SIGTERM or SIGHUP. Tells `announce` the address once the policies have
/// loaded. The process must have one thread, and an engine, since each worker is a copy of it.
void run(const Settings& settings, const std::function<void(const std::string&)>& announce);

}  // namespace tacit::serve

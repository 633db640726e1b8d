#pragma once

#include "serve/store/settings.hpp"
#include "serve/workers/channel.hpp"

namespace tacit::serve {

/// The life of a worker that shows one owner their workspace, and changes it as they say. It never
/// works for another.
void run_errands(Channel& channel, const Settings& settings);

}  // namespace tacit::serve

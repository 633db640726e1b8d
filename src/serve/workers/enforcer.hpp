#pragma once

#include "serve/store/settings.hpp"
#include "serve/workers/channel.hpp"

namespace tacit::serve {

/// The life of a worker that decides requests and keeps posts. Its engine holds one policy at a
/// time.
void enforce(Channel& channel, const Settings& settings);

}  // namespace tacit::serve

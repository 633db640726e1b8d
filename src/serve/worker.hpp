#pragma once

#include "serve/channel.hpp"
#include "serve/settings.hpp"

namespace tacit::serve {

/// The life of a process that holds one version of one policy: loads it into the engine, which
/// must be empty, and answers orders until the channel closes. If the policy does not load it
/// allows nothing, but still keeps fixes.
void work(Channel channel, const Origin& origin, const Settings& settings);

}  // namespace tacit::serve

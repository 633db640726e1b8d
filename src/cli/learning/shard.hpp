#pragma once

#include <cstdint>
#include <string_view>

namespace tacit::cli {

/// One of the parts that a batch is split into.
class Shard {
public:
    /// From `I/N`. Throws UsageError.
    explicit Shard(std::string_view text);

    /// It depends on the name alone, so shards agree though people come and go between their
    /// starts.
    [[nodiscard]] bool holds(std::string_view name) const;

private:
    std::uint32_t number_ = 0;
    std::uint32_t count_ = 0;
};

}  // namespace tacit::cli

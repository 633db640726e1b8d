#include "cli/learning/shard.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <charconv>

#include "cli/arguments.hpp"

namespace tacit::cli {

Shard::Shard(std::string_view text) {
    const char* const end = text.data() + text.size();
    const char* const slash = std::from_chars(text.data(), end, number_).ptr;
    if (slash == end || *slash != '/' || std::from_chars(slash + 1, end, count_).ptr != end ||
        number_ < 1 || number_ > count_) {
        throw UsageError(fmt::format("--shard takes I/N, with I from 1 to N, not \"{}\"", text));
    }
}

bool Shard::holds(std::string_view name) const {
    boost::crc_32_type hash;
    hash.process_bytes(name.data(), name.size());
    return hash.checksum() % count_ + 1 == number_;
}

}  // namespace tacit::cli

#include "serve/workers/messages.hpp"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

namespace cereal {

// What each type is made of.
#define TACIT_PARTS(Type, ...)                             \
    template <typename Archive>                            \
    void serialize(Archive& archive, tacit::Type& whole) { \
        auto& [__VA_ARGS__] = whole;                       \
        archive(__VA_ARGS__);                              \
    }

TACIT_PARTS(bridge::PageRequest, table, method, name, body)
TACIT_PARTS(bridge::PlainRequest, fields, context, attributes, types)
TACIT_PARTS(bridge::Ruling, kind, rule, fault)
TACIT_PARTS(logic::Diagnostic, where, message)
TACIT_PARTS(logic::Location, file, line, column)
TACIT_PARTS(readers::Fix, time, position, accuracy, seconds)
TACIT_PARTS(serve::Adopt, origin, image)
TACIT_PARTS(serve::Answer, status, error, ruling, is_granted_once, question, accesses, sight, until,
            loaded, parcel, page, is_stale)
TACIT_PARTS(serve::Collect, workspace, delivered)
TACIT_PARTS(serve::Decided, request, is_allowed, recorded, period, times)
TACIT_PARTS(serve::Evaluation, parts, values, types, has_free_context, faults)
TACIT_PARTS(serve::GuestLook, link)
TACIT_PARTS(serve::Keep, workspace, post)
TACIT_PARTS(serve::Load, origin)
TACIT_PARTS(serve::Loaded, stamp, read_at, error, image, audience, next_chore)
TACIT_PARTS(serve::Locate, viewer, purpose, wants_exact)
TACIT_PARTS(serve::Look, viewer)
TACIT_PARTS(serve::Note, workspace, accesses)
TACIT_PARTS(serve::Open, owner, workspace)
TACIT_PARTS(serve::Order, task, deadline)
TACIT_PARTS(serve::Origin, owner, workspace, files)
TACIT_PARTS(serve::Parcel, id, device, message)
TACIT_PARTS(serve::Post, device, fix, message)
TACIT_PARTS(serve::Sight, time, position, accuracy, precision, place, clock)
TACIT_PARTS(spacetime::Context, position, time)
TACIT_PARTS(spacetime::Position, lat, lon)

#undef TACIT_PARTS

template <typename Archive, typename Empty>
requires std::same_as<Empty, tacit::serve::Download> || std::same_as<Empty, tacit::serve::Leave>
void serialize(Archive&, Empty&) {}

}  // namespace cereal

namespace tacit::serve {

template <typename Message>
std::string encoded(const Message& message) {
    std::ostringstream bytes;
    cereal::BinaryOutputArchive archive(bytes);
    archive(message);
    return std::move(bytes).str();
}

template <typename Message>
Message decoded(std::string_view bytes) {
    std::istringstream stream{std::string(bytes)};
    cereal::BinaryInputArchive archive(stream);
    Message message;
    archive(message);
    return message;
}

template std::string encoded(const Order&);
template std::string encoded(const Answer&);
template Order decoded(std::string_view);
template Answer decoded(std::string_view);

}  // namespace tacit::serve

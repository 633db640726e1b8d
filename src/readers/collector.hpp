#pragma once

#include <map>

#include "readers/history.hpp"

namespace tacit::readers {

/// What a record says, which may not be enough for a fix.
struct Sighting {
    std::optional<spacetime::Instant> time;
    std::optional<spacetime::Position> position;
    std::optional<double> accuracy;
    std::string_view device;
    /// Another name for the device, such as `PHONE`.
    std::string_view device_kind;
    /// For how long after it the record vouches for the position.
    std::chrono::seconds stay{};
};

[[nodiscard]] inline std::optional<spacetime::Position> position_of(std::optional<double> lat,
                                                                    std::optional<double> lon) {
    return lat && lon ? std::optional(spacetime::Position{*lat, *lon}) : std::nullopt;
}

/// Makes one history of what the readers of the formats find, and accounts for what is left out.
/// Everything here throws logic::InputError.
class Collector {
public:
    explicit Collector(const HistoryOptions& options) : options_(options) {}

    [[nodiscard]] const TableOptions& table_options() const { return options_.table; }

    void begin_file(const std::string& file) { where_ = {file}; }
    /// Says where the records that follow are.
    void at_line(std::size_t line) { where_.line = line; }

    /// Keeps the sighting as a fix, or counts why it cannot be one.
    void add(const Sighting& sighting);
    /// `cause` completes "1 record ...", and outlives the collector.
    void skip(std::string_view cause);
    /// A later place replaces an earlier one of its name.
    void add_place(std::string_view name, std::optional<spacetime::Position> centre,
                   std::optional<double> radius = std::nullopt);

    /// Refuses a file that gave nothing usable: with `if_empty`, unless records were skipped.
    void end_file(std::string_view if_empty);
    [[noreturn]] void refuse(const std::string& message) const;

    [[nodiscard]] History finish() &&;

private:
    struct Skipped {
        std::string_view cause;
        std::size_t count;
        logic::Location first;
    };
    struct Device {
        std::string kind;
        std::size_t fixes = 0;
    };

    [[nodiscard]] bool is_chosen(const Sighting& sighting);
    [[nodiscard]] std::string causes(std::span<const Skipped> skips) const;
    [[nodiscard]] std::string device_list() const;

    const HistoryOptions& options_;
    logic::Location where_;
    std::size_t files_ = 0;
    /// In blocks, since one growing vector would need twice their memory.
    std::vector<std::vector<Fix>> blocks_;
    std::size_t kept_ = 0;
    std::map<std::string, spacetime::Box> places_;
    std::map<std::string, Device, std::less<>> devices_;
    bool device_found_ = false;
    std::vector<Skipped> skipped_;

    // Of the present file.
    std::vector<Skipped> skipped_here_;
    bool has_fix_ = false;
    bool has_place_ = false;
};

}  // namespace tacit::readers

#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tacit::cli {

struct Option {
    /// The long name, and after a comma any short one.
    std::string_view name;
    /// What to call its value in the help; empty for a switch.
    std::string_view value;
    std::string_view help;
    bool repeatable = false;
};

/// The command line cannot be understood.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What follows a command's name. Accessors throw UsageError for a value of the wrong kind.
class Arguments {
public:
    Arguments(std::span<const Option> options, const std::vector<std::string>& words);

    [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
    [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
    [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
    [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
    /// A whole number, at least `least`.
    [[nodiscard]] std::optional<std::uint64_t> count(std::string_view name,
                                                     std::uint64_t least = 0) const;
    /// A finite number above zero.
    [[nodiscard]] std::optional<double> positive(std::string_view name) const;

private:
    std::vector<std::string> operands_;
    std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

/// The options as `--help` lists them.
[[nodiscard]] std::string options_help(std::span<const Option> options);

}  // namespace tacit::cli

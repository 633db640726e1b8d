#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <charconv>
#include <cmath>
#include <sstream>

namespace tacit::cli {
namespace {

namespace po = boost::program_options;

po::options_description describe(std::span<const Option> options) {
    po::options_description description("Options", 100);
    for (const Option& option : options) {
        const std::string name(option.name);
        const std::string help(option.help);
        if (option.value.empty()) {
            description.add_options()(name.c_str(), help.c_str());
        } else {
            description.add_options()(
                name.c_str(), po::value<std::string>()->value_name(std::string(option.value)),
                help.c_str());
        }
    }
    return description;
}

std::vector<po::option> parse(std::span<const Option> options,
                              const std::vector<std::string>& words) {
    // No abbreviations: a later option would make them ambiguous.
    constexpr int style =
        po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    const po::options_description description = describe(options);
    try {
        return po::command_line_parser(words).options(description).style(style).run().options;
    } catch (const po::error& error) {
        throw UsageError(error.what());
    }
}

template <typename Number>
bool read_number(const std::string& text, Number& value) {
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    return error == std::errc() && stop == end;
}

}  // namespace

Arguments::Arguments(std::span<const Option> options, const std::vector<std::string>& words) {
    for (const po::option& given : parse(options, words)) {
        auto& values = given.string_key.empty() ? operands_ : values_[given.string_key];
        values.insert(values.end(), given.value.begin(), given.value.end());
    }
    for (const Option& option : options) {
        const std::string_view name = option.name.substr(0, option.name.find(','));
        if (!option.repeatable && all(name).size() > 1) {
            throw UsageError(fmt::format("--{} is given more than once", name));
        }
    }
}

std::vector<std::string> Arguments::all(std::string_view name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
    const auto values = all(name);
    return values.empty() ? std::nullopt : std::optional(values.front());
}

std::optional<std::uint64_t> Arguments::count(std::string_view name, std::uint64_t least) const {
    const auto given = text(name);
    if (!given) return std::nullopt;
    std::uint64_t value = 0;
    if (read_number(*given, value) && value >= least) return value;
    throw UsageError(
        fmt::format("--{} takes a whole number from {} up, not \"{}\"", name, least, *given));
}

std::optional<double> Arguments::positive(std::string_view name) const {
    const auto given = text(name);
    if (!given) return std::nullopt;
    double value = 0;
    if (read_number(*given, value) && std::isfinite(value) && value > 0) return value;
    throw UsageError(fmt::format("--{} takes a number above 0, not \"{}\"", name, *given));
}

std::string options_help(std::span<const Option> options) {
    std::ostringstream text;
    text << describe(options);
    return text.str();
}

}  // namespace tacit::cli

#include "cli/json.hpp"

namespace tacit::cli {
namespace {

/// An array within an item stays on the item's line.
void lay_out(const Document& value, bool is_item, std::string& text) {
    if (!value.is_structured() || value.empty()) {
        text += serve::json_text(value);
        return;
    }
    const bool has_lines = value.is_array() && !is_item;
    text += value.is_array() ? '[' : '{';
    for (auto part = value.begin(); part != value.end(); ++part) {
        if (part != value.begin()) text += has_lines ? "," : ", ";
        if (has_lines) text += "\n  ";
        if (value.is_object()) text += serve::json_text(part.key()) + ": ";
        lay_out(*part, is_item || has_lines, text);
    }
    text += value.is_object() ? "}" : has_lines ? "\n]" : "]";
}

}  // namespace

std::string printed(const Document& document) {
    std::string text;
    lay_out(document, false, text);
    return text + "\n";
}

std::string printed(std::size_t count, const std::function<Document(std::size_t)>& item) {
    std::string text = "[";
    for (std::size_t index = 0; index < count; ++index) {
        text += index == 0 ? "\n  " : ",\n  ";
        lay_out(item(index), true, text);
    }
    return text + (count == 0 ? "]\n" : "\n]\n");
}

Document text_or_null(const std::string& text) {
    return text.empty() ? Document() : Document(text);
}

Document warnings_json(std::span<const logic::Diagnostic> warnings) {
    return array_of(warnings, [](const logic::Diagnostic& warning) {
        return Document{{"where", text_or_null(to_string(warning.where))},
                        {"message", warning.message}};
    });
}

}  // namespace tacit::cli

#pragma once

#include <functional>
#include <span>
#include <string>

#include "logic/diagnostic.hpp"
#include "serve/store/json.hpp"

/// What `--json` prints.
namespace tacit::cli {

using serve::Document;

/// An object is on one line, and each item of an array on a line of its own, so that `grep` finds
/// whole records. The text ends in a newline.
[[nodiscard]] std::string printed(const Document& document);

/// The same for an array of `count` items, which are made one at a time.
[[nodiscard]] std::string printed(std::size_t count,
                                  const std::function<Document(std::size_t)>& item);

/// Null if `text` is empty.
[[nodiscard]] Document text_or_null(const std::string& text);

template <typename Items, typename Convert>
[[nodiscard]] Document array_of(const Items& items, Convert convert) {
    Document array = Document::array();
    for (const auto& item : items) array.push_back(convert(item));
    return array;
}

[[nodiscard]] Document warnings_json(std::span<const logic::Diagnostic> warnings);

}  // namespace tacit::cli

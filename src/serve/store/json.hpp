#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace tacit::serve {

/// JSON that is being written, or that is small. Users' files are read as readers::Json.
using Document = nlohmann::ordered_json;

/// On one line. A header or a file's name may have bytes that are not UTF-8, which are replaced.
[[nodiscard]] inline std::string json_text(const Document& document) {
    return document.dump(-1, ' ', false, Document::error_handler_t::replace);
}

}  // namespace tacit::serve

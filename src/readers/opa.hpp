#pragma once

#include "readers/columns.hpp"
#include "readers/source.hpp"

namespace tacit::readers {

/// Whether JSON that starts like this is what Open Policy Agent logs.
[[nodiscard]] bool starts_as_opa_log(std::string_view head);

/// The decisions that Open Policy Agent has logged, as a table whose headings are paths such as
/// `input.user.id`. It has cells only under known headings. Throws logic::InputError.
[[nodiscard]] Table read_opa_log(Source& source, const TableOptions& options);

}  // namespace tacit::readers

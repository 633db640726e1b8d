#pragma once

#include <map>

#include "bridge/foreign.hpp"
#include "workspace/table.hpp"

namespace tacit::bridge {

// A set of rows is an integer with a bit for each. prolog/tacit/decide/table.pl wraps the
// predicates on them.

/// Like the locked workspace, tables belong to a thread. Prolog knows each by its key.
[[nodiscard]] std::map<std::int64_t, workspace::Table>& thread_tables();
/// Gives the new table's key.
[[nodiscard]] std::int64_t add_table(std::vector<policy::Decision> decisions);
/// The table whose key is the first argument.
[[nodiscard]] workspace::Table& table_at(Arguments arguments);

[[nodiscard]] workspace::Rows to_rows(PlTerm set);
[[nodiscard]] bool unify_rows(PlTerm set, const workspace::Rows& rows);

}  // namespace tacit::bridge

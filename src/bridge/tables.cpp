#include "bridge/tables.hpp"

#include "bridge/knowledge.hpp"

namespace tacit::bridge {
namespace {

class BigInteger {
public:
    BigInteger() { mpz_init(value_); }
    BigInteger(const BigInteger&) = delete;
    BigInteger& operator=(const BigInteger&) = delete;
    ~BigInteger() { mpz_clear(value_); }

    [[nodiscard]] mpz_ptr get() { return value_; }

private:
    mpz_t value_;
};

}  // namespace

using workspace::Rows;

std::map<std::int64_t, workspace::Table>& thread_tables() {
    thread_local std::map<std::int64_t, workspace::Table> tables;
    return tables;
}

std::int64_t add_table(std::vector<policy::Decision> decisions) {
    auto& tables = thread_tables();
    const std::int64_t key = tables.empty() ? 0 : tables.rbegin()->first + 1;
    tables.try_emplace(key, std::move(decisions), policy_zone().value_or(spacetime::Zone()));
    return key;
}

workspace::Table& table_at(Arguments arguments) {
    return thread_tables().at(arguments[0].as_int64_t());
}

Rows to_rows(PlTerm set) {
    BigInteger bits;
    if (PL_get_mpz(set.C_, bits.get()) == 0 || mpz_sgn(bits.get()) < 0) {
        throw PlTypeError("nonneg", set);
    }
    constexpr mp_bitcnt_t none = ~mp_bitcnt_t{0};
    Rows rows;
    for (auto row = mpz_scan1(bits.get(), 0); row != none; row = mpz_scan1(bits.get(), row + 1)) {
        rows.push_back(static_cast<std::uint32_t>(row));
    }
    return rows;
}

bool unify_rows(PlTerm set, const Rows& rows) {
    BigInteger bits;
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) mpz_setbit(bits.get(), *row);
    return PL_unify_mpz(set.C_, bits.get()) != 0;
}

}  // namespace tacit::bridge

#include "bridge/blobs.hpp"

#include <cstring>

namespace tacit::bridge {
namespace {

// A Term lives as long as the process, so a blob is a copy of one, and needs no release.
PL_blob_t blob_type{.magic = PL_BLOB_MAGIC, .flags = PL_BLOB_UNIQUE, .name = "tacit_blob"};

std::optional<Term> blob_contents(PlTerm term) {
    void* bytes = nullptr;
    PL_blob_t* type = nullptr;
    if (PL_get_blob(term.C_, &bytes, nullptr, &type) == 0 || type != &blob_type)
        return std::nullopt;
    Term whole;
    std::memcpy(&whole, bytes, sizeof whole);
    return whole;
}

}  // namespace

PlTerm to_blob(std::span<const Term> terms) {
    Term whole = Term::compound("blob", terms);
    const PlTerm_var blob;
    check(PL_unify_blob(blob.C_, &whole, sizeof whole, &blob_type));
    return blob;
}

std::vector<Term> unpack(PlTerm list) {
    std::vector<Term> terms;
    const PlTerm rest = list.copy_term_ref();
    const PlTerm_var item;
    while (PL_get_list(rest.C_, item.C_, rest.C_) != 0) {
        const Scratch scratch;
        if (const auto whole = blob_contents(item)) {
            terms.insert(terms.end(), whole->args().begin(), whole->args().end());
        } else {
            terms.push_back(to_term(item));
        }
    }
    return terms;
}

}  // namespace tacit::bridge

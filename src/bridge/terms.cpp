#include <tsl/robin_map.h>

#include "bridge/prolog.hpp"

namespace tacit::bridge {
namespace {

constexpr std::size_t deepest_term = 2000;

/// The atoms that have crossed, each held for the life of the process as its Term is.
class Atoms {
public:
    atom_t handle(Term atom) {
        if (const auto found = handles_.find(atom); found != handles_.end()) return found->second;
        const atom_t made = PL_new_atom_mbchars(REP_UTF8, atom.name().size(), atom.name().data());
        handles_.emplace(atom, made);
        return made;
    }

    atom_t handle(std::string_view name) {
        if (const auto found = names_.find(name); found != names_.end()) return found->second;
        const Term atom = Term::atom(name);
        return names_.emplace(atom.name(), handle(atom)).first->second;
    }

    Term term(atom_t handle) {
        // The low bits of a handle are a tag, which would crowd the table.
        const std::size_t key = logic::mix(0, handle);
        if (const auto found = terms_.find(key); found != terms_.end()) return found->second;
        PL_register_atom(handle);
        return terms_.emplace(key, Term::atom(to_text(PlTerm_atom(handle)))).first->second;
    }

private:
    tsl::robin_map<Term, atom_t> handles_;
    tsl::robin_map<std::string_view, atom_t> names_;
    tsl::robin_map<std::size_t, Term> terms_;
};

Atoms& atoms() {
    thread_local Atoms cache;
    return cache;
}

class Writer {
public:
    void put(term_t target, Term term) {
        switch (term.kind()) {
        case Term::Kind::variable: return check(PL_put_term(target, variable(term.index())));
        case Term::Kind::real: return check(PL_put_float(target, term.as_real()));
        case Term::Kind::integer: return check(PL_put_int64(target, term.as_integer()));
        case Term::Kind::string:
            return check(PL_put_term(target, to_prolog_string(term.name()).C_));
        case Term::Kind::nil: return check(PL_put_nil(target));
        case Term::Kind::atom: return check(PL_put_atom(target, atoms().handle(term)));
        case Term::Kind::compound: return put_compound(target, term);
        }
    }

private:
    /// Builds from the innermost last argument outwards, so that a long list needs no recursion.
    void put_compound(term_t target, Term term) {
        const std::size_t base = spine_.size();
        for (; term.arity() > 0; term = term.args().back()) spine_.push_back(term);
        put(target, term);
        for (; spine_.size() > base; spine_.pop_back()) {
            const Term cell = spine_.back();
            const std::size_t last = cell.arity() - 1;
            const term_t arguments = PL_new_term_refs(static_cast<int>(cell.arity()));
            for (std::size_t i = 0; i < last; ++i) put(arguments + i, cell[i]);
            check(PL_put_term(arguments + last, target));
            const functor_t functor = PL_new_functor(atoms().handle(cell.name()), cell.arity());
            check(PL_cons_functor_v(target, functor, arguments));
        }
    }

    term_t variable(std::size_t index) {
        term_t& variable = variables_[index];
        if (variable == 0) variable = PL_new_term_ref();
        return variable;
    }

    std::vector<Term> spine_;
    tsl::robin_map<std::size_t, term_t> variables_;
};

class Reader {
public:
    Term read(term_t source) {
        variables_.clear();
        return read(source, 0);
    }

private:
    struct Cell {
        Term name;
        std::size_t first;  ///< Where its arguments start in `pending_`.
    };

    /// Walks along last arguments, so that a long list needs no recursion.
    Term read(term_t source, std::size_t depth) {
        if (PL_is_compound(source) == 0) return read_atomic(source);
        if (depth > deepest_term) throw logic::InputError({}, "a term is nested too deeply");
        if (depth == cursors_.size()) cursors_.push_back(PL_new_term_refs(2));
        const term_t cursor = cursors_[depth];
        const term_t argument = cursor + 1;
        check(PL_put_term(cursor, source));

        const std::size_t base = spine_.size();
        atom_t name = 0;
        std::size_t arity = 0;
        while (PL_get_compound_name_arity(cursor, &name, &arity) != 0 && arity > 0) {
            spine_.push_back({atoms().term(name), pending_.size()});
            for (std::size_t position = 1; position < arity; ++position) {
                check(PL_get_arg(position, cursor, argument));
                const Term value = read(argument, depth + 1);
                pending_.push_back(value);
            }
            check(PL_get_arg(arity, cursor, cursor));
        }
        Term term = read_atomic(cursor);
        for (; spine_.size() > base; spine_.pop_back()) {
            const Cell cell = spine_.back();
            pending_.push_back(term);
            term = Term::compound(cell.name.name(), std::span(pending_).subspan(cell.first));
            pending_.resize(cell.first);
        }
        return term;
    }

    Term read_atomic(term_t source) {
        const PlTerm_term_t term(source);
        std::int64_t whole = 0;
        switch (term.type()) {
        case PL_ATOM: return atoms().term(term.as_atom().C_);
        case PL_NIL: return {};
        case PL_VARIABLE: return read_variable(source);
        case PL_FLOAT: return Term::real(term.as_float());
        case PL_STRING: return Term::string(to_text(term));
        case PL_INTEGER:
            if (PL_get_int64(source, &whole) != 0) return Term::integer(whole);
            [[fallthrough]];
        default: throw logic::InputError({}, "a value is not a name or a 64-bit number");
        }
    }

    Term read_variable(term_t source) {
        std::size_t index = 0;
        while (index < variables_.size() && PL_compare(variables_[index], source) != 0) ++index;
        if (index == variables_.size()) variables_.push_back(PL_copy_term_ref(source));
        return Term::variable(index);
    }

    std::vector<term_t> cursors_;
    std::vector<term_t> variables_;
    std::vector<Cell> spine_;
    std::vector<Term> pending_;
};

}  // namespace

void put(term_t target, Term term) {
    Writer().put(target, term);
}

PlTerm to_prolog(Term term) {
    const PlTerm_var result;
    put(result.C_, term);
    return result;
}

PlTerm to_prolog_string(std::string_view text) {
    const PlTerm_var result;
    check(PL_put_chars(result.C_, PL_STRING | REP_UTF8, text.size(), text.data()));
    return result;
}

Term to_term(PlTerm term) {
    return Reader().read(term.C_);
}

std::vector<Term> to_terms(PlTerm list) {
    std::vector<Term> terms;
    Reader reader;
    const PlTerm rest = list.copy_term_ref();
    const PlTerm_var item;
    while (PL_get_list(rest.C_, item.C_, rest.C_) != 0) terms.push_back(reader.read(item.C_));
    check(PL_get_nil_ex(rest.C_));
    return terms;
}

std::string to_text(PlTerm text) {
    const PlStringBuffers buffers;
    char* bytes = nullptr;
    std::size_t size = 0;
    check(PL_get_nchars(text.C_, &size, &bytes, CVT_ATOMIC | CVT_EXCEPTION | REP_UTF8));
    return {bytes, size};
}

logic::Location to_location(Term location) {
    if (location.is("nowhere", 0)) return {};
    if (!location.is(":", 2)) return {std::string(location.name())};
    const bool has_column = location[1].is(":", 2);
    const Term line = has_column ? location[1][0] : location[1];
    return {std::string(location[0].name()), line.index(), has_column ? location[1][1].index() : 0};
}

logic::Diagnostic to_diagnostic(Term warning) {
    return {to_location(warning[0]), std::string(warning[1].name())};
}

Term location_term(const logic::Location& location) {
    if (location.file.empty()) return Term::atom("nowhere");
    if (location.line == 0) return Term::atom(location.file);
    const auto number = [](std::size_t n) { return Term::integer(static_cast<std::int64_t>(n)); };
    Term place = number(location.line);
    if (location.column > 0) place = Term::compound(":", {place, number(location.column)});
    return Term::compound(":", {Term::atom(location.file), place});
}

}  // namespace tacit::bridge

// prolog/tacit/commands/serving.pl is the other side of these.

#include "bridge/serving.hpp"

#include "bridge/engine.hpp"
#include "bridge/items.hpp"
#include "bridge/prolog.hpp"

namespace tacit::bridge {
namespace {

constexpr const char* serving = "tacit_serving";

void put_names(term_t list, const std::array<std::string, policy::field_count>& names) {
    check(PL_put_nil(list));
    for (auto name = names.rbegin(); name != names.rend(); ++name) {
        const PlTerm text = name->empty() ? PlTerm(PlTerm_var()) : to_prolog_string(*name);
        check(PL_cons_list(list, text.C_, list));
    }
}

/// `plain(Fields, Lat, Lon, Seconds, Attributes, Types)`, with variables for what is left out.
PlTerm plain_term(const PlainRequest& request) {
    static const functor_t plain = PlFunctor("plain", 6).C_;
    static const functor_t pair = PlFunctor("-", 2).C_;
    const term_t parts = PL_new_term_refs(6);
    put_names(parts, request.fields);
    put_names(parts + 5, request.types);
    if (const auto& position = request.context.position) {
        check(PL_put_float(parts + 1, position->lat));
        check(PL_put_float(parts + 2, position->lon));
    }
    if (const auto& time = request.context.time) {
        check(PL_put_int64(parts + 3, time->time_since_epoch().count()));
    }
    check(PL_put_nil(parts + 4));
    const PlTerm_var item;
    for (const auto& [name, value] : request.attributes) {
        check(
            PL_cons_functor(item.C_, pair, to_prolog_string(name).C_, to_prolog_string(value).C_));
        check(PL_cons_list(parts + 4, item.C_, parts + 4));
    }
    check(PL_cons_functor_v(item.C_, plain, parts));
    return item;
}

std::string text_about(const Procedure& procedure, const PlainRequest& request) {
    const Scratch scratch;
    const PlTerm_var text;
    procedure({plain_term(request), text});
    return to_text(text);
}

PlTerm bytes_term(const std::string& bytes) {
    const PlTerm_var text;
    check(PL_put_string_nchars(text.C_, bytes.size(), bytes.data()));
    return text;
}

std::string bytes_of(PlTerm text) {
    std::size_t size = 0;
    char* bytes = nullptr;
    check(PL_get_nchars(text.C_, &size, &bytes, CVT_STRING | CVT_EXCEPTION));
    return {bytes, size};
}

}  // namespace

TestedParts tested_parts() {
    const Term found = call("tacit_store", Term::compound("policy_fields", {Term::variable(0)}));
    return found[0].as_integer();
}

Ruling rule_on(const PlainRequest& request) {
    static const Procedure ruling(serving, "ruling", 4);
    const Scratch scratch;
    const PlTerm_var kind;
    const PlTerm_var rule;
    const PlTerm_var fault;
    ruling({plain_term(request), kind, rule, fault});
    return {static_cast<Ruling::Kind>(kind.as_int()), to_text(rule), to_text(fault)};
}

std::string explain_plain(const PlainRequest& request) {
    static const Procedure explanation(serving, "plain_explanation", 2);
    return text_about(explanation, request);
}

std::string question_json(const PlainRequest& request) {
    static const Procedure question(serving, "question_json", 2);
    return text_about(question, request);
}

void upgrade_workspace(const std::string& folder) {
    call("tacit_upgrade", Term::compound("upgrade_workspace", {Term::atom(folder)}));
}

std::string read_sources(std::span<const std::string> files) {
    static const Procedure read(serving, "files_bytes", 2);
    const Scratch scratch;
    std::vector<Term> names;
    for (const std::string& file : files) names.push_back(Term::atom(file));
    const PlTerm_var sources;
    read({to_prolog(Term::list(names)), sources});
    return bytes_of(sources);
}

std::vector<logic::Diagnostic> load_sources(const std::string& sources, bool trust) {
    static const Procedure load(serving, "load_bytes", 3);
    const Scratch scratch;
    const PlTerm_var found;
    load({bytes_term(sources), PlTerm_atom(trust ? "true" : "false"), found});
    std::vector<logic::Diagnostic> warnings;
    for (const Term warning : to_terms(found)) warnings.push_back(to_diagnostic(warning));
    return warnings;
}

std::string knowledge_image() {
    static const Procedure save(serving, "image_bytes", 1);
    const Scratch scratch;
    const PlTerm_var image;
    save({image});
    return bytes_of(image);
}

void restore_image(const std::string& image) {
    static const Procedure restore(serving, "restore_bytes", 1);
    const Scratch scratch;
    restore({bytes_term(image)});
}

std::vector<spacetime::Box> policy_boxes() {
    std::vector<spacetime::Box> boxes;
    for (const Term box : items(call(serving, Term::compound("boxes", {Term::variable(0)}))[0])) {
        boxes.push_back({box[0].as_real(), box[1].as_real(), box[2].as_real(), box[3].as_real()});
    }
    return boxes;
}

std::string allowed_place(const PlainRequest& request) {
    static const Procedure place(serving, "allowed_place", 2);
    return text_about(place, request);
}

std::optional<std::vector<std::string>> policy_audience(const std::string& action) {
    static const Procedure audience("tacit_audience", "audience", 2);
    const Scratch scratch;
    const PlTerm_var list;
    if (!audience.holds({to_prolog(Term::atom(action)), list})) return std::nullopt;
    std::vector<std::string> names;
    for (const PlTerm_var name; PL_get_list(list.C_, name.C_, list.C_) != 0;) {
        names.push_back(to_text(name));
    }
    return names;
}

bool is_paused() {
    return prove("tacit_pause", Term::atom("is_paused")).has_value();
}

std::pair<unsigned, std::string> page_reply(const PageRequest& request) {
    static const Procedure reply(serving, "page_reply", 6);
    const Scratch scratch;
    const PlTerm_var status;
    const PlTerm_var text;
    reply({to_prolog(Term::atom(request.table)), to_prolog(Term::atom(request.method)),
           to_prolog(Term::atom(request.name)), to_prolog_string(request.body), status, text});
    return {static_cast<unsigned>(status.as_int()), to_text(text)};
}

}  // namespace tacit::bridge

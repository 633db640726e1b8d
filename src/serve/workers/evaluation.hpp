#pragma once

#include <functional>

#include "bridge/serving.hpp"
#include "readers/io/json.hpp"
#include "readers/tables/columns.hpp"
#include "serve/store/limits.hpp"
#include "serve/store/settings.hpp"

/// From JSON to a request. Whatever is wrong with it is a logic::InputError without a place.
namespace tacit::serve {

/// A request as a program wrote it.
struct Evaluation {
    /// In the order of `readers::request_parts`. What is left out is empty.
    std::array<std::string, readers::request_parts.size()> parts;
    /// Every name and number in it, by its JSON path.
    bridge::NamedTexts values;
    /// AuthZEN's `type` of the subject and of the resource, by field.
    std::array<std::string, policy::field_count> types;
    /// AuthZEN's context is free-form, so what is wrong with a part of it matters only if a rule
    /// reads that part.
    bool has_free_context = false;
    std::array<std::string, readers::request_parts.size()> faults;
};

/// Calls `use` with the one object that `text` must be, in which no member is given twice.
void read_object(std::string text, const std::function<void(readers::Json)>& use);

/// The evaluations of a message are together too large, so that the message as a whole is bad.
class TooLarge : public logic::InputError {
public:
    using InputError::InputError;
};

/// Reads the evaluations of one message.
class EvaluationReader {
public:
    explicit EvaluationReader(const Defaults& defaults) : defaults_(defaults) {}

    /// AuthZEN's subject, action, resource and context, each from `item` or else from `shared`.
    [[nodiscard]] Evaluation entities(readers::Json item, readers::Json shared = {});
    /// An object whose members are named as a table's columns are.
    [[nodiscard]] Evaluation row(readers::Json object);

private:
    void add_values(readers::Json value, const std::string& path, Evaluation& evaluation);

    const Defaults& defaults_;
    std::size_t room_ = limits::expanded_bytes;
};

/// What the policy that is loaded needs of an evaluation.
class RequestMaker {
public:
    RequestMaker();

    [[nodiscard]] bridge::PlainRequest operator()(const Evaluation& evaluation) const;

private:
    readers::TableOptions options_;
    bridge::TestedParts tested_;
};

}  // namespace tacit::serve

// The OpenID AuthZEN Authorization API 1.0, but for its searches.

#include "readers/io/cells.hpp"
#include "serve/http/routes.hpp"
#include "serve/store/json.hpp"

namespace tacit::serve {
namespace {

constexpr const char* evaluation_path = "/access/v1/evaluation";
constexpr const char* evaluations_path = "/access/v1/evaluations";
constexpr const char* metadata_path = "/.well-known/authzen-configuration";

Document decision_of(const Answer& answer) {
    Document context = Document::object();
    const auto& [kind, rule, fault] = answer.ruling;
    if (answer.status != Answer::Status::done) {
        const int status = answer.status == Answer::Status::invalid   ? 400
                           : answer.status == Answer::Status::unowned ? 404
                                                                      : 500;
        context["error"] = {{"status", status}, {"message", answer.error}};
    }
    context["rule"] = rule.empty() ? Document() : Document(rule);
    if (kind == bridge::Ruling::Kind::ask) context[answer.is_granted_once ? "once" : "ask"] = true;
    if (!fault.empty()) context["fault"] = fault;
    if (answer.is_stale) context["stale"] = true;
    Document decision;
    decision["decision"] = answer.allows();
    decision["context"] = std::move(context);
    return decision;
}

/// One message, and the answers to it so far.
struct Batch {
    /// An evaluation that cannot be read is answered from the start.
    std::vector<std::variant<Evaluation, Answer>> items;
    /// The decision after which no more are made.
    std::optional<bool> last_decision;
    /// Whether the message is one evaluation, with no list.
    bool is_single = false;
    std::size_t unanswered = 0;
    Respond respond;

    void reply() const {
        if (is_single) {
            const auto& answer = std::get<Answer>(items.front());
            if (answer.status == Answer::Status::invalid) return respond({400, answer.error});
            return respond({200, json_text(decision_of(answer))});
        }
        Document message;
        for (const auto& item : items) {
            message["evaluations"].push_back(decision_of(std::get<Answer>(item)));
        }
        respond({200, json_text(message)});
    }
};

std::optional<bool> last_decision_of(readers::Json options) {
    if (options && options.kind() != readers::Json::Kind::object) {
        throw logic::InputError({}, "options must be an object");
    }
    const readers::Json semantic = options["evaluations_semantic"];
    if (!semantic || semantic.text() == "execute_all") return std::nullopt;
    if (semantic.text() == "deny_on_first_deny") return false;
    if (semantic.text() == "permit_on_first_permit") return true;
    throw logic::InputError({},
                            "options.evaluations_semantic must be execute_all, deny_on_first_deny "
                            "or permit_on_first_permit");
}

void read_batch(readers::Json message, bool may_list, const Defaults& defaults, Batch& batch) {
    EvaluationReader reader(defaults);
    const readers::Json list = may_list ? message["evaluations"] : readers::Json();
    if (list && list.kind() != readers::Json::Kind::array) {
        throw logic::InputError({}, "evaluations must be an array");
    }
    batch.is_single = list.begin() == list.end();
    if (batch.is_single) return batch.items.push_back(reader.entities(message));
    batch.last_decision = last_decision_of(message["options"]);
    for (const readers::Json item : list) {
        if (batch.items.size() == limits::evaluations) {
            throw logic::InputError({}, "there are more than 1,000 evaluations");
        }
        try {
            batch.items.emplace_back(reader.entities(item, message));
        } catch (const TooLarge&) {
            throw;
        } catch (const logic::InputError& error) {
            batch.items.emplace_back(Answer{Answer::Status::invalid, error.what()});
        }
    }
}

/// Calls `then` once the item has been replaced by its answer.
template <typename Then>
void evaluate(Policies& policies, const std::shared_ptr<Batch>& batch, std::size_t index,
              Clock::time_point deadline, Then then) {
    auto& evaluation = std::get<Evaluation>(batch->items[index]);
    const std::string owner = evaluation.parts[policy::target_field];
    policies.submit(owner, std::move(evaluation), {deadline - Clock::now(), limits::to_evaluate},
                    [batch, index, then](const Answer& answer) {
                        batch->items[index] = answer;
                        then();
                    });
}

void evaluate_all(Policies& policies, const std::shared_ptr<Batch>& batch,
                  Clock::time_point deadline) {
    for (std::size_t index = 0; index < batch->items.size(); ++index) {
        if (std::holds_alternative<Answer>(batch->items[index])) continue;
        ++batch->unanswered;
        evaluate(policies, batch, index, deadline, [batch] {
            if (--batch->unanswered == 0) batch->reply();
        });
    }
    if (batch->unanswered == 0) batch->reply();
}

/// What comes after the last decision must not be evaluated, since that may ask the owner.
void evaluate_in_turn(Policies& policies, const std::shared_ptr<Batch>& batch, std::size_t first,
                      Clock::time_point deadline) {
    for (std::size_t index = first; index < batch->items.size(); ++index) {
        const auto* const answer = std::get_if<Answer>(&batch->items[index]);
        if (answer == nullptr) {
            return evaluate(policies, batch, index, deadline, [&policies, batch, index, deadline] {
                evaluate_in_turn(policies, batch, index, deadline);
            });
        }
        if (answer->allows() == batch->last_decision) batch->items.resize(index + 1);
    }
    batch->reply();
}

Handling evaluations(const Head& head, Policies& policies, const Defaults& defaults) {
    const std::string_view type = head.header("Content-Type");
    if (readers::lower_case(readers::trimmed(type.substr(0, type.find(';')))) !=
        "application/json") {
        return Reply{400, "the Content-Type must be application/json"};
    }
    const bool may_list = head.path == evaluations_path;
    return Intake{[&policies, &defaults, may_list](std::string body, const Respond& respond) {
        const auto batch = std::make_shared<Batch>();
        batch->respond = respond;
        read_object(std::move(body), [&](readers::Json message) {
            read_batch(message, may_list, defaults, *batch);
        });
        const Clock::time_point deadline = Clock::now() + limits::to_evaluate;
        if (batch->last_decision) {
            evaluate_in_turn(policies, batch, 0, deadline);
        } else {
            evaluate_all(policies, batch, deadline);
        }
    }};
}

Reply metadata(const std::string& url) {
    return {200, json_text({{"policy_decision_point", url},
                            {"access_evaluation_endpoint", url + evaluation_path},
                            {"access_evaluations_endpoint", url + evaluations_path}})};
}

}  // namespace

Routes authzen_routes(Site& site) {
    const auto decide = [&site](const Call& call) {
        return evaluations(call.head, site.policies, site.settings.defaults);
    };
    const auto describe = [&site](const Call& call) { return metadata(site.url(call.head)); };
    Routes routes{{"POST", evaluation_path, Access::service, decide},
                  {"POST", evaluations_path, Access::service, decide},
                  {"GET", metadata_path, Access::anyone, describe}};
    // The path of the server's own address comes after the well-known one.
    const std::string url = site.settings.url.value_or("");
    if (const std::size_t start = url.find('/', url.find("//") + 2); start != url.npos) {
        routes.push_back({"GET", metadata_path + url.substr(start), Access::anyone, describe});
    }
    return routes;
}

}  // namespace tacit::serve

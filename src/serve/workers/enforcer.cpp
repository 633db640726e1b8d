#include "serve/workers/enforcer.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <set>
#include <thread>

#include "bridge/knowledge.hpp"
#include "serve/store/json.hpp"
#include "serve/workers/process.hpp"
#include "workspace/files.hpp"

namespace tacit::serve {
namespace {

using namespace std::chrono_literals;
using Kind = bridge::Ruling::Kind;
using Status = Answer::Status;
using workspace::Database;

/// Like requests make one entry of the owner's activity: those that someone makes, and those that
/// their phone makes by itself.
constexpr std::chrono::seconds asking_period = 15min;
constexpr std::chrono::seconds looking_period = 24h;
constexpr std::chrono::seconds one_look = 5min;

/// A fix that is dated further ahead waits for its time.
constexpr std::chrono::seconds clock_error = 10min;

/// No login has a slash in its name.
constexpr const char* guest = "guest/link";

/// Half a policy may lack a deny rule. So this waits until nobody is writing the files, and they
/// stay as they are for as long as it takes to read them.
void read_whole(const Origin& origin, const Settings& settings, Loaded& loaded) {
    const Clock::time_point start = Clock::now();
    for (bool has_warned = false;;) {
        loaded.stamp = stamp_of(origin.files);
        std::this_thread::sleep_for(stamp_step);
        loaded.read_at = Clock::now();
        const auto open = std::ranges::find_if(origin.files, workspace::is_being_written);
        if (open == origin.files.end()) {
            loaded.image = bridge::read_sources(origin.files);
            if (stamp_of(origin.files) == loaded.stamp) return;
        } else if (Clock::now() - start >= limits::to_reload && !std::exchange(has_warned, true)) {
            settings.report("warning", {logic::Location{*open},
                                        "waiting to load this until its writer closes it"});
        }
    }
}

std::string clock_text(spacetime::Instant time) {
    const auto zone = bridge::policy_zone();
    const std::tm local = fmt::gmtime(unix_time(time + (zone ? zone->offset_at(time) : 0s)));
    return fmt::format("{} {:%b %H:%M}{}", local.tm_mday, local, zone ? "" : " UTC");
}

class Enforcer {
public:
    explicit Enforcer(const Settings& settings) : settings_(settings) {}

    Answer answer(const Enforcement& task) {
        accesses_.clear();
        try {
            Answer answer = std::visit([&](const auto& each) { return perform(each); }, task);
            answer.accesses.swap(accesses_);
            return answer;
        } catch (const logic::InputError& error) {
            report_once({error.where(), error.what()});
            throw;
        }
    }

private:
    /// What is drawn from the policy in force when it is first needed.
    struct InForce {
        Origin origin;
        std::optional<RequestMaker> make_request;
        std::optional<std::vector<spacetime::Box>> boxes;
    };

    Answer perform(const Load& load) {
        const Origin& origin = load.origin;
        policy_.reset();
        Loaded loaded{stamp_of(origin.files), Clock::now()};
        if (origin.workspace) bridge::upgrade_workspace(*origin.workspace);
        try {
            read_whole(origin, settings_, loaded);
            for (const auto& warning : put_in_force(origin, loaded.image)) {
                settings_.report("warning", warning);
            }
            if (!settings_.trust) loaded.image = bridge::knowledge_image();
        } catch (const logic::InputError& error) {
            loaded.error = {error.where(), error.what()};
        }
        if (settings_.each) survey(origin, loaded);
        return {.status = Status::done, .loaded = std::move(loaded)};
    }

    void survey(const Origin& origin, Loaded& loaded) const {
        Database database = database_in(*origin.workspace);
        if (!loaded.error) {
            note_pause(*origin.workspace, bridge::is_paused(),
                       [&] { return stamp_of(origin.files) == loaded.stamp; });
            loaded.audience = bridge::policy_audience(whereabouts("", "").fields[1]);
        }
        if (loaded.audience) {
            std::ranges::move(passing_viewers(database), std::back_inserter(*loaded.audience));
        }
        loaded.next_chore = next_chore(database, !loaded.error);
    }

    Answer perform(const Adopt& adopt) {
        if (settings_.trust) {
            put_in_force(adopt.origin, adopt.image);
        } else {
            policy_.reset();
            bridge::restore_image(adopt.image);
            policy_ = {adopt.origin};
        }
        return {Status::done};
    }

    std::vector<logic::Diagnostic> put_in_force(const Origin& origin, const std::string& sources) {
        policy_.reset();
        auto warnings = bridge::load_sources(sources, settings_.trust);
        try {
            settings_.after_loading();
        } catch (const logic::InputError&) {
            throw;
        } catch (const std::exception& error) {
            throw logic::InputError({origin.files.back()}, error.what());
        }
        policy_ = {origin};
        return warnings;
    }

    Answer perform(const Evaluation& evaluation) {
        auto& make_request = policy().make_request;
        if (!make_request) make_request.emplace();
        bridge::PlainRequest request;
        try {
            request = (*make_request)(evaluation);
        } catch (const logic::InputError& error) {
            return {Status::invalid, error.what()};
        }
        if (settings_.clock && !request.context.time) request.context.time = wall_clock();
        Answer answer{.status = Status::done, .ruling = judge(request)};
        if (answer.ruling.kind == Kind::ask) ask(request, answer);
        note(request, answer.allows(), asking_period);
        return answer;
    }

    // A phone posts by itself, so what it is not shown was never asked for.
    Answer perform(const Look& look) {
        Database database = database_in(folder());
        bridge::PlainRequest request = whereabouts(look.viewer, "");
        const Disclosure shown = show_latest(database, request);
        const auto grant = find_grant(database, look.viewer, std::nullopt);
        if (grant && !shown.is_exact()) {
            bridge::PlainRequest asked = whereabouts(look.viewer, grant->purpose);
            const Disclosure granted = show_latest(database, asked).is_denied
                                           ? Disclosure()
                                           : show_granted(database, asked, *grant);
            if (granted.sight) return sent(database, asked, granted);
        }
        return sent(database, request, shown);
    }

    Answer perform(const Locate& locate) {
        Database database = database_in(folder());
        bridge::PlainRequest request = whereabouts(locate.viewer, locate.purpose);
        const Disclosure shown = show_latest(database, request);
        if (shown.is_exact()) return told(request, shown);
        Answer answer{Status::done};
        if (!shown.is_denied) {
            if (const auto grant = find_grant(database, locate.viewer, request.fields.back())) {
                bridge::PlainRequest asked = request;
                const Disclosure granted = show_granted(database, asked, *grant);
                if (granted.sight && use_up(database, *grant)) {
                    return told(asked, granted);
                }
            }
            if (shown.sight && shown.sight->position && !locate.wants_exact) {
                return told(request, shown);
            }
            if (const auto id = ask_whereabouts(database, request)) {
                answer.question = question_text(request, id, "");
            }
        }
        note(request, false, asking_period);
        return answer;
    }

    // The link's precision is all that a guest gets, whatever the policy lets anyone see.
    Answer perform(const GuestLook& look) {
        Database database = database_in(folder());
        const auto share = find_share(database, "", look.link);
        if (!share) return {Status::done};
        bridge::PlainRequest request = whereabouts(guest, "");
        const auto fix = last_fix(database, wall_clock() + clock_error);
        const Disclosure shown = show(request, fix, share->resource, false);
        Answer answer = sent(database, request, shown);
        answer.until = share->until;
        return answer;
    }

    static Answer perform(const Keep& order) {
        Database database = prepared_database(order.workspace);
        keep(database, order.post);
        return {Status::done};
    }

    static Answer perform(const Collect& order) {
        Database database = database_in(order.workspace);
        return {.status = Status::done, .parcel = next_parcel(database, order.delivered)};
    }

    static Answer perform(const Note& order) {
        Database database = database_in(order.workspace);
        list_accesses(database, order.accesses);
        return {Status::done};
    }

    /// The request to see where the owner is, as yet with no place or time.
    [[nodiscard]] bridge::PlainRequest whereabouts(const std::string& viewer,
                                                   const std::string& purpose) const {
        const auto& [subject, action, target, resource, usual] = settings_.defaults;
        return {{viewer, action.empty() ? "see" : action, policy_.value().origin.owner,
                 resource.empty() ? "location" : resource, purpose.empty() ? usual : purpose}};
    }

    Disclosure show_latest(Database& database, bridge::PlainRequest& request) {
        const auto share = find_share(database, request.fields.front(), "");
        return show(request, last_fix(database, wall_clock() + clock_error),
                    share ? share->resource : "");
    }

    /// The fix that the owner was asked about, wherever they have gone since.
    Disclosure show_granted(Database& database, bridge::PlainRequest& request, const Grant& grant) {
        const auto fix = last_fix(database, grant.fix_time.value_or(wall_clock() + clock_error));
        if (!fix || fix->time != grant.fix_time.value_or(fix->time)) return {};
        return show(request, fix, exact);
    }

    /// Gives the request the fix's place and time. The precision that is `granted` is allowed as if
    /// by a rule, so any deny rule still wins.
    Disclosure show(bridge::PlainRequest& request, const std::optional<readers::Fix>& fix,
                    std::string_view granted, bool heeds_allow_rules = true) {
        const std::string whole = request.fields[policy::resource_field];
        const auto rule = [&](const bridge::PlainRequest& each) {
            const bridge::Ruling ruling = judge(each);
            if (ruling.kind == Kind::deny || ruling.kind == Kind::fault) return ruling;
            const std::string& resource = each.fields[policy::resource_field];
            if (resource == (granted == exact ? whole : granted))
                return bridge::Ruling{Kind::allow};
            return heeds_allow_rules ? ruling : bridge::Ruling();
        };
        if (!fix) {
            request.context = {std::nullopt, wall_clock()};
            const Kind kind = judge(request).kind;
            return {.is_denied = kind != Kind::silence && kind != Kind::ask};
        }
        request.context = {fix->position, fix->time};
        auto& boxes = policy().boxes;
        if (!boxes) boxes = bridge::policy_boxes();
        return disclose(request, *fix, wall_clock(), *boxes, rule);
    }

    /// To someone who has asked.
    Answer told(bridge::PlainRequest request, const Disclosure& shown) {
        for (const std::string& resource : shown.resources) {
            request.fields[policy::resource_field] = resource;
            note(request, true, asking_period);
        }
        return {.status = Status::done, .sight = shown.sight};
    }

    /// To a phone or a map, which may look every few seconds.
    Answer sent(Database& database, bridge::PlainRequest request, const Disclosure& shown) {
        for (const std::string& resource : shown.resources) {
            request.fields[policy::resource_field] = resource;
            if (!was_allowed_within(database, request, one_look))
                note(request, true, looking_period);
        }
        Answer answer{.status = Status::done, .sight = shown.sight};
        if (shown.sight && !shown.sight->place.empty()) {
            answer.sight->clock = clock_text(shown.sight->time);
        }
        return answer;
    }

    /// The log does not say what the fault is, since that may quote the request.
    bridge::Ruling judge(const bridge::PlainRequest& request) {
        bridge::Ruling ruling = bridge::rule_on(request);
        if (ruling.kind == Kind::fault) {
            report_once({logic::Location{ruling.rule},
                         "this rule went wrong, and denies; `tacit decide` says why"});
        }
        return ruling;
    }

    /// Without a workspace there is nowhere to keep a question, but it is still announced.
    void ask(const bridge::PlainRequest& request, Answer& answer) {
        Asked asked;
        if (policy().origin.workspace) {
            asked = put_to_owner(folder(), request);
            answer.is_granted_once = asked.is_granted;
            if (!asked.question) return;
        } else {
            if (announced_.size() > limits::asks) announced_.clear();
            if (!announced_.insert(likeness(request)).second) return;
        }
        answer.question = question_text(request, asked.question, answer.ruling.rule);
    }

    std::string question_text(const bridge::PlainRequest& request, std::optional<std::int64_t> id,
                              const std::string& rule) {
        if (!settings_.on_ask && !settings_.notify) return "";
        Document question;
        if (id) question = {{"id", *id}, {"workspace", folder()}};
        question.update(Document::parse(bridge::question_json(request)));
        question["rule"] = rule.empty() ? Document() : Document(rule);
        return json_text(question);
    }

    void note(const bridge::PlainRequest& request, bool is_allowed, std::chrono::seconds period) {
        if (policy().origin.workspace)
            accesses_.push_back({request, is_allowed, wall_clock(), period});
    }

    void report_once(const logic::Diagnostic& fault) {
        if (reported_.insert(to_string(fault.where)).second) settings_.report("error", fault);
    }

    InForce& policy() {
        if (!policy_) throw std::runtime_error("the policy does not load");
        return *policy_;
    }
    const std::string& folder() { return policy().origin.workspace.value(); }

    const Settings& settings_;
    std::optional<InForce> policy_;
    /// Those of the order in hand.
    std::vector<Decided> accesses_;
    std::set<std::string> announced_;
    std::set<std::string> reported_;
};

}  // namespace

void enforce(Channel& channel, const Settings& settings) {
    Enforcer enforcer(settings);
    answer_orders(channel, [&](const Order& order) {
        return enforcer.answer(std::get<Enforcement>(order.task));
    });
}

}  // namespace tacit::serve

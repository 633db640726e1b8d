#include "serve/workers/served_policy.hpp"

namespace tacit::serve {
namespace {

constexpr std::chrono::seconds between_loads{1};
constexpr std::chrono::seconds between_chores{2};

}  // namespace

ServedPolicy::ServedPolicy(Origin origin, const Settings& settings, Workforce& workforce,
                           const Alarms& alarms)
    : origin_(std::move(origin)), settings_(settings), workforce_(workforce), alarms_(alarms) {}

ServedPolicy::~ServedPolicy() {
    if (origin_.workspace) workforce_.close_workspace(*origin_.workspace);
    for (auto& [job, needs_policy] : waiting_) {
        workforce_.mailbox().post(job.listener,
                                  {Answer::Status::failed, "the policy is no longer served"});
    }
}

bool ServedPolicy::is_stale() const {
    return error_ || is_overdue(Clock::now());
}

bool ServedPolicy::may_show_to(const std::string& viewer) const {
    return changed_at_ || (version_ && (!audience_ || audience_->contains(viewer)));
}

void ServedPolicy::submit(Enforcement task, Patience patience, Listener listener) {
    const bool is_post = std::holds_alternative<Keep>(task);
    const bool needs_policy = !is_post && !std::holds_alternative<Collect>(task);
    if (const auto* const asked = std::get_if<Locate>(&task); asked != nullptr && audience_) {
        audience_->insert(asked->viewer);  // The owner may say "once".
    }
    Job job(
        std::move(task), patience,
        [weak = weak_from_this(), is_post, told = std::move(listener),
         &activity = workforce_.activity(), workspace = origin_.workspace](const Answer& answer) {
            for (const Decided& access : answer.accesses) activity.note(*workspace, access);
            const auto self = weak.lock();
            if (!self) return told(answer);
            if (is_post) self->is_losing_posts_ = !answer.is_done();
            if (!answer.question.empty()) {
                self->alarms_.on_question(self->origin_.owner, answer.question);
            }
            if (!answer.is_done() || !self->is_stale()) return told(answer);
            Answer stale = answer;
            stale.is_stale = true;
            told(stale);
        });
    if (waiting_bytes_ > limits::backlog_bytes) {
        return workforce_.mailbox().post(
            job.listener,
            {Answer::Status::unserved, "too many requests are waiting for the policy"});
    }
    waiting_bytes_ += job.order.size();
    waiting_.emplace_back(std::move(job), needs_policy);
}

void ServedPolicy::run_errand(Errand errand, Listener listener) {
    const auto* const request = std::get_if<bridge::PageRequest>(&errand);
    if (request == nullptr || request->method == "GET") {
        return workforce_.run_errand(origin_, std::move(errand), std::move(listener));
    }
    const bool amends = request->table != "page";
    workforce_.run_errand(
        origin_, std::move(errand),
        [weak = weak_from_this(), amends, told = std::move(listener)](const Answer& answer) {
            if (const auto self = weak.lock()) {
                if (amends) {
                    self->amended_at_ = Clock::now();
                    self->stamp_.reset();
                }
                self->watch(Clock::now());
            }
            told(answer);
        });
}

void ServedPolicy::watch(Clock::time_point now) {
    if (is_loading_ || stamp_of(origin_.files) == stamp_) return;
    if (!changed_at_) changed_at_ = now;
    if (now < next_load_) return;
    is_loading_ = true;
    const auto version = std::make_shared<std::string>();
    Job job(Load{origin_}, {limits::to_load},
            [weak = weak_from_this(), version](const Answer& answer) {
                if (const auto self = weak.lock()) self->adopt(answer, version);
            });
    job.briefing = version;
    workforce_.enforcers().submit(std::move(job));
}

void ServedPolicy::advance(Clock::time_point now) {
    if (!waiting_.empty()) {
        watch(now);
        if (!changed_at_ || is_overdue(now)) hand_out(Clock::time_point::max());
    }
    if (next_chore_ && wall_clock() >= std::max(*next_chore_, last_chore_ + between_chores)) {
        next_chore_.reset();
        last_chore_ = wall_clock();
        run_errand(bridge::PageRequest{"household", "POST", "chores", "{}"}, [](const Answer&) {});
    }
}

void ServedPolicy::adopt(const Answer& answer, const std::shared_ptr<std::string>& version) {
    is_loading_ = false;
    if (!answer.loaded) {
        next_load_ = Clock::now() + between_loads;
        return fail_to_load({logic::Location{origin_.files.back()}, answer.error});
    }
    const Loaded& loaded = *answer.loaded;
    stamp_ = loaded.stamp;
    changed_at_.reset();
    next_chore_ = loaded.next_chore;
    if (loaded.error) {
        fail_to_load(*loaded.error);
    } else {
        *version = encoded(Order{Adopt{origin_, loaded.image}});
        version_ = version;
        audience_.reset();
        if (loaded.audience) audience_.emplace(loaded.audience->begin(), loaded.audience->end());
        if (std::exchange(error_, std::nullopt)) {
            settings_.report("note",
                             {logic::Location{origin_.files.back()}, "the policy loads again"});
        }
    }
    has_started_ = true;
    hand_out(loaded.read_at);
    if (amended_at_ > loaded.read_at) stamp_.reset();
    watch(Clock::now());
}

// If the only policy does not load at the start, the server itself says so, and ends. An owner may
// have been taking something back, so their old policy is no longer theirs.
void ServedPolicy::fail_to_load(logic::Diagnostic error) {
    if (settings_.each) version_.reset();
    const bool is_news =
        !error_ || error_->where != error.where || error_->message != error.message;
    if (is_news && (has_started_ || settings_.each)) {
        settings_.report("error", error);
        settings_.report("warning", {logic::Location{error.where.file},
                                     version_ ? "the last policy that loaded stays in force"
                                              : "every request is denied until the policy loads"});
    }
    if (!std::exchange(error_, std::move(error)) && settings_.each)
        alarms_.on_broken(origin_.owner);
    has_started_ = true;
}

void ServedPolicy::hand_out(Clock::time_point arrived_by) {
    const bool is_in_force = version_ && !(settings_.each && changed_at_);
    for (; !waiting_.empty() && waiting_.front().first.arrived <= arrived_by;
         waiting_.pop_front()) {
        auto& [job, needs_policy] = waiting_.front();
        waiting_bytes_ -= job.order.size();
        if (needs_policy && !is_in_force) {
            workforce_.mailbox().post(job.listener,
                                      {Answer::Status::failed, "the policy does not load"});
        } else {
            job.briefing = needs_policy ? version_ : nullptr;
            workforce_.enforcers().submit(std::move(job));
        }
    }
}

bool ServedPolicy::is_overdue(Clock::time_point now) const {
    return changed_at_ &&
           now - *changed_at_ >= (has_started_ ? limits::to_reload : limits::to_keep);
}

}  // namespace tacit::serve

#include "serve/workers/policies.hpp"

#include <fcntl.h>
#include <sys/statvfs.h>

#include <algorithm>

#include "readers/io/text.hpp"
#include "serve/store/household.hpp"
#include "serve/store/uploads.hpp"
#include "workspace/folder.hpp"

namespace tacit::serve {
namespace {

/// For each post, and five times a second. A policy's own files are looked at whenever it is asked.
constexpr std::size_t watched_at_once = 50;

bool has_room(const std::string& folder) {
    constexpr std::size_t least_bytes = std::size_t{1} << 20U;
    const Handle handle(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    struct statvfs disk {};
    return fstatvfs(handle.get(), &disk) == 0 && (disk.f_flag & ST_RDONLY) == 0 &&
           disk.f_bavail * disk.f_frsize >= least_bytes && (disk.f_files == 0 || disk.f_favail > 0);
}

}  // namespace

Policies::Policies(const Settings& settings, Workforce& workforce, ServedPolicy::Alarms alarms)
    : settings_(settings), workforce_(workforce), alarms_(std::move(alarms)) {
    if (settings.each) {
        list_workspaces();
        find_workspaces();
    } else if (!settings.token) {
        policies_[""] =
            std::make_shared<ServedPolicy>(settings.origin, settings, workforce, alarms_);
        policies_[""]->watch(Clock::now());
    }
}

ServedPolicy* Policies::find(const std::string& owner) {
    const std::string name = settings_.each ? readers::composed(owner) : "";
    if (!policies_.contains(name)) find_workspaces();
    const auto found = policies_.find(name);
    return found != policies_.end() ? found->second.get() : nullptr;
}

std::vector<std::string> Policies::owners_for(const std::string& viewer) {
    watch_some();
    std::vector<std::string> owners;
    for (const auto& [name, policy] : policies_) {
        if (name != viewer && policy->may_show_to(viewer)) owners.push_back(name);
    }
    return owners;
}

void Policies::submit(const std::string& owner, Enforcement task, Patience patience,
                      Listener listener) {
    if (ServedPolicy* const policy = find(owner)) {
        busy_.insert(policy->shared_from_this());
        return policy->submit(std::move(task), patience, std::move(listener));
    }
    workforce_.mailbox().post(
        listener,
        is_cleared_ || !is_listed_
            ? Answer{Answer::Status::unserved, "the policies cannot be read just now"}
            : Answer{Answer::Status::unowned,
                     owner.empty() ? "context.target must name the owner"
                                   : "context.target names nobody who has a policy here"});
}

bool Policies::have_started() const {
    return std::ranges::all_of(policies_, [&](const auto& each) {
        if (const auto& error = each.second->error(); error && !settings_.each) {
            throw logic::InputError(error->where, error->message);
        }
        return each.second->has_started();
    });
}

Policies::Health Policies::health() {
    find_workspaces();
    Health health{.keeps_posts = !settings_.each || (is_listed_ && has_room(*settings_.each))};
    for (const auto& [name, policy] : policies_) {
        if (policy->is_stale()) ++health.stale;
        if (policy->is_losing_posts()) health.keeps_posts = false;
    }
    return health;
}

void Policies::advance(Clock::time_point now, bool is_thorough) {
    for (const auto& policy : busy_) policy->advance(now);
    std::erase_if(busy_, [](const auto& policy) { return !policy->has_waiting(); });
    if (!is_thorough) return;
    watch_some();
    for (const auto& [name, policy] : policies_) policy->advance(now);
}

void Policies::clear() {
    is_cleared_ = true;
    busy_.clear();
    policies_.clear();
}

// While the folder cannot be listed, those who were in it are taken to be there still.
void Policies::find_workspaces() {
    if (!settings_.each || is_cleared_) return;
    try {
        if (listing_.may_have_changed(*settings_.each) || !is_listed_) list_workspaces();
        is_listed_ = true;
    } catch (const logic::InputError& error) {
        if (std::exchange(is_listed_, false))
            settings_.report("error", {error.where(), error.what()});
    }
    std::erase_if(unfinished_, [&](const auto& each) {
        const auto& [name, folder] = each;
        if (std::error_code error; !exists(folder / workspace::database_name, error)) return false;
        std::vector<std::string> files = settings_.origin.files;
        files.insert(files.begin(),
                     {folder / workspace::knowledge_name, folder / workspace::policy_name});
        discard_uploads(folder);
        policies_[name] = std::make_shared<ServedPolicy>(Origin{name, folder, files}, settings_,
                                                         workforce_, alarms_);
        policies_[name]->watch(Clock::now());
        return true;
    });
}

void Policies::list_workspaces() {
    unfinished_ = owners_folders(*settings_.each);
    std::erase_if(policies_, [&](const auto& each) {
        const bool is_gone = unfinished_.erase(each.first) == 0;
        if (is_gone) lost_.insert(each.first);
        return is_gone;
    });
}

void Policies::watch_some() {
    find_workspaces();
    auto next = policies_.upper_bound(last_watched_);
    for (std::size_t left = std::min(policies_.size(), watched_at_once); left > 0; --left, ++next) {
        if (next == policies_.end()) next = policies_.begin();
        next->second->watch(Clock::now());
        last_watched_ = next->first;
    }
}

}  // namespace tacit::serve

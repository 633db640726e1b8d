#include "serve/workers/clerk.hpp"

#include "bridge/workspace.hpp"
#include "serve/store/household.hpp"
#include "serve/workers/process.hpp"

namespace tacit::serve {
namespace {

class Clerk {
public:
    explicit Clerk(const Settings& settings) : settings_(settings) {}

    std::pair<unsigned, std::string> operator()(const Open& open) {
        opened_ = open;
        return {};
    }

    // No enforcer may be watching, and a phone may yet send what it took during a pause.
    std::pair<unsigned, std::string> operator()(const bridge::PageRequest& request) {
        if (!is_open_) {
            bridge::use_workspace(opened_.workspace, settings_.origin.files, settings_.trust);
            is_open_ = true;
        }
        const Stamp before = policy_stamp();
        auto reply = bridge::page_reply(request);
        if (const Stamp after = policy_stamp(); after != before) {
            try {
                std::ignore = bridge::load_workspace();
                note_pause(opened_.workspace, bridge::is_paused(),
                           [&] { return policy_stamp() == after; });
            } catch (const logic::InputError&) {  // The change stands, and a server will note it.
            }
        }
        return reply;
    }

    std::pair<unsigned, std::string> operator()(Download) const {
        std::string zip;
        write_download(opened_.workspace, [&](std::string_view bytes) { zip += bytes; });
        return {200, std::move(zip)};
    }

    // This opens the others' workspaces, so the clerk does nothing after it.
    std::pair<unsigned, std::string> operator()(Leave) {
        has_left_ = true;
        for (const auto& warning :
             remove_person({*settings_.each, settings_.logins}, opened_.owner)) {
            settings_.report("warning", warning);
        }
        return {200, "{}"};
    }

    [[nodiscard]] bool has_left() const { return has_left_; }

private:
    [[nodiscard]] Stamp policy_stamp() const {
        const std::string file = std::filesystem::path(opened_.workspace) / workspace::policy_name;
        return stamp_of({&file, 1});
    }

    const Settings& settings_;
    Open opened_;
    bool is_open_ = false;
    bool has_left_ = false;
};

}  // namespace

void run_errands(Channel& channel, const Settings& settings) {
    Clerk clerk(settings);
    answer_orders(channel, [&](const Order& order) {
        if (clerk.has_left()) return Answer{Answer::Status::failed, "this account has gone"};
        return Answer{.status = Answer::Status::done,
                      .page = std::visit(clerk, std::get<Errand>(order.task))};
    });
}

}  // namespace tacit::serve

// The OwnTracks app in HTTP mode. A phone posts a message, and the reply is all that it will hear
// of the others. It keeps a message and sends it again until the reply is a success.

#include <fmt/format.h>

#include <cmath>

#include "readers/histories/formats.hpp"
#include "readers/io/cells.hpp"
#include "readers/io/text.hpp"
#include "serve/http/routes.hpp"

namespace tacit::serve {
namespace {

/// A reply may be lost, so a card is withdrawn in so many.
constexpr int withdrawals = 2;
constexpr std::size_t longest_device_name = 40;
constexpr std::size_t longest_forwarded_message = 32'000;

/// What one phone is told.
class News {
public:
    /// A place's name comes with no position, so it goes on the card, which the app lists.
    void add_card(const std::string& owner, const std::string& tracker, const std::string& remark) {
        messages_.push_back(
            {{"_type", "card"},
             {"tid", tracker},
             {"name", remark.empty() ? owner : fmt::format("{} ({})", owner, remark)},
             {"topic", topic(owner)}});
    }

    void add_location(const std::string& owner, const std::string& tracker, const Sight& sight) {
        Document& message = messages_.emplace_back(Document{{"_type", "location"},
                                                            {"tid", tracker},
                                                            {"lat", sight.position->lat},
                                                            {"lon", sight.position->lon},
                                                            {"tst", unix_time(sight.time)}});
        if (sight.accuracy > 0) message["acc"] = std::max(1L, std::lround(sight.accuracy));
        message["topic"] = topic(owner);
    }

    [[nodiscard]] Reply reply() const { return {200, json_text(messages_)}; }

private:
    static std::string topic(const std::string& owner) {
        return fmt::format("owntracks/{}/phone", owner);
    }

    Document messages_ = Document::array();
};

class OwnTracks {
public:
    explicit OwnTracks(Site& site) : site_(site) {}

    /// Keeps the message, and replies with what the caller may see. Who it says it is from is
    /// ignored.
    void post(const std::string& caller, Post post, const Respond& respond) {
        const bool is_empty = post.message.find_first_not_of(" \t\r\n") == std::string::npos;
        if (!is_empty) read(caller, post);
        if (post.device.empty()) post.device = "phone";
        const ServedPolicy* const policy = site_.policies.find(caller);
        if (policy == nullptr) {
            if (!post.fix) return show_others(caller, respond);
            if (!site_.policies.are_listed() ||
                (site_.policies.has_lost(caller) && site_.registry().is_enrolled(caller))) {
                return respond(unkept());
            }
            site_.warn_once(caller + " has no workspace, so their positions are not kept");
            return show_others(caller, respond);
        }
        const bool is_forwarded = !is_empty && post.message.size() <= longest_forwarded_message &&
                                  !site_.registry().owner(caller).forward.empty();
        if (!is_forwarded) post.message.clear();
        if (!is_forwarded && !post.fix) return show_others(caller, respond);
        site_.policies.submit(caller, Keep{*policy->origin().workspace, std::move(post)},
                              {limits::to_keep},
                              [this, caller, is_forwarded, respond](const Answer& answer) {
                                  if (!answer.is_done()) return respond(unkept());
                                  if (is_forwarded) site_.courier.forward(caller);
                                  show_others(caller, respond);
                              });
    }

private:
    static Reply unkept() { return {503, "the position could not be kept; send it again"}; }

    // To refuse a message that will never be usable would hold up all those behind it.
    void read(const std::string& caller, Post& post) {
        read_object(post.message, [&](readers::Json message) {
            const std::string_view topic = message["topic"].text();
            const std::string own = readers::lower_case(fmt::format("owntracks/{}/", caller));
            if (post.device.empty() && readers::lower_case(topic).starts_with(own)) {
                post.device = topic.substr(own.size(), topic.find('/', own.size()) - own.size());
            }
            const std::string_view type = message["_type"].text();
            if (type == "encrypted") {
                site_.warn_once(caller + "'s phone encrypts its messages, so they are not kept");
            }
            if (type != "location") return;
            const readers::HistoryOptions options;
            readers::Collector collector(options);
            readers::read_owntracks(message, collector);
            const readers::History history = std::move(collector).finish();
            if (!history.fixes.empty()) post.fix = history.fixes.front();
            if (!post.fix) site_.warn_once(caller + "'s phone sent an unusable time or position");
        });
        post.device = readers::printable(post.device.substr(0, longest_device_name));
    }

    void show_others(const std::string& caller, const Respond& respond) {
        site_.gather_sights(caller, [this, caller, respond](const auto* sights) {
            try {
                respond(sights != nullptr ? news_for(caller, *sights)
                                          : Reply{503, "the server is too busy; send it again"});
            } catch (const std::exception& error) {
                respond(site_.failure(error));
            }
        });
    }

    // An app keeps the last card that it was sent, so one that has said more than a name is sent
    // again once that no longer holds.
    Reply news_for(const std::string& caller, const std::map<std::string, Sight>& sights) {
        Registry registry = site_.registry();
        auto marked = registry.marked_cards(caller);
        News news;
        const auto add_card = [&](const std::string& owner, const std::string& tracker,
                                  const std::string& remark) {
            news.add_card(owner, tracker, remark);
            const bool was_marked = marked.erase(tracker) > 0;
            const std::pair card(caller, tracker);
            if (!remark.empty()) {
                if (!was_marked) registry.mark_card(caller, tracker, true);
                withdrawn_.erase(card);
            } else if (was_marked && ++withdrawn_[card] >= withdrawals) {
                registry.mark_card(caller, tracker, false);
                withdrawn_.erase(card);
            }
        };
        for (const auto& [owner, sight] : sights) {
            const std::string tracker = registry.owner(owner).tracker_id;
            add_card(owner, tracker, sight.place.empty() ? "" : sight.place + ", " + sight.clock);
            if (sight.position) news.add_location(owner, tracker, sight);
        }
        if (const ServedPolicy* const own = site_.policies.find(caller); own && own->error()) {
            add_card(caller, registry.owner(caller).tracker_id,
                     "not sharing: your policy does not load");
        }
        for (const auto& [tracker, owner] : std::map(marked)) {
            add_card(owner.empty() ? "someone who has left" : owner, tracker, "");
        }
        return news.reply();
    }

    Site& site_;
    /// How often each viewer has been sent each plain card.
    std::map<std::pair<std::string, std::string>, int> withdrawn_;
};

}  // namespace

Routes owntracks_routes(Site& site) {
    const auto phones = std::make_shared<OwnTracks>(site);
    const auto post = [&site, phones](const Call& call) -> Handling {
        if (!site.settings.each) return Reply{404, "phones need a server that is run with --each"};
        std::string device(call.head.header("X-Limit-D"));
        if (device.empty()) device = call.head.parameter("d");
        return Intake{[phones, caller = call.caller.login.name, device](std::string body,
                                                                        const Respond& respond) {
            phones->post(caller, {.device = device, .message = std::move(body)}, respond);
        }};
    };
    return {{"POST", std::string(owntracks_path), Access::person, post}};
}

}  // namespace tacit::serve

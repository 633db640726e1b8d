#include "serve/http/courier.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "readers/io/cells.hpp"
#include "readers/io/text.hpp"
#include "serve/store/json.hpp"
#include "serve/store/registry.hpp"

namespace tacit::serve {
namespace {

using namespace std::chrono_literals;
using CurlOptions = std::vector<std::pair<const char*, std::string>>;

/// Its output is the HTTP status. Other users can read a command line, so curl is given its options
/// on its input. It follows no redirection.
Commands::Command curl(CurlOptions options) {
    options.insert(
        options.end(),
        {{"proto", "=http,https"}, {"output", "/dev/null"}, {"write-out", "%{http_code}"}});
    std::string input;
    for (const auto& [name, value] : options) {
        input += fmt::format("{} = \"", name);
        for (const char byte : value) {
            if (byte == '"' || byte == '\\') input += '\\';
            input += byte == '\n' || byte == '\r' ? ' ' : byte;
        }
        input += "\"\n";
    }
    return {.words = {"curl", "--disable", "--silent", "--globoff", "--config", "-"},
            .input = std::move(input),
            .is_heard = true};
}

/// Empty if the request succeeded.
std::string curl_failure(const std::string& failure, const std::string& status) {
    if (!failure.empty()) return "curl " + failure;
    return status.starts_with('2') ? "" : "the reply was " + status;
}

}  // namespace

void Courier::announce(const std::string& owner, const std::string& question) {
    if (settings_.on_ask) {
        on_ask_.run({{"/bin/sh", "-c", *settings_.on_ask},
                     question + '\n',
                     [this](const std::string& failure, const std::string&) {
                         if (!failure.empty()) settings_.warn("--on-ask " + failure);
                     }});
    }
    if (!settings_.notify) return;
    const Document parts = Document::parse(question);
    const std::string resource = parts.value("resource", "data");
    notify(owner,
           fmt::format("{} asks {}{}.", parts.value("subject", "Someone"),
                       resource == "location" ? "where you are" : "about your " + resource,
                       parts.contains("purpose") ? ", for " + parts.value("purpose", "") : ""));
}

void Courier::notify(const std::string& person, const std::string& text) {
    if (!settings_.notify) return;
    const auto complain = [this](const std::string& why) {
        if (!why.empty()) settings_.warn("a notice was not sent: " + why);
    };
    try {
        Registry registry(*settings_.each);
        Commands::Command command =
            curl({{"url", *settings_.notify + '/' + registry.owner(person).topic},
                  {"header", "Title: tacit"},
                  {"header", "Click: " + registry.url().value_or("")},
                  {"data-raw", readers::printable(text)},
                  {"retry", "3"}});
        command.done = [complain](const std::string& failure, const std::string& status) {
            complain(curl_failure(failure, status));
        };
        notices_.run(std::move(command));
    } catch (const logic::InputError& error) {
        complain(error.what());
    }
}

void Courier::forward(const std::string& owner) {
    Delivery& delivery = deliveries_[owner];
    delivery.has_news = true;
    delivery.next_try = {};
}

void Courier::advance(Clock::time_point now) {
    for (Commands* const commands : {&on_ask_, &notices_, &forwards_}) commands->advance();
    for (auto& [owner, delivery] : deliveries_) {
        if (!delivery.is_under_way && delivery.has_news && delivery.next_try <= now) collect(owner);
    }
}

bool Courier::is_busy() const {
    return on_ask_.is_busy() || notices_.is_busy() || forwards_.is_busy();
}

void Courier::collect(const std::string& owner) {
    Delivery& delivery = deliveries_[owner];
    delivery.has_news = false;
    const ServedPolicy* const policy = policies_.find(owner);
    if (policy == nullptr) return;
    delivery.is_under_way = true;
    policies_.submit(owner, Collect{*policy->origin().workspace, delivery.delivered},
                     {limits::to_keep}, [this, owner, &delivery](const Answer& answer) {
                         if (!answer.is_done()) return fail(owner, answer.error);
                         delivery.delivered = 0;
                         delivery.is_under_way = answer.parcel.has_value();
                         if (answer.parcel) deliver(owner, *answer.parcel);
                     });
}

// A message that is itself refused would hold up all those behind it. If there is no longer an
// address, the queue is just emptied.
void Courier::deliver(const std::string& owner, const Parcel& parcel) {
    const auto go_on = [this, owner](std::int64_t delivered) {
        deliveries_[owner] = {.has_news = true, .delivered = delivered};
    };
    std::string address;
    try {
        address = Registry(*settings_.each).owner(owner).forward;
    } catch (const logic::InputError& error) {
        return fail(owner, error.what());
    }
    if (address.empty()) return go_on(parcel.id);
    Commands::Command command = curl({{"url", address},
                                      {"header", "Content-Type: application/json"},
                                      {"header", "X-Limit-U: " + owner},
                                      {"header", "X-Limit-D: " + parcel.device},
                                      {"data-raw", parcel.message}});
    command.done = [this, owner, go_on, id = parcel.id](const std::string& failure,
                                                        const std::string& status) {
        const std::string why = curl_failure(failure, status);
        if (!why.empty() && !readers::is_among(status, "400 413 422")) return fail(owner, why);
        if (!why.empty()) settings_.warn(fmt::format("a post of {}'s was refused: {}", owner, why));
        go_on(id);
    };
    forwards_.run(std::move(command));
}

void Courier::fail(const std::string& owner, const std::string& why) {
    Delivery& delivery = deliveries_[owner];
    if (delivery.rest == Clock::duration::zero()) {
        settings_.warn(fmt::format("{}'s posts are waiting to be passed on: {}", owner, why));
    }
    delivery.rest = std::clamp<Clock::duration>(2 * delivery.rest, 1s, 5min);
    delivery.next_try = Clock::now() + delivery.rest;
    delivery.is_under_way = false;
    delivery.has_news = true;
}

}  // namespace tacit::serve

#include "cli/decide_lines.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "bridge/knowledge.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/output.hpp"
#include "readers/io/cells.hpp"
#include "serve/store/system.hpp"
#include "serve/workers/evaluation.hpp"

namespace tacit::cli {
namespace {

/// Adds whatever has arrived to `bytes`. False at the end.
bool read_more(int descriptor, std::string& bytes) {
    std::array<char, 1U << 16U> block;
    const ssize_t size = serve::checked(
        TEMP_FAILURE_RETRY(read(descriptor, block.data(), block.size())), "cannot read the input");
    bytes.append(block.data(), size);
    return size > 0;
}

/// The standard input by lines. It never waits for more than the line that is asked for.
class InputLines {
public:
    /// Without its end. One that is over the limit is cut short just past it.
    std::optional<std::string_view> peek() {
        while (rest().find('\n') == std::string_view::npos && !is_over_limit() && more()) continue;
        if (rest().empty()) return std::nullopt;
        return rest().substr(0, rest().find('\n'));
    }

    /// The first that is not blank, without passing any.
    std::string_view peek_first() {
        const auto line = [&] {
            const std::string_view text = rest();
            return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
        };
        while (line().find('\n') == std::string_view::npos && !is_over_limit() && more()) continue;
        return line().substr(0, line().find('\n'));
    }

    void pass() {
        while (rest().find('\n') == std::string_view::npos) {
            start_ = bytes_.size();
            if (!more()) return;
        }
        start_ += rest().find('\n') + 1;
    }

    /// Lets the standard input be read again from the start. No line may have been passed.
    void put_back() {
        if (lseek(STDIN_FILENO, -std::ssize(bytes_), SEEK_CUR) >= 0) return;
        std::array<int, 2> ends{};
        serve::checked(pipe2(ends.data(), O_CLOEXEC), "cannot read the input");
        const int input = serve::checked(dup(STDIN_FILENO), "cannot read the input");
        dup2(ends[0], STDIN_FILENO);
        close(ends[0]);
        std::thread(copy_on, std::move(bytes_), has_ended_ ? -1 : input, ends[1]).detach();
    }

private:
    static void copy_on(std::string bytes, int from, int to) {
        const serve::Handle output(to);
        while (write(to, bytes.data(), bytes.size()) == std::ssize(bytes) && from >= 0) {
            bytes.clear();
            try {
                if (!read_more(from, bytes)) return;
            } catch (const std::system_error& error) {  // Half a table must not pass for all of it.
                report("error", {logic::Location(), error.what()});
                _exit(static_cast<int>(Exit::bad_input));
            }
        }
    }

    [[nodiscard]] std::string_view rest() const { return std::string_view(bytes_).substr(start_); }
    [[nodiscard]] bool is_over_limit() const { return rest().size() > serve::limits::body_bytes; }

    bool more() {
        bytes_.erase(0, std::exchange(start_, 0));
        has_ended_ = has_ended_ || !read_more(STDIN_FILENO, bytes_);
        return !has_ended_;
    }

    std::string bytes_;
    std::size_t start_ = 0;
    bool has_ended_ = false;
};

void read_line(std::string_view line, const std::function<void(readers::Json)>& use) {
    if (line.size() > serve::limits::body_bytes) {
        throw logic::InputError({}, "this line is longer than 1 MB");
    }
    if (line.starts_with("\uFEFF")) line.remove_prefix(3);
    serve::read_object(std::string(line), use);
}

/// Unlike a record of some log, it calls its subject so, or has nothing but a request's parts.
bool is_request(std::string_view line) {
    bool has_subject = false;
    bool has_others = false;
    try {
        read_line(line, [&](readers::Json object) {
            for (const readers::Json member : object) {
                has_subject = has_subject || member.key() == "subject";
                has_others =
                    has_others || (member.key() != "attributes" &&
                                   !std::ranges::count(readers::request_parts, member.key()));
            }
        });
    } catch (const logic::InputError&) {
        return false;
    }
    return has_subject || !has_others;
}

class LineDecider {
public:
    explicit LineDecider(const Arguments& arguments) : explains_(arguments.has("explain")) {
        const readers::TableOptions options = table_options(arguments);
        std::copy_n(options.defaults.begin(), defaults_.size(), defaults_.begin());
    }

    /// As a row of a table is written in JSON: its own values, and then the answer.
    [[nodiscard]] std::string answer(readers::Json object) const {
        using Kind = bridge::Ruling::Kind;
        serve::EvaluationReader reader(defaults_);
        const bool has_entities = object["subject"].kind() == readers::Json::Kind::object;
        const auto request =
            make_request_(has_entities ? reader.entities(object) : reader.row(object));
        const auto [kind, rule, fault] = bridge::rule_on(request);
        Document answer;
        for (const readers::Json member : object) {
            if (member.text().empty()) continue;
            if (readers::is_among(member.key(), "decision rule ask fault explanation error"))
                continue;
            answer[member.key()] = member.text();
        }
        answer["decision"] = kind == Kind::allow ? "allow" : "deny";
        answer["rule"] = text_or_null(rule);
        if (asks_) answer["ask"] = kind == Kind::ask;
        if (!fault.empty()) answer["fault"] = fault;
        if (explains_) answer["explanation"] = bridge::explain_plain(request);
        return printed(answer);
    }

private:
    serve::Defaults defaults_;
    serve::RequestMaker make_request_;
    bool asks_ = bridge::has_ask_rules();
    bool explains_;
};

}  // namespace

std::optional<Exit> decide_lines(const Arguments& arguments) {
    if (arguments.has("column") || arguments.has("dates") || arguments.has("output")) {
        return std::nullopt;
    }
    InputLines lines;
    if (!is_request(lines.peek_first())) {
        lines.put_back();
        return std::nullopt;
    }
    const LineDecider decider(arguments);
    Exit exit = Exit::done;
    for (logic::Location where{"-", 1}; const auto line = lines.peek();
         lines.pass(), ++where.line) {
        if (line->find_first_not_of(" \t\r") == std::string_view::npos) continue;
        std::string answer;
        try {
            read_line(*line, [&](readers::Json object) { answer = decider.answer(object); });
        } catch (const logic::InputError& error) {
            report("error", {where, error.what()});
            answer = printed({{"decision", "deny"}, {"rule", nullptr}, {"error", error.what()}});
            exit = Exit::bad_input;
        }
        print(answer);
    }
    return exit;
}

}  // namespace tacit::cli

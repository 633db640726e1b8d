#include "readers/io/json.hpp"

#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "logic/diagnostic.hpp"
#include "readers/io/cells.hpp"
#include "readers/io/limits.hpp"

namespace tacit::readers {
namespace {

using Kind = Json::Kind;

/// A Source as RapidJSON reads it, with its line numbers.
class JsonStream {
public:
    using Ch = char;

    explicit JsonStream(Source& source) : source_(source) { refill(); }

    [[nodiscard]] char Peek() const { return *next_; }
    [[gnu::always_inline]] char Take() {
        const char taken = *next_;
        if (++next_ == end_) refill();
        return taken;
    }
    [[nodiscard]] static std::size_t Tell() { return 0; }
    // Only for parsing in place.
    static char* PutBegin() { return nullptr; }
    static void Put(char) {}
    static std::size_t PutEnd(char*) { return 0; }

    [[nodiscard]] bool at_end() const { return next_ == terminator; }

    /// As at `Starting.` and `[INFO]`.
    [[nodiscard]] bool at_plain_text() const {
        if (*next_ != '[') return *next_ != '{';
        return next_ + 1 != end_ && std::isalnum(static_cast<unsigned char>(next_[1])) != 0;
    }

    void skip_line() {
        while (!at_end() && Take() != '\n') continue;
        end_record();
    }

    std::size_t line() {
        line_ += std::count(counted_, next_, '\n');
        counted_ = next_;
        return line_;
    }

    [[noreturn]] void fail(const std::string& message) {
        throw logic::InputError({source_.name(), line()}, message);
    }

    void end_record() { record_bytes_ = 0; }

    void check_record(std::size_t bytes) {
        if (bytes > limits::record_bytes) fail("this record is longer than 64 MB");
    }

private:
    static constexpr char terminator[] = {'\0'};

    [[gnu::noinline]] void refill() {
        line();
        check_record(record_bytes_);
        std::string_view block = source_.next_block();
        record_bytes_ += block.size();
        if (block.empty()) block = {terminator, 1};
        counted_ = next_ = block.data();
        end_ = next_ + block.size();
    }

    Source& source_;
    const char* next_ = nullptr;
    const char* end_ = nullptr;
    const char* counted_ = nullptr;
    std::size_t line_ = 1;
    std::size_t record_bytes_ = 0;
};

/// Builds each record from RapidJSON's events, hands it over, and forgets it.
class RecordBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, RecordBuilder> {
public:
    RecordBuilder(JsonStream& stream, const JsonStyle& style,
                  const std::function<void(const JsonRecord&)>& use)
        : stream_(stream), style_(style), use_(use) {}

    bool Null() { return scalar(Kind::null, {}); }
    bool Bool(bool value) { return scalar(Kind::boolean, value ? "true" : "false"); }
    bool RawNumber(const char* text, unsigned size, bool) {
        return scalar(Kind::number, {text, size});
    }
    bool String(const char* text, unsigned size, bool) {
        return scalar(Kind::string, {text, size});
    }
    bool Key(const char* text, unsigned size, bool) {
        characters_.append(text, size);
        key_size_ = size;
        return true;
    }
    bool StartObject() { return open(Kind::object); }
    bool EndObject(unsigned) { return close(); }
    bool StartArray() { return open(Kind::array); }
    bool EndArray(unsigned) { return close(); }

private:
    struct Open {
        /// A list's items are records, and it has no node of its own.
        bool is_list;
        std::size_t node;
        std::size_t line;
    };

    [[nodiscard]] bool between_records() const { return open_.empty() || open_.back().is_list; }

    bool scalar(Kind kind, std::string_view text) {
        if (!between_records()) add(kind, text);
        return true;
    }

    void add(Kind kind, std::string_view text) {
        stream_.check_record(characters_.size() + nodes_.size());
        nodes_.push_back({kind, 1, static_cast<std::uint32_t>(characters_.size() - key_size_),
                          key_size_, static_cast<std::uint32_t>(text.size())});
        characters_ += text;
        key_size_ = 0;
    }

    bool open(Kind kind) {
        if (open_.size() == limits::nesting) {
            stream_.fail(fmt::format("this is nested more than {} deep", limits::nesting));
        }
        const auto key = std::string_view(characters_).substr(characters_.size() - key_size_);
        const bool is_list =
            kind == Kind::array &&
            (between_records() || (open_.size() == 1 && style_.is_list && style_.is_list(key)));
        open_.push_back({is_list, nodes_.size(), between_records() ? stream_.line() : 0});
        if (is_list) {
            characters_.resize(characters_.size() - std::exchange(key_size_, 0));
        } else {
            add(kind, {});
        }
        return true;
    }

    bool close() {
        const Open closed = open_.back();
        open_.pop_back();
        if (closed.is_list) return true;
        Json::Node& node = nodes_[closed.node];
        node.size = static_cast<std::uint32_t>(nodes_.size() - closed.node);
        if (between_records()) {
            use_({Json(&node, characters_.data()), closed.line, !open_.empty()});
            characters_.resize(node.key_start);
            nodes_.resize(closed.node);
            stream_.end_record();
        }
        return true;
    }

    JsonStream& stream_;
    const JsonStyle& style_;
    const std::function<void(const JsonRecord&)>& use_;
    std::vector<Open> open_;
    std::vector<Json::Node> nodes_;
    std::string characters_;
    std::uint32_t key_size_ = 0;
};

std::string syntax_fault(rapidjson::ParseErrorCode code, bool at_end) {
    if (at_end) return "the file ends early, in the middle of its JSON; copy or export it again";
    if (code == rapidjson::kParseErrorStringInvalidEncoding) {
        return "this is not UTF-8 text; save it as UTF-8";
    }
    std::string cause = lower_case(rapidjson::GetParseError_En(code));
    cause.pop_back();
    return "this is not valid JSON: " + cause;
}

}  // namespace

std::optional<double> Json::number() const {
    return text().empty() ? std::nullopt : parse_decimal(text());
}

bool starts_as_json(std::string_view head) {
    const std::size_t second = head.find_first_not_of(" \t\r\n", 1);
    const char next = second == std::string_view::npos ? '}' : head[second];
    const std::string_view allowed = head.starts_with('{') ? "\"}" : "{}[]";
    return (head.starts_with('{') || head.starts_with('[')) &&
           allowed.find(next) != std::string_view::npos;
}

void read_json(Source& source, const JsonStyle& style,
               const std::function<void(const JsonRecord&)>& use) {
    constexpr unsigned flags = rapidjson::kParseValidateEncodingFlag |
                               rapidjson::kParseNumbersAsStringsFlag |
                               rapidjson::kParseNanAndInfFlag | rapidjson::kParseStopWhenDoneFlag;
    JsonStream stream(source);
    RecordBuilder builder(stream, style, use);
    rapidjson::Reader reader;
    std::size_t last_line = 0;
    for (rapidjson::SkipWhitespace(stream); !stream.at_end(); rapidjson::SkipWhitespace(stream)) {
        if (style.on_text && stream.at_plain_text() && stream.line() > last_line) {
            style.on_text(stream.line());
            stream.skip_line();
            continue;
        }
        if (const auto result = reader.Parse<flags>(stream, builder); result.IsError()) {
            stream.fail(syntax_fault(result.Code(), stream.at_end()));
        }
        last_line = stream.line();
    }
}

}  // namespace tacit::readers

#include "cli/learning/learn_each.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <sstream>

#include "bridge/crowd_file.hpp"
#include "bridge/knowledge.hpp"
#include "cli/inputs.hpp"
#include "cli/learning/children.hpp"
#include "cli/learning/people.hpp"
#include "cli/learning/shard.hpp"
#include "cli/output.hpp"
#include "readers/io/text.hpp"

namespace tacit::cli {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// In the output folder. It changes when the flags do, which puts every result out of date.
constexpr std::string_view flags_record = ".tacit-flags";

/// The flags whose files are the same for everyone.
constexpr std::array<std::string_view, 3> shared_files{"kb", "crowd", "within"};

/// What every person's `learn` is told, with the shared knowledge named from anywhere.
Words common_words(const Arguments& arguments) {
    const std::set<std::string> batch_only{"each", "shard", "jobs", "output"};
    Words words;
    for (const Option& option : learn_command().options) {
        const std::string name(option.name.substr(0, option.name.find(',')));
        if (batch_only.contains(name) || !arguments.has(name)) continue;
        if (option.value.empty()) words.push_back("--" + name);
        for (const std::string& value : arguments.all(name)) {
            words.push_back(fmt::format("--{}={}", name,
                                        std::ranges::count(shared_files, name) > 0
                                            ? fs::canonical(value).string()
                                            : value));
        }
    }
    return words;
}

/// Refuses once what would fail for everyone.
void check_what_is_shared(const Arguments& arguments) {
    if (arguments.has("workspace"))
        throw UsageError("--each takes its knowledge from --kb, not -C");
    for (const std::string& file : arguments.all("kb")) {
        if (!fs::is_regular_file(file)) throw logic::InputError({file}, "there is no such file");
    }
    for (const std::string& file : arguments.operands()) {
        if (file == "-" || fs::path(file).is_absolute())
            throw UsageError(
                "with --each, name the decisions as they are called in each subfolder");
    }
    if (const auto file = arguments.text("crowd")) std::ignore = bridge::read_crowd(*file);
    std::ignore = table_options(arguments);
    std::ignore = log_filter(arguments);
    if (adopt_zone(arguments)) bridge::clear_knowledge();
}

fs::path output_folder(const Arguments& arguments, const fs::path& people) {
    const auto out = arguments.text("output");
    if (!out || *out == "-") throw UsageError("--each needs a folder to write to, as in -o OUT");
    const fs::path folder = fs::weakly_canonical(fs::absolute(*out));
    if (*folder.lexically_relative(fs::canonical(people)).begin() != "..") {
        throw logic::InputError({*out},
                                "the results would lie among the inputs; name a folder "
                                "outside " +
                                    people.string());
    }
    for (const std::string& file : arguments.all("kb")) {
        if (fs::canonical(file).parent_path() / "" == folder / "") {
            throw logic::InputError(
                {*out}, fmt::format("a result could replace {}; name another folder", file));
        }
    }
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw logic::InputError({*out}, "cannot make this folder: " + error.message());
    return folder;
}

/// Says whose folder a message is about, so that an editor can still follow it to its line.
std::string attributed(const std::string& messages, const fs::path& folder) {
    std::istringstream lines(messages);
    std::string text;
    for (std::string line; std::getline(lines, line);) {
        const std::string first = line.substr(0, line.find(':'));
        std::error_code unusable;
        if (first == "tacit") {
            line.replace(0, first.size(), folder);
        } else if (fs::path(first).is_relative() && fs::exists(folder / first, unusable)) {
            line.insert(0, folder / "");
        } else if (!line.starts_with(' ')) {
            line.insert(0, folder.string() + ": ");
        }
        text += line + "\n";
    }
    return text;
}

class Batch {
public:
    Batch(const Arguments& arguments, Exit (*learn_one)(const Arguments&))
        : arguments_(arguments),
          learn_one_(learn_one),
          people_(arguments.text("each").value_or("")),
          shard_(arguments.text("shard").value_or("1/1")),
          extension_(arguments.has("json") ? ".json" : ".pl"),
          children_(arguments.count("jobs", 1).value_or(0)) {
        if (!fs::is_directory(people_))
            throw logic::InputError({people_}, "there is no such folder");
        check_what_is_shared(arguments);
        words_ = common_words(arguments);
        out_ = output_folder(arguments, people_);
    }

    Exit run() {
        note_shared_inputs();
        remove_drafts();
        for (const fs::path& person : people_in(people_)) {
            if (shard_.holds(person.filename().string())) take(person);
        }
        children_.finish();
        status_.reset();
        fmt::print(stderr, "{}\n", tally());
        return failed_ == 0 ? Exit::done : Exit::bad_input;
    }

private:
    void note_shared_inputs() {
        const fs::path record = out_ / flags_record;
        const std::string flags = fmt::format("{}\n--{}\n{}\n", fmt::join(words_, "\n"),
                                              arguments_.text("encoding").value_or(""),
                                              fmt::join(arguments_.operands(), "\n"));
        if (!fs::exists(record) || readers::read_text(record) != readers::composed(flags))
            write_file(record, flags);
        shared_change_ = fs::last_write_time(record);
        for (const std::string_view flag : shared_files) {
            for (const std::string& file : arguments_.all(flag))
                shared_change_ = std::max(shared_change_, fs::last_write_time(file));
        }
    }

    /// A process that was killed outright may have left a `NAME.pl.PID.tmp`.
    void remove_drafts() const {
        for (const fs::path& file : fs::directory_iterator(out_)) {
            const fs::path result = file.stem().stem();
            const bool has_pid =
                file.stem().extension().string().find_last_not_of("0123456789") == 0;
            if (file.extension() == ".tmp" && has_pid && result.extension() == extension_ &&
                shard_.holds(result.stem().string())) {
                fs::remove(file);
            }
        }
    }

    [[nodiscard]] bool is_up_to_date(const fs::path& result, const fs::path& folder) const try {
        auto change = std::max(shared_change_, fs::last_write_time(folder));
        for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder))
            change = std::max(change, file.last_write_time());
        return fs::is_regular_file(result) && fs::last_write_time(result) >= change;
    } catch (const fs::filesystem_error&) {
        return false;
    }

    void take(const fs::path& folder) {
        const fs::path result = out_ / (folder.filename() += extension_);
        if (is_up_to_date(result, folder)) {
            ++skipped_;
            return;
        }
        children_.start([&] { learn_person(folder, result); },
                        [this, folder](const Children::Outcome& outcome) {
                            ++(outcome.succeeded ? learned_ : failed_);
                            status_->say(attributed(outcome.messages, folder));
                            status_->show(tally());
                        });
    }

    /// Runs in the person's own process.
    void learn_person(const fs::path& folder, const fs::path& result) const {
        const auto start = fs::file_time_type::clock::now();
        std::error_code error;
        fs::current_path(folder, error);
        if (error) throw std::runtime_error("cannot enter it: " + error.message());
        Words words = words_;
        words.insert(words.end(), {"--jobs=1", "--output=" + result.string()});
        std::ranges::move(own_words(), std::back_inserter(words));
        learn_one_(Arguments(learn_command().options, words));
        // A file that changed meanwhile must count as newer.
        fs::last_write_time(result, start);
    }

    /// The knowledge and the decisions in the current folder.
    [[nodiscard]] Words own_words() const {
        auto [knowledge, decisions] = files_of(
            ".", arguments_.operands(), [&](const fs::path& file) { return is_named(file); });
        Words words;
        for (const std::string& name : knowledge) words.push_back("--kb=" + name);
        if (decisions.empty()) throw std::runtime_error("it holds no .csv or .tsv of decisions");
        words.emplace_back("--");
        std::ranges::move(decisions, std::back_inserter(words));
        return words;
    }

    /// Whether a flag has given the file a part already.
    [[nodiscard]] bool is_named(const fs::path& file) const {
        const auto is_it = [&](const std::string& word) {
            std::error_code missing;
            return fs::equivalent(word, file, missing);
        };
        return std::ranges::any_of(words_, [&](const std::string& flag) {
            return is_it(flag.substr(flag.find('=') + 1));
        });
    }

    [[nodiscard]] std::string tally() const {
        return fmt::format("{} learned, {} up to date, {} failed", learned_, skipped_, failed_);
    }

    const Arguments& arguments_;
    Exit (*learn_one_)(const Arguments&);
    fs::path people_;
    Shard shard_;
    std::string extension_;
    Children children_;
    Words words_;
    fs::path out_;
    fs::file_time_type shared_change_;
    std::optional<StatusLine> status_{std::in_place};
    std::size_t learned_ = 0;
    std::size_t skipped_ = 0;
    std::size_t failed_ = 0;
};

}  // namespace

Exit learn_each(const Arguments& arguments, Exit (*learn_one)(const Arguments&)) {
    return Batch(arguments, learn_one).run();
}

}  // namespace tacit::cli

#pragma once

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace tacit::testing {

struct Run {
    int status;
    std::string out;
    std::string err;
};

/// A folder of its own in which to run the program, under the C locale.
class Sandbox {
public:
    Sandbox() {
        std::string name = std::filesystem::temp_directory_path() / "tacit-test-XXXXXX";
        folder_ = mkdtemp(name.data());
    }
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox() { std::filesystem::remove_all(folder_); }

    void write(const std::string& name, std::string_view text) const {
        std::filesystem::create_directories((folder_ / name).parent_path());
        std::ofstream(folder_ / name) << text;
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        std::ostringstream text;
        text << std::ifstream(folder_ / name).rdbuf();
        return text.str();
    }

    [[nodiscard]] bool has(const std::string& name) const {
        return std::filesystem::exists(folder_ / name);
    }

    /// `arguments` are as they would be typed in a shell.
    [[nodiscard]] Run tacit(std::string_view arguments) const {
        return shell(fmt::format("\"$TACIT\" {}", arguments));
    }

    /// `script` knows the program as `$TACIT`.
    [[nodiscard]] Run shell(std::string_view script) const {
        const int result = std::system(
            fmt::format(
                "cd '{}' && export LANG=C LC_ALL=C TACIT='{}' && {{ {}\n}} </dev/null >.out 2>.err",
                folder_.string(), TACIT_PROGRAM, script)
                .c_str());
        return {WEXITSTATUS(result), read(".out"), read(".err")};
    }

private:
    std::filesystem::path folder_;
};

/// A policy's lines, without its comments and blank lines.
inline std::string clauses(const std::string& policy) {
    std::istringstream lines(policy);
    std::string code;
    for (std::string line; std::getline(lines, line);) {
        if (!line.empty() && !line.starts_with('%')) code += line + "\n";
    }
    return code;
}

}  // namespace tacit::testing

#include "cli/manual.hpp"

#include <fmt/format.h>

#include <sstream>

namespace tacit::cli {
namespace {

constexpr std::string_view man_template = R"(.TH TACIT 1 "" "tacit {version}" "User Commands"
.nh
.ad l
.SH NAME
tacit \- learn readable privacy and access policies from decisions
.SH SYNOPSIS
.B tacit
.I COMMAND
.RI [ OPTION ]...
.SH DESCRIPTION
tacit learns who may see what, why, where and when from the decisions that people make.
It suggests rules in Prolog and in English, and changes a policy only when its owner agrees.
To see it at work, try
.BR "tacit demo taxi" .
.PP
Results go to the standard output; progress and warnings go to the standard error.
.SH OPTIONS
.TP
.BR \-h ", " \-\-help
list the commands, or after a command describe it
.TP
.BR \-C ", " \-\-workspace " " \fIDIR\fR
use the workspace in DIR
.TP
.B \-\-version
print the version
.TP
.BR \-\-generate " " man | bash
print this page, or a completion script
.SH COMMANDS
{commands}.SH EXIT STATUS
.TP
0
done
.TP
1
a single request was denied, or there are findings
.TP
2
bad input or usage; the message gives the file, line and cause
.SH FILES
.TP
.I PREFIX/share/doc/tacit
the manual, in Markdown
.TP
.I PREFIX/share/tacit
the examples, and hierarchies to start from
.SH SEE ALSO
.BR swipl (1)
)";

constexpr std::string_view bash_template = R"(# Completion for tacit, from `tacit --generate bash`.
_tacit() {{
    local word=$2 before=$3 words='' files='' folders='' values=''
    local commands='{names}'
    if ((COMP_CWORD == 1)); then
        words="$commands help --help --version --generate"
    else
        case ${{COMP_WORDS[1]}} in
{cases}        help) words=$commands ;;
        --generate) words='man bash' ;;
        esac
        [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
        if [[ " $folders " == *" $before "* ]]; then
            compopt +o default -o dirnames 2>/dev/null
            return 0
        elif [[ " $values " == *" $before "* ]]; then
            compopt +o default 2>/dev/null
            return 0
        elif [[ " $files " == *" $before "* ]]; then
            return 0
        elif [[ $word != -* && ${{COMP_WORDS[1]}} == demo ]]; then
            words=$("${{COMP_WORDS[0]}}" demo 2>/dev/null | cut -d ' ' -f 1)
        elif [[ $word != -* && $words == --* ]]; then
            return 0
        fi
    fi
    # shellcheck disable=SC2207
    COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _tacit tacit
)";

/// `--output` and `-o`.
std::vector<std::string> spellings(const Option& option) {
    const std::size_t comma = option.name.find(',');
    std::vector<std::string> all{fmt::format("--{}", option.name.substr(0, comma))};
    if (comma != std::string_view::npos)
        all.push_back(fmt::format("-{}", option.name.substr(comma + 1)));
    return all;
}

/// A line of text that roff leaves as it is, but for making `code` bold.
std::string roff(std::string_view line) {
    std::string text = "\\&";
    bool in_code = false;
    for (const char c : line) {
        switch (c) {
        case '\\': text += "\\e"; break;
        case '-': text += "\\-"; break;
        case '\'': text += "\\(aq"; break;
        case '`': text += (in_code = !in_code) ? "\\fB" : "\\fR"; break;
        default: text += c;
        }
    }
    return text + "\n";
}

/// Prose is filled; the usage and whatever is indented keep their lines.
std::string roff_help(std::string_view help) {
    std::istringstream lines{std::string(help)};
    std::string text;
    for (std::string line; std::getline(lines, line);) {
        if (line.empty()) {
            text += ".PP\n";
        } else if (line.starts_with("Usage:") || line.starts_with(' ')) {
            text += ".br\n" + roff(line) + ".br\n";
        } else {
            text += roff(line);
        }
    }
    return text;
}

std::string man_section(const Command& command) {
    std::string text = ".SS " + roff(fmt::format("{}: {}", command.name, command.summary));
    text += roff_help(command.help);
    for (const Option& option : command.options) {
        text += ".TP\n";
        text += roff(fmt::format("`{}` {}", fmt::join(spellings(option), "`, `"), option.value));
        text += roff(option.help);
    }
    return text;
}

std::string completion_case(const Command& command) {
    std::string words = "--help";
    std::map<std::string_view, std::string> by_value;
    for (const Option& option : command.options) {
        words += " " + spellings(option).front();
        if (option.value.empty()) continue;
        const auto* const kind = option.value == "FILE"  ? "files"
                                 : option.value == "DIR" ? "folders"
                                                         : "values";
        by_value[kind] += fmt::format(" {}", fmt::join(spellings(option), " "));
    }
    std::string text = fmt::format("        {})\n            words='{}'\n", command.name, words);
    for (const auto& [kind, flags] : by_value)
        text += fmt::format("            {}='{}'\n", kind, flags.substr(1));
    return text + "            ;;\n";
}

}  // namespace

std::string man_page(std::span<const Command> commands, std::string_view version) {
    std::string sections;
    for (const Command& command : commands) sections += man_section(command);
    return fmt::format(man_template, fmt::arg("version", version), fmt::arg("commands", sections));
}

std::string bash_completion(std::span<const Command> commands) {
    std::vector<std::string_view> names;
    std::string cases;
    for (const Command& command : commands) {
        names.push_back(command.name);
        cases += completion_case(command);
    }
    return fmt::format(bash_template, fmt::arg("names", fmt::to_string(fmt::join(names, " "))),
                       fmt::arg("cases", cases));
}

}  // namespace tacit::cli

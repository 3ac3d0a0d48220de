#include "runner/cli/completions.hpp"

#include <fmt/core.h>

#include "oracles/io/text.hpp"

namespace animaudit::runner {
namespace {

using Outlines = std::vector<CommandOutline>;

/// As one word that all three shells read the same way. The characters in `special` get a backslash.
std::string quoted_word(std::string_view text, std::string_view special = "") {
  std::string word = "'";
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) word += '\\';
    word += c == '\'' ? std::string(R"('"'"')") : std::string(1, c);
  }
  return word + "'";
}

std::string bash_script(const Outlines& commands) {
  std::vector<std::string> names;
  std::string flag_cases;
  std::string value_cases;
  std::string argument_cases;
  for (const CommandOutline& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> flags;
    for (const CommandOutline::Flag& flag : command.flags) {
      flags.push_back("--" + flag.name);
      if (!flag.choices.empty())
        value_cases +=
            fmt::format("      '{} --{}') words='{}' ;;\n", command.name, flag.name, text::join(flag.choices, " "));
    }
    flag_cases += fmt::format("      {}) words='{}' ;;\n", command.name, text::join(flags, " "));
    if (!command.choices.empty())
      argument_cases += fmt::format("      '{} '*) words='{}' ;;\n", command.name, text::join(command.choices, " "));
  }
  return fmt::format(R"script(_animaudit() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} words=
  if ((COMP_CWORD == 1)); then
    words='{} --help --version'
  elif [[ $current == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  else
    case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}{}    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _animaudit animaudit
)script",
                     text::join(names, " "), flag_cases, value_cases, argument_cases);
}

std::string zsh_script(const Outlines& commands) {
  const auto action = [](const std::vector<std::string>& choices) {
    return choices.empty() ? "_files" : fmt::format("({})", text::join(choices, " "));
  };
  std::string names;
  std::string cases;
  for (const CommandOutline& command : commands) {
    names += fmt::format("  {}\n", quoted_word(command.name + ":" + command.help));
    cases += fmt::format("  {}) _arguments \\\n", command.name);
    for (const CommandOutline::Flag& flag : command.flags)
      cases += fmt::format("    '*--{}['{}']{}' \\\n", flag.name, quoted_word(flag.help, "[]"),
                           flag.takes_value ? ":value:" + action(flag.choices) : "");
    cases += fmt::format("    '*:argument:{}' ;;\n", action(command.choices));
  }
  return fmt::format(R"script(#compdef animaudit
local -a subcommands=(
{})
if ((CURRENT == 2)); then
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)script",
                     names, cases);
}

std::string fish_script(const Outlines& commands) {
  std::string script;
  for (const CommandOutline& command : commands) {
    script += fmt::format("complete -c animaudit -f -n __fish_use_subcommand -a {} -d {}\n", command.name,
                          quoted_word(command.help));
    const std::string start = fmt::format("complete -c animaudit -n '__fish_seen_subcommand_from {}'", command.name);
    if (!command.choices.empty()) script += fmt::format("{} -f -a '{}'\n", start, text::join(command.choices, " "));
    for (const CommandOutline::Flag& flag : command.flags) {
      script +=
          fmt::format("{} -l {} -d {}{}", start, flag.name, quoted_word(flag.help), flag.takes_value ? " -r" : "");
      script += flag.choices.empty() ? "\n" : fmt::format(" -f -a '{}'\n", text::join(flag.choices, " "));
    }
  }
  return script;
}

}  // namespace

std::string completion_script(std::string_view shell, const Outlines& commands) {
  if (shell == "bash") return bash_script(commands);
  return shell == "zsh" ? zsh_script(commands) : fish_script(commands);
}

}  // namespace animaudit::runner

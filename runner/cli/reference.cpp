#include "runner/cli/reference.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/text.hpp"
#include "reports/report.hpp"

namespace animaudit::runner {
namespace {

std::string roff(std::string_view words) {
  std::string out = "\\&";
  for (const char c : words) c == '-' ? out += "\\-" : c == '\\' ? out += "\\e" : out += c;
  return out;
}

std::string roff_item(std::string_view usage, std::string_view help) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(usage), roff(help));
}

std::string table_cell(std::string_view words) {
  std::string out;
  for (const char c : words) c == '|' ? out += "\\|" : out += c;
  return out;
}

std::string table_row(std::string_view usage, std::string_view help) {
  return fmt::format("| `{}` | {} |\n", table_cell(usage), table_cell(help));
}

/// The names of the commands that have this very flag.
std::vector<std::string> commands_with(const CommandOutline::Flag& flag, const std::vector<CommandOutline>& commands) {
  const auto is_same = [&](const auto& other) { return other.usage == flag.usage && other.help == flag.help; };
  std::vector<std::string> names;
  for (const CommandOutline& command : commands)
    if (std::ranges::any_of(command.flags, is_same)) names.push_back(command.name);
  return names;
}

}  // namespace

std::string manual_page(const std::vector<CommandOutline>& commands, std::string_view description,
                        std::string_view exit_status) {
  std::string out = fmt::format(
      ".TH ANIMAUDIT 1 \"\" \"animaudit {}\" \"User Commands\"\n"
      ".SH NAME\nanimaudit \\- lint animation assets and gate releases\n"
      ".SH SYNOPSIS\n.B animaudit\n.I COMMAND\n[\\fIOPTIONS\\fR] [\\fIPATH\\fR...]\n"
      ".SH DESCRIPTION\n{}\n.SH COMMANDS\n",
      reports::tool_version(), roff(description));
  for (const CommandOutline& command : commands) {
    out += fmt::format(".SS {}\n{}.\n", command.name, roff(command.help));
    for (const CommandOutline::Argument& argument : command.arguments) out += roff_item(argument.usage, argument.help);
    for (const CommandOutline::Flag& flag : command.flags)
      if (flag.name != "help") out += roff_item(flag.usage, flag.help);
  }
  return out + fmt::format(
                   ".SH EXIT STATUS\n{}\n"
                   ".SH FILES\n.TP\n.I animaudit.toml\nThe configuration, found in the working directory or above it.\n"
                   ".SH SEE ALSO\n.B animaudit explain\n.IR RULE ,\nand the manual in\n.IR share/doc/animaudit .\n",
                   roff(exit_status));
}

std::string flag_reference(const std::vector<CommandOutline>& commands) {
  struct Table {
    std::vector<std::string> commands;
    std::string rows;
  };
  std::vector<Table> tables;
  std::string out =
      "# Commands and flags\n\n`animaudit --reference` prints this page.\n\n| command | what it does |\n|---|---|\n";
  for (const CommandOutline& command : commands) {
    std::string usage = command.name;
    for (const CommandOutline::Argument& argument : command.arguments) usage += " " + argument.usage;
    out += table_row(usage, command.help);
    for (const CommandOutline::Flag& flag : command.flags) {
      const std::vector<std::string> owners = commands_with(flag, commands);
      if (flag.name == "help" || owners.front() != command.name) continue;
      auto table = std::ranges::find(tables, owners, &Table::commands);
      if (table == tables.end()) table = tables.insert(table, Table{owners, ""});
      table->rows += table_row(flag.usage, flag.help);
    }
  }
  for (const Table& table : tables)
    out += fmt::format("\n## {}\n\n| flag | meaning |\n|---|---|\n{}", text::join(table.commands, ", "), table.rows);
  return out;
}

}  // namespace animaudit::runner

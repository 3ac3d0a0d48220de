#include "checks/rive/contract_rule.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "checks/rive/rive_rules.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::checks {
namespace {

using rive::Name;
using Complained = std::optional<Complaint>;

constexpr std::string_view any_name = "*";

struct NameList {
  std::string_view key;
  Name::Kind kind;
};
constexpr std::array<NameList, 4> name_lists{{{"animations", Name::Kind::animation},
                                              {"text_runs", Name::Kind::text_run},
                                              {"events", Name::Kind::event},
                                              {"nested", Name::Kind::nested}}};

Complained require(bool holds, const Setting& value, std::string_view due) {
  return holds ? std::nullopt
               : Complained(Complaint{fmt::format("{} must be {}", text::quoted(value.key), due), value.line});
}

/// A table whose items each pass `validate`.
template <class Validate>
Complained each_of(const Setting* table, Validate validate) {
  if (table == nullptr) return std::nullopt;
  if (auto complaint = require(table->type == Setting::Type::table, *table, "a table")) return complaint;
  for (const Setting& item : table->items)
    if (auto complaint = validate(item)) return complaint;
  return std::nullopt;
}

Complained validate_types(const Setting* table, std::string_view choices) {
  return each_of(table, [&](const Setting& item) {
    return Option{.key = item.key, .type = OptionType::text, .choices = choices}.complaint_about(item);
  });
}

Complained validate_machine(const Setting& machine) {
  if (auto complaint = require(machine.type == Setting::Type::table, machine, "a table")) return complaint;
  if (auto complaint = unknown_key(machine, {"inputs", "layers", "default"})) return complaint;
  return each_of(&machine, [](const Setting& item) {
    if (item.key == "inputs") return validate_types(&item, "boolean|number|trigger");
    if (item.key == "default") return require(item.type == Setting::Type::flag, item, "true or false");
    return require(item.type == Setting::Type::number && item.number >= 0 && item.number == std::floor(item.number),
                   item, "a count");
  });
}

Complained validate_artboard(const Setting& artboard) {
  if (auto complaint = require(artboard.type == Setting::Type::table, artboard, "a table")) return complaint;
  if (auto complaint = unknown_key(
          artboard, {"default", "view_model", "state_machines", "animations", "text_runs", "events", "nested"}))
    return complaint;
  return each_of(&artboard, [](const Setting& item) {
    if (item.key == "state_machines") return each_of(&item, validate_machine);
    if (item.key == "default") return require(item.type == Setting::Type::flag, item, "true or false");
    if (item.key == "view_model") return require(item.type == Setting::Type::text, item, "a string");
    return require(item.is_texts(), item, "a list of strings");
  });
}

constexpr Option artboards{
    .key = "artboards",
    .type = OptionType::table,
    .doc =
        "For each artboard: `default`, `view_model`, lists of `animations`, `text_runs`, `events` and `nested` paths, "
        "and `state_machines`, each with `default`, a count of `layers` and typed `inputs`. The name `*` stands for "
        "the default artboard or state machine.",
    .is_contract = true,
    .validate = [](const Setting& table) { return each_of(&table, validate_artboard); }};
constexpr Option view_models{
    .key = "view_models",
    .type = OptionType::table,
    .doc = "For each view model, its properties with their types as `inspect` shows them.",
    .is_contract = true,
    .validate = [](const Setting& table) {
      return each_of(&table, [](const Setting& model) {
        return validate_types(
            &model,
            "string|number|boolean|color|list|enum-type|trigger|view-model|list-index|image|font|blob|artboard|none");
      });
    }};

class ContractCheck {
 public:
  ContractCheck(const rive::Document& document, Context& context) : document_(document), context_(context) {}

  void check_artboard(const Setting& declared) const {
    const rive::Artboard* first = rive::at(document_.scene.artboards, 0);
    const Name* name = require_name(
        {.name = declared.key == any_name && first != nullptr ? std::string(first->name()) : declared.key});
    if (name == nullptr || first == nullptr) return;
    const rive::Artboard& artboard = *find_named(document_.scene.artboards, name->name);
    require_default(declared, *name, artboard, *first);
    if (const Setting* model = declared.find("view_model"); model != nullptr && model->text != name->detail)
      report(*name, fmt::format("has {}, and the contract says {}",
                                name->detail.empty() ? "no view model" : "the view model " + text::quoted(name->detail),
                                text::quoted(model->text)));
    for (const NameList& list : name_lists)
      if (const Setting* names = declared.find(list.key))
        for (const std::string& wanted : names->texts())
          require_name({.kind = list.kind, .owner = name->name, .name = wanted});
    if (const Setting* machines = declared.find("state_machines"))
      for (const Setting& machine : machines->items) check_machine(artboard, machine);
  }

  void check_view_model(const Setting& declared) const {
    if (require_name({.kind = Name::Kind::view_model, .name = declared.key}) == nullptr) return;
    for (const Setting& property : declared.items)
      require_name({.kind = Name::Kind::property, .owner = declared.key, .name = property.key, .type = property.text});
  }

 private:
  void report(const Name& name, const std::string& fault) const {
    context_.report({.message = fmt::format("{} {}", name.description(), fault), .subject = name.subject()});
  }

  const Name* require_name(const Name& wanted) const {
    const Name* found = document_.names.find(wanted);
    if (found == nullptr) {
      report(wanted, "is missing" + text::suggestion(wanted.name, document_.names.siblings(wanted)));
    } else if (!wanted.type.empty() && found->type != wanted.type) {
      report(*found, "must be a " + wanted.type);
    }
    return found;
  }

  void require_default(const Setting& declared, const Name& name, const rive::Part& part,
                       const rive::Part& usual) const {
    const Setting* flag = declared.find("default");
    if (flag == nullptr || flag->flag == (&part == &usual)) return;
    report(name, flag->flag ? fmt::format("must be the default, and {} is", text::quoted(usual.name()))
                            : "must not be the default");
  }

  void check_machine(const rive::Artboard& artboard, const Setting& declared) const {
    const rive::Machine* usual = artboard.default_machine();
    const std::string owner(artboard.name());
    const Name* name = require_name(
        {.kind = Name::Kind::machine,
         .owner = owner,
         .name = declared.key == any_name && usual != nullptr ? std::string(usual->name()) : declared.key});
    if (name == nullptr || usual == nullptr) return;
    const rive::Machine& machine = *find_named(artboard.machines, name->name);
    require_default(declared, *name, machine, *usual);
    if (const Setting* layers = declared.find("layers");
        layers != nullptr && layers->number != static_cast<double>(machine.layers.size()))
      report(*name, fmt::format("has {}, and the contract says {}", text::count_of(machine.layers.size(), "layer"),
                                layers->number));
    if (const Setting* inputs = declared.find("inputs"))
      for (const Setting& input : inputs->items)
        require_name({Name::Kind::input, owner, name->name, input.key, input.text});
  }

  const rive::Document& document_;
  Context& context_;
};

void check_contract(const rive::Document& document, Context& context) {
  // Contracts add up, so that one for all the pets and one for the cat both hold.
  const OptionValues boards = context.settings(artboards);
  const OptionValues models = context.settings(view_models);
  if (boards.empty() && models.empty()) return context.skip("no contract is declared");
  const ContractCheck check(document, context);
  for (const Setting* table : boards)
    for (const Setting& artboard : table->items) check.check_artboard(artboard);
  for (const Setting* table : models)
    for (const Setting& model : table->items) check.check_view_model(model);
}

/// The names of one kind and place that a contract can spell, each once.
std::vector<const Name*> spellable(const rive::Names& names, const Name& sibling) {
  std::vector<const Name*> found;
  std::set<std::string_view> seen;
  for (const Name& name : names.all)
    if (name.is_sibling_of(sibling) && !name.is_hidden && !name.name.empty() &&
        unicode::printable_line(name.name) == name.name && seen.insert(name.name).second)
      found.push_back(&name);
  return found;
}

std::string typed_lines(const rive::Names& names, const Name& sibling, std::string_view prefix) {
  std::string lines;
  for (const Name* name : spellable(names, sibling))
    lines += fmt::format("{}{} = \"{}\"\n", prefix, toml_key(name->name), name->type);
  return lines;
}

}  // namespace

std::string contract_of(const rive::Document& document, std::string_view table, bool any_artboard_name) {
  const rive::Names& names = document.names;
  std::string out;
  for (const Name* board : spellable(names, {})) {
    const bool is_default = board == names.default_artboard();
    const std::string key =
        fmt::format("{}.artboards.{}", table, toml_key(is_default && any_artboard_name ? any_name : board->name));
    out += fmt::format("\n[{}]\n{}", key, is_default && !any_artboard_name ? "default = true\n" : "");
    if (!board->detail.empty() && unicode::printable_line(board->detail) == board->detail)
      out += fmt::format("view_model = {}\n", toml_string(board->detail));
    for (const NameList& list : name_lists) {
      std::vector<std::string> items;
      for (const Name* name : spellable(names, {.kind = list.kind, .owner = board->name}))
        items.push_back(toml_string(name->name));
      if (!items.empty()) out += fmt::format("{} = [{}]\n", list.key, text::join(items, ", "));
    }
    const rive::Artboard& artboard = *find_named(document.scene.artboards, board->name);
    for (const Name* name : spellable(names, {.kind = Name::Kind::machine, .owner = board->name})) {
      const rive::Machine* machine = find_named(artboard.machines, name->name);
      out += fmt::format("\n[{}.state_machines.{}]\n{}layers = {}\n{}", key, toml_key(name->name),
                         machine == artboard.default_machine() ? "default = true\n" : "", machine->layers.size(),
                         typed_lines(names, {Name::Kind::input, board->name, name->name}, "inputs."));
    }
  }
  for (const Name* model : spellable(names, {.kind = Name::Kind::view_model}))
    out += fmt::format("\n[{}.view_models.{}]\n{}", table, toml_key(model->name),
                       typed_lines(names, {Name::Kind::property, model->name}, ""));
  return out;
}

const Rule rive_contract{
    .id = "rive.contract",
    .summary = "A Rive file lacks a name that its contract declares, or has it with another type.",
    .why = "The app depends on these names, and nothing in the editor knows that.",
    .fix = "Mend the name in the editor, or change the contract along with the app.",
    .details =
        "A file may have more than its contract names. Every contract that matches a file applies. `animaudit init "
        "--contract FILE` writes a contract from a file that is known to be good.",
    .example =
        "[[override]]\npaths = [\"pet_*.riv\"]\n\n[override.rules.rive.contract.artboards.\"*\"]\nanimations = "
        "[\"idle\"]\n"
        "state_machines.Brain = { layers = 3, inputs = { happy = \"boolean\", viseme = \"number\" } }\n\n"
        "[override.rules.rive.contract.view_models.Pet]\nsize = \"number\"\n",
    .options = {&artboards, &view_models},
    .checks = {on<check_contract>()}};

}  // namespace animaudit::checks

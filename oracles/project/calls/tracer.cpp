#include "oracles/project/calls/tracer.hpp"

#include <algorithm>

#include "oracles/code/signature.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::project {
namespace {

using Certainty = Subject::Certainty;
using Does = CallRow::Does;

constexpr std::size_t most_subjects = 200;
constexpr std::size_t deepest_trace = 40;
constexpr int most_parts = 4;

void add_subjects(Subjects& to, const Subjects& subjects, const code::Conditions& conditions = {}) {
  for (Subject subject : subjects) {
    auto joint = code::both(subject.conditions, conditions);
    if (!joint || to.size() > most_subjects) continue;
    subject.conditions = std::move(*joint);
    if (to.size() == most_subjects) subject = {.certainty = subject.certainty};
    if (std::find(to.begin(), to.end(), subject) == to.end()) to.push_back(std::move(subject));
  }
}

/// "pet" for `R.raw.pet`, if `type` is "raw".
std::string resource_named(const code::Node& node, std::string_view type) {
  const code::Node* group = node.form == code::Form::member ? node.head : nullptr;
  const bool is_resource =
      group != nullptr && group->name == type && group->head != nullptr && group->head->name.ends_with('R');
  return is_resource ? node.name : "";
}

std::string view_id_in(const code::Node& call) {
  return call.is_call() && !call.items.empty() && code::callee_name(call).ends_with("ById")
             ? resource_named(*call.items.back(), "id")
             : "";
}

bool is_empty_box(const code::Value& value) {
  const code::Idiom* idiom =
      value.node->is_call() && !value.is_handed ? code::idiom_named(code::callee_name(*value.node)) : nullptr;
  return value.kind == code::Value::Kind::opaque && idiom != nullptr &&
         (idiom->gives == code::Idiom::Gives::holder || idiom->gives == code::Idiom::Gives::state);
}

bool is_url(std::string_view name) { return name.find("://") != std::string_view::npos || name.starts_with("//"); }

/// What went through code that is not understood may be something else by now.
Subjects at_most_maybe(Subjects subjects) {
  for (Subject& each : subjects) {
    each.certainty = each.certainty >= Certainty::maybe ? Certainty::maybe : Certainty::unknown;
    each.role.clear();
    each.target.model.reset();
  }
  return subjects;
}

}  // namespace

Tracer::Tracer(const Player& player, code::Program& program, code::Evaluator& evaluator,
               const std::vector<DeclaredView>& views, PlatformOf platform_of)
    : player_(player), program_(program), evaluator_(evaluator), views_(views), platform_of_(std::move(platform_of)) {}

std::vector<std::pair<Tracer::Identity, code::Conditions>> Tracer::identities(const code::Values& values, int parts) {
  std::vector<std::pair<Identity, code::Conditions>> found;
  for (const code::Value& value : values) {
    const code::Node& node = *value.node;
    const bool is_named = node.form == code::Form::member || node.form == code::Form::name;
    const auto& rows = player_.calls.named(dialect_of(*node.file), name_of(node).first);
    const bool is_part =
        std::any_of(rows.begin(), rows.end(), [](const CallRow& row) { return row.does == Does::same; });
    if (value.kind == code::Value::Kind::object) {
      found.push_back({{value.owner, ""}, {}});
    } else if (is_part && parts > 0) {
      for (auto& each : identities(code::under(evaluator_.receiver_of(node), value.conditions), parts - 1))
        found.push_back(std::move(each));
    } else if (const std::string id = is_named ? node.name : view_id_in(node); !id.empty()) {
      found.push_back({{node.file, folded(id)}, value.conditions});
    } else if (value.kind == code::Value::Kind::opaque) {
      found.push_back({{&node, ""}, value.conditions});
    }
  }
  return found;
}

void Tracer::note_setters(const code::SourceFile& file) {
  is_noting_setters_ = true;
  for (const code::Node* node : file.nodes) {
    if (!node->is_call() && node->form != code::Form::assign) continue;
    const auto& rows = player_.calls.named(dialect_of(file), name_of(*node).first);
    const auto links = [](const CallRow& row) { return row.does == Does::sets || row.slot("attach") != nullptr; };
    const auto call =
        node->form == code::Form::markup || std::any_of(rows.begin(), rows.end(), links) ? match(*node) : std::nullopt;
    if (!call || !links(*call->row)) continue;
    const Slot* attached = call->row->slot("attach");
    code::Values objects = attached != nullptr ? names_in(passed(*call, *attached).values)
                                               : evaluator_.receiver_of(node->is_call() ? *node : *node->items.front());
    // What waits for a file may be the start of a chain, as in `Named("Pet").defaultInstance()`.
    for (const code::Value& last : attached != nullptr ? code::Values(objects) : code::Values{})
      for (const code::Value& first : last.node->is_call() ? evaluator_.receiver_of(*last.node) : code::Values{})
        if (const auto start = match(*first.node); start && start->row->does == Does::waits)
          code::add(objects, {first}, last.conditions);
    for (auto& [identity, conditions] : identities(objects, attached != nullptr ? 0 : most_parts))
      setters_.emplace(identity, Setter{*call, std::move(conditions)});
  }
  is_noting_setters_ = false;
}

/// Gives a view the files that calls such as `view.setAnimation(file)` set on it anywhere in the program. A call that
/// only switches its artboard or machine makes those unknown.
void Tracer::apply_setters(const code::Value& value, Subjects& subjects) {
  Subjects set;
  std::vector<const CallRow*> switches;
  for (const auto& [identity, unused] : identities({value}, most_parts)) {
    for (auto [at, end] = setters_.equal_range(identity); at != end; ++at) {
      const Match& call = at->second.call;
      const Slot* file = call.row->slot("file");
      if (call.row->does == Does::sets && (file == nullptr || passed(call, *file).node == nullptr)) {
        switches.push_back(call.row);
      } else {
        // `x.composition = c` is the player's call only if `x` is already known to be its view, so it is no evidence
        // about `x`.
        const Subjects given = given_by(call);
        add_subjects(
            set,
            call.row->trust == CallRow::Trust::receiver && call.row->does == Does::sets ? at_most_maybe(given) : given,
            at->second.conditions);
      }
    }
  }
  if (!set.empty()) {
    const bool is_sure = std::any_of(subjects.begin(), subjects.end(),
                                     [](const Subject& each) { return each.certainty == Certainty::sure; });
    std::erase_if(subjects, [](const Subject& each) { return !each.has_file() && !each.is_remote; });
    for (Subject& each : set)
      if (is_sure) each.certainty = Certainty::sure;
    add_subjects(subjects, set);
  }
  for (const CallRow* row : switches) {
    for (Subject& each : subjects) {
      if (row->slot("artboard") != nullptr) each.target.scene.reset();
      each.target.machine.reset();
    }
  }
}

/// Layouts reuse ids, so those that the file names come first.
Subjects Tracer::shown_by_view(std::string_view id, const code::SourceFile& file, bool needs_layout) {
  Subjects shown;
  for (const bool must_be_named : {true, false}) {
    for (const DeclaredView& view : views_)
      if (folded(view.id) == folded(id) && (!must_be_named || facts_of(file).layouts.contains(folded(view.layout))))
        add_subjects(shown, {{.target = view.shown, .certainty = Certainty::sure, .is_remote = view.is_remote}});
    if (!shown.empty() || needs_layout) break;
  }
  return shown;
}

/// One widget may be given Rive files, Lottie files and pictures, and choose its player by the ending. Other libraries
/// have a `setAnimation` too, which takes the name of a clip.
bool Tracer::is_other_media(const code::Value& name, const Slot& slot) const {
  static const std::set<std::string> endings{".riv", ".json", ".lottie", ".png", ".jpg", ".jpeg",
                                             ".gif", ".webp", ".svg",    ".flr", ".mp4"};
  return !player_.is_path(name.text) && (slot.type == "asset-or-raw" || slot.type == "content" ||
                                         (!name.conditions.empty() && endings.contains(path::extension(name.text))));
}

/// Flutter finds the asset of another package under packages/NAME, and a bundle has subdirectories.
Subjects Tracer::in_package(Subjects files, const Match& call) {
  const Slot* slot = call.row->slot("package");
  if (slot == nullptr) return files;
  const code::Values packages = passed(call, *slot).values;
  for (Subject& each : files) {
    const code::Values own = code::under(packages, each.conditions);
    if (own.empty() || !each.has_file() || own.front().text == "null") continue;
    if (own.size() == 1 && own.front().kind == code::Value::Kind::text) {
      each.target.file.name =
          (slot->type == "folder" ? "" : "packages/") + own.front().text + "/" + each.target.file.name;
    } else {
      each.target.file.way = FileName::Way::guess;
    }
  }
  return files;
}

/// The slot's type says how the player finds a name, and the call's other slots what it adds and where it looks.
FileName Tracer::file_named(const code::Value& name, const Slot& slot, const Match& call) {
  using Way = FileName::Way;
  static const std::map<std::string, Way> ways{{"asset", Way::asset},       {"asset-or-raw", Way::asset},
                                               {"resource", Way::resource}, {"bundle", Way::bundle},
                                               {"module", Way::module},     {"raw", Way::raw}};
  // A type such as "bundle.json" has the ending that the call adds if the name lacks it.
  const std::string way(path::stem(slot.type));
  const std::string ending = path::extension(slot.type);
  FileName file{ways.contains(way) ? ways.at(way) : Way::path, name.text + (name.text.ends_with(ending) ? "" : ending),
                name.node->file->path};
  if (const Slot* added = call.row->slot("ending")) {
    const code::Values given = code::under(passed(call, *added).values, name.conditions);
    const bool is_text = given.size() == 1 && given.front().kind == code::Value::Kind::text;
    const std::string& text = is_text ? given.front().text : added->type;
    if (is_text || given.empty()) file.name += (text.empty() || text.starts_with('.') ? "" : ".") + text;
  }
  if (const Slot* bundle = call.row->slot("bundle")) {
    const code::Values given = code::under(passed(call, *bundle).values, name.conditions);
    const auto all_are = [&](std::string_view word) {
      return std::ranges::all_of(given, [&](const code::Value& each) { return each.node->name == word; });
    };
    // `.module` is that of the package that has the call, which need not be the one that has the name.
    const bool is_beside_call = name.node->file == call.node->file;
    file.bundle = all_are("main")                       ? FileName::Bundle::main
                  : all_are("module") && is_beside_call ? FileName::Bundle::module
                                                        : FileName::Bundle::any;
  }
  return file;
}

/// The files that the values of a call's `file` slot stand for.
Subjects Tracer::files_in(const code::Values& values, const Slot& slot, const Match& call) {
  Subjects files;
  for (const code::Value& value : values) {
    if (slot.type == "remote") {
      if (value.node->form != code::Form::record) add_subjects(files, {{.is_remote = true}}, value.conditions);
      continue;
    }
    if (value.kind == code::Value::Kind::text) {
      if (is_url(value.text)) {
        add_subjects(files, {{.is_remote = true}}, value.conditions);
      } else if (!value.text.empty() && !is_other_media(value, slot)) {
        add_subjects(files, {{.target = {file_named(value, slot, call)}, .file_name = value}}, value.conditions);
      }
      continue;
    }
    // Swift leaves out a type that it can infer, as in `.named("wave")`.
    if (const code::Node& node = *value.node; slot.type == "bundle" && node.is_call() && node.head != nullptr &&
                                              node.head->head == nullptr && node.head->name == "named") {
      static const CallRow named{.slots = {{.kind = "package", .type = "folder", .labels = {"subdirectory"}},
                                           {.kind = "bundle", .labels = {"bundle"}}}};
      const Match inner{&node, &named};
      add_subjects(
          files,
          in_package(files_in(evaluator_.of(code::positional_argument(node, 0)), {.type = "bundle"}, inner), inner),
          value.conditions);
      continue;
    }
    // A site's base is put before the path, as in `${BASE_URL}pet.riv`.
    if (const code::Node* end = value.node->form == code::Form::join ? value.node->items.back() : nullptr;
        end != nullptr && end->form == code::Form::text && player_.is_path(end->name) &&
        (end->name.starts_with('/') || value.node->source.find("URL") != std::string_view::npos)) {
      add_subjects(files, {{.target = {{FileName::Way::guess, end->name, end->file->path}}}}, value.conditions);
      continue;
    }
    Subjects traced = subjects_of_one(value);
    for (Subject& each : traced) {
      // An import with an ending of the player's own is reported where it stands.
      const bool is_plain_import =
          value.node->form == code::Form::import && each.has_file() && !player_.is_surely_path(value.node->type);
      if (is_plain_import || !resource_named(*value.node, "raw").empty()) each.file_name = value;
      // A record has a `uri`, and what is computed where a URL may stand need not be in the project.
      const bool is_spread = value.node->form == code::Form::record && value.kind == code::Value::Kind::opaque;
      each.may_be_local |= !each.has_file() && !each.is_remote && value.kind != code::Value::Kind::record;
      each.is_remote |= !each.has_file() && !is_spread &&
                        (slot.type == "url" || slot.type == "data" || value.kind == code::Value::Kind::record);
    }
    add_subjects(files, traced);
  }
  return files;
}

Subjects Tracer::base_of(const Match& call) {
  const CallRow& row = *call.row;
  Subjects base;
  for (const Slot& slot : row.slots)
    if (slot.kind == "file") add_subjects(base, in_package(files_in(passed(call, slot).values, slot, call), call));
  const Slot* file = row.slot("file");
  if (row.does == Does::remote) {
    base = {{.is_remote = true}};
  } else if (row.does == Does::waits) {
    apply_setters({.node = call.node}, base);
  } else if (const Slot* of = row.slot("of")) {
    base = subjects_of(passed(call, *of).values);
  } else if (file == nullptr || (row.does == Does::sets && passed(call, *file).node == nullptr)) {
    base = subjects_of(
        evaluator_.receiver_of(call.node->form == code::Form::assign ? *call.node->items.front() : *call.node));
  }
  return base.empty() ? Subjects(1) : base;
}

Subjects Tracer::narrowed(const Subjects& subjects, const Match& call, std::string_view kind) {
  const Slot* slot = call.row->slot(kind);
  if (slot == nullptr) return subjects;
  const bool is_artboard = kind == "artboard";
  const Passed given = passed(call, *slot);
  const code::Values names = names_in(given.values);
  Subjects result;
  for (Subject subject : subjects) {
    std::optional<std::string>& part = is_artboard ? subject.target.scene : subject.target.machine;
    const code::Values possible = code::under(names, subject.conditions);
    if (is_artboard) subject.target.machine.reset();
    if (is_artboard) part = part.value_or("");
    if (possible.empty()) {
      add_subjects(result, {subject});
      continue;
    }
    for (const code::Value& absence : given.absences)
      if (!absence.conditions.empty()) add_subjects(result, {subject}, absence.conditions);
    for (const code::Value& name : possible) {
      part = name.kind == code::Value::Kind::text && (is_artboard || !name.text.empty()) ? std::optional(name.text)
                                                                                         : std::nullopt;
      add_subjects(result, {subject}, name.conditions);
    }
  }
  return result;
}

/// The one view model that values name, as a text or through a source such as `Named("Pet").defaultInstance()`.
std::optional<std::string> Tracer::model_named_by(const code::Values& values, int depth) {
  constexpr int longest_chain = 4;
  const code::Values names = names_in(values);
  if (names.size() != 1 || depth > longest_chain) return std::nullopt;
  if (names.front().kind == code::Value::Kind::text) return names.front().text;
  const code::Node& node = *names.front().node;
  if (!node.is_call()) return std::nullopt;
  const auto source = match(node);
  const Slot* slot = source ? source->row->slot(kinds::view_model) : nullptr;
  return model_named_by(slot != nullptr ? passed(*source, *slot).values : evaluator_.receiver_of(node), depth + 1);
}

Subjects Tracer::with_model(Subjects subjects, const Match& call) {
  for (const Slot& slot : call.row->slots) {
    const bool is_property = slot.kind == kinds::property;
    if (!is_property && slot.kind != kinds::view_model && slot.kind != "own_model") continue;
    const Passed given = passed(call, slot);
    if (given.node == nullptr && slot.kind != "own_model") continue;
    // Code may bind an instance of any view model.
    const bool may_be_rebound =
        call.node->file->text.find("bindViewModelInstance") != std::string::npos && !call.node->is_call();
    const std::optional<std::string> name = given.node != nullptr ? model_named_by(given.values, 0)
                                            : may_be_rebound      ? std::nullopt
                                                                  : std::optional<std::string>("");
    for (Subject& each : subjects) {
      Target& target = each.target;
      const bool goes_in = is_property && slot.type == "view-model" && name;
      target.holder = goes_in ? target.holder + *name + "/" : "";
      if (!goes_in) target.model = is_property ? std::nullopt : name;
    }
  }
  return subjects;
}

Subjects Tracer::given_by(const Match& call) {
  if (depth_ >= deepest_trace) return Subjects(1);
  ++depth_;
  Subjects given = with_model(narrowed(narrowed(base_of(call), call, "artboard"), call, "machine"), call);
  --depth_;
  for (Subject& each : given) {
    each.certainty = call.is_doubtful || call.row->does == Does::reads ? Certainty::maybe : Certainty::sure;
    if (call.row->does != Does::same || !call.row->role.empty()) each.role = call.row->role;
  }
  return given;
}

/// Any other call is taken to pass on the files that go into it.
Subjects Tracer::trace_call(const code::Node& call) {
  if (const std::string id = view_id_in(call); !id.empty()) return shown_by_view(id, *call.file, false);
  if (const auto known = match(call)) return given_by(*known);
  Subjects carried = call.head != nullptr && call.head->form == code::Form::member
                         ? subjects_of(evaluator_.receiver_of(call))
                         : Subjects{};
  const CallRow* type = player_type_in(name_of(call).first, *call.file);
  if (type == nullptr && call.form == code::Form::call)
    for (const code::Node* argument : call.items) add_subjects(carried, subjects_of(evaluator_.of(argument)));
  const auto is_bare = [](const Subject& each) { return !each.has_file() && !each.is_remote; };
  if (!std::all_of(carried.begin(), carried.end(), is_bare)) std::erase_if(carried, is_bare);
  if (type != nullptr) return {{.certainty = Certainty::sure, .role = type->role}};
  return at_most_maybe(carried);
}

Subjects Tracer::trace_member(const code::Node& member) {
  if (const std::string raw = resource_named(member, "raw"); !raw.empty())
    return {{.target = {{FileName::Way::raw, raw, member.file->path}}}};
  if (const auto known = match(member); known && !known->is_doubtful) return given_by(*known);
  // A bare name may be inherited, so an unrelated layout's view of that id says nothing of it.
  const bool is_bare = member.form == code::Form::name;
  if (Subjects shown = shown_by_view(member.name, *member.file, is_bare); !shown.empty()) return shown;
  Subjects subjects = is_bare ? Subjects{} : at_most_maybe(subjects_of(evaluator_.receiver_of(member)));
  if (subjects.empty()) subjects.emplace_back();
  const std::string prefix(player_.kind);
  const bool is_view = member.name.starts_with(prefix + "View") || member.name.starts_with(prefix + "Animation");
  for (Subject& each : subjects)
    if (player_.is_mentioned(member.name)) each.certainty = is_view ? Certainty::sure : Certainty::maybe;
  return subjects;
}

/// A type of the project is the player's if it extends one of the player's types.
Subjects Tracer::trace_object(const code::Node& type) {
  const code::Node* top = &type;
  while (program_.base_of(*top) != nullptr) top = program_.base_of(*top);
  if (player_type_in(code::bare_type(top->type), *top->file) == nullptr) return {{.certainty = Certainty::foreign}};
  Subjects subjects;
  for (const code::Node* call : evaluator_.delegations(*top))
    if (const auto known = match(*call)) add_subjects(subjects, given_by(*known));
  return subjects.empty() ? Subjects{{.certainty = Certainty::sure}} : subjects;
}

Subjects Tracer::trace(const code::Value& value) {
  using ValueKind = code::Value::Kind;
  const code::Node& node = *value.node;
  switch (value.kind) {
    case ValueKind::object: return trace_object(*value.owner);
    case ValueKind::function:
      return at_most_maybe(subjects_of(evaluator_.results({.kind = ValueKind::function, .node = &node})));
    case ValueKind::list:
      return at_most_maybe(subjects_of(evaluator_.elements({{.kind = ValueKind::list, .node = &node}})));
    case ValueKind::opaque: break;
    default: return {};
  }
  if (node.is_call()) return trace_call(node);
  if (node.form == code::Form::member || node.form == code::Form::name) return trace_member(node);
  if (is_file_import(node) && player_.is_path(node.type))
    return {{.target = {{FileName::Way::module, node.type, node.file->path}}, .certainty = Certainty::maybe}};
  return {{.certainty = player_.is_mentioned(node.name) ? Certainty::maybe : Certainty::unknown}};
}

Subjects Tracer::subjects_of_one(const code::Value& value) {
  Subjects subjects;
  if (value.kind == code::Value::Kind::text) {
    if (!player_.is_path(value.text)) return {{.certainty = Certainty::foreign}};
    const FileName name{FileName::Way::guess, value.text, value.node->file->path};
    add_subjects(subjects, {is_url(value.text) ? Subject{.is_remote = true} : Subject{.target = {name}}},
                 value.conditions);
    return subjects;
  }
  if (depth_ >= deepest_trace) return Subjects(1);
  const auto [entry, is_new] = traced_.try_emplace({value.node, value.kind}, 1);
  if (is_new) {
    ++depth_;
    Subjects traced = trace(value);
    if (traced.empty()) traced.emplace_back();
    const auto known = match(*value.node);
    if (!known || (known->row->does != Does::waits && known->row->does != Does::same)) apply_setters(value, traced);
    --depth_;
    entry->second = std::move(traced);
  }
  add_subjects(subjects, entry->second, value.conditions);

  if (value.kind != code::Value::Kind::opaque || value.text.empty()) return subjects;
  const CallRow* type = player_type_in(value.text, *value.node->file);
  const std::string_view declared = code::bare_type(value.text);
  const bool says_nothing =
      declared.size() < 2 || declared == "var" || declared == "any" || declared == "Any" || declared == "dynamic";
  for (Subject& each : subjects) {
    if (type != nullptr) {
      each.certainty = Certainty::sure;
      if (!type->role.empty()) each.role = type->role;
    } else if (each.certainty != Certainty::sure && !says_nothing) {
      each.certainty = player_.is_mentioned(value.text) ? Certainty::maybe : Certainty::foreign;
    }
  }
  return subjects;
}

Subjects Tracer::subjects_of(const code::Values& values) {
  Subjects subjects;
  Subjects of_empty_boxes;
  for (const code::Value& value : values)
    if (value.kind != code::Value::Kind::constant && value.kind != code::Value::Kind::absent)
      add_subjects(is_empty_box(value) ? of_empty_boxes : subjects, subjects_of_one(value));
  // A box that holds nothing yet is no other view, unless a call gave it a file.
  const auto has_file = [](const Subject& each) { return each.has_file() || each.is_remote; };
  if (std::any_of(subjects.begin(), subjects.end(), has_file)) std::erase_if(of_empty_boxes, std::not_fn(has_file));
  add_subjects(subjects, of_empty_boxes);
  return subjects;
}

}  // namespace animaudit::project

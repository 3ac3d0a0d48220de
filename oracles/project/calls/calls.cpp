#include "oracles/project/calls/calls.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <utility>
#include "oracles/code/signature.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/calls/decoders.hpp"
#include "oracles/project/calls/doubts.hpp"
#include "oracles/project/calls/events.hpp"
#include "oracles/project/calls/key_paths.hpp"
#include "oracles/project/calls/sharing.hpp"

namespace animaudit::project {
namespace {

using Action = Use::Action;

constexpr std::string_view computed = "a name that is passed to it is computed at run time";
constexpr std::string_view downloaded = "its file is downloaded at run time";
constexpr std::string_view ruled_out = "the code may never pass this name to the call";

/// The kinds of slot that say how a call works. Any other takes a name that the file must have.
bool takes_a_name(const Slot& slot) {
  static const std::set<std::string_view> others{"file",
                                                 "package",
                                                 "bundle",
                                                 "ending",
                                                 "of",
                                                 "in",
                                                 "path",
                                                 "attach",
                                                 "is_machine",
                                                 "name",
                                                 "callback",
                                                 "own_model",
                                                 kinds::first_timeline,
                                                 kinds::any_machine,
                                                 kinds::frame,
                                                 kinds::decoder,
                                                 kinds::bound_model,
                                                 kinds::key_path,
                                                 kinds::loader,
                                                 kinds::images,
                                                 kinds::fonts,
                                                 kinds::live_text,
                                                 kinds::merge_paths};
  return !others.contains(slot.kind);
}

/// What a slot supplies to the file; empty if nothing. A callback supplies what its argument says, such as `IMAGE`.
std::string_view supply_in(const Slot& slot, const code::Node& argument) {
  if (slot.kind == "callback")
    return argument.name == "IMAGE" ? kinds::images : argument.name == "TYPEFACE" ? kinds::fonts : "";
  for (const std::string_view kind : {kinds::images, kinds::fonts, kinds::live_text, kinds::merge_paths})
    if (slot.kind == kind) return kind;
  return {};
}

/// From `findSMI<SMITrigger>(..)` or `findInput<bool>(..) as SMIBool`. A trigger is an input of `bool` too.
std::string input_type_of(const code::Node& call) {
  static const std::map<std::string_view, std::string> types{{"SMIBool", "boolean"},         {"SMIBoolean", "boolean"},
                                                             {"SMITrigger", "trigger"},      {"SMINumber", "number"},
                                                             {"bool", "boolean or trigger"}, {"double", "number"}};
  for (const std::string& type : {call.parent->form == code::Form::cast ? call.parent->type : "", call.type})
    if (const auto found = types.find(code::bare_type(type)); found != types.end()) return found->second;
  return {};
}

std::string place_in_words(const code::Node& node) { return fmt::format("{}:{}", node.file->path, node.line); }

std::string_view why_unknown(const Subjects& subjects) {
  if (!subjects.front().is_remote) return "its file is chosen at run time";
  const bool may_be_local = std::any_of(subjects.begin(), subjects.end(), std::mem_fn(&Subject::may_be_local));
  return may_be_local ? "its file is chosen or downloaded at run time" : downloaded;
}

bool is_only_remote(const Subject& subject) { return subject.is_remote && !subject.may_be_local; }

bool is_true(const code::Value& value) { return value.kind == code::Value::Kind::constant && value.text == "true"; }

class CallReader {
 public:
  CallReader(const Player& player, code::Program& program, const std::vector<DeclaredView>& views,
             const PlatformOf& platform_of)
      : player_(player),
        program_(program),
        platform_of_(platform_of),
        tracer_(player, program, evaluator_, views, platform_of) {}

  std::vector<Use> run() && {
    for (std::size_t text = 0; text < program_.texts().size(); ++text)
      if (player_.may_be_called(platform_of_(program_.texts()[text].path).id, program_.texts()[text].content))
        program_.load(text);
    const std::vector<const code::SourceFile*> about_player = program_.loaded();
    for (const code::SourceFile* file : about_player) tracer_.note_setters(*file);
    for (const code::SourceFile* file : about_player) read_file(*file);
    // Following values brought in more files, which may use what the first ones made.
    const std::vector<const code::SourceFile*> related = program_.loaded();
    for (std::size_t next = about_player.size(); next < related.size(); ++next) read_file(*related[next]);
    for (const code::SourceFile* file : about_player) read_stray_paths(*file);
    return std::move(uses_);
  }

 private:
  void read_file(const code::SourceFile& file) {
    const std::size_t first_use = uses_.size();
    loads_remotely_ = false;
    for (const code::Node* node : file.nodes) {
      if (node->form == code::Form::equals) read_comparison(*node);
      if (node->form == code::Form::member && node->name == "name") read_key(*node);
      if (node->form == code::Form::variable && node->label == "name" && !node->body.empty()) read_pattern(*node);
      if (node->form == code::Form::choice && node->head != nullptr) read_switch(*node);
      if (is_file_import(*node) && node->items.empty() && player_.is_surely_path(node->type)) {
        call_ = {.node = node, .name = "import"};
        add({.action = Action::loads,
             .name = node->type,
             .targets = {{{FileName::Way::module, node->type, file.path}}}},
            *node);
      }
      if (const auto call = tracer_.may_take_a_name(*node) ? tracer_.match(*node) : std::nullopt) {
        read_call(*call);
      } else if (node->is_call()) {
        read_unknown_call(*node);
      }
    }
    for (std::size_t at = first_use; loads_remotely_ && at < uses_.size(); ++at)
      if (uses_[at].targets.empty() && uses_[at].doubt.empty() && uses_[at].action != Action::unchecked)
        uses_[at].doubt = "its file may be one that is downloaded";
    read_unread(file);
  }

  /// A call of the player's that the table lacks may take a name too.
  void read_unknown_call(const code::Node& call) {
    if (!tracer_.is_unknown_call(call)) return;
    call_ = {.node = &call, .name = std::string(code::callee_name(call))};
    leave("animaudit does not know this call", call);
  }

  /// A syntax error matters only where it hides something of the player's.
  void read_unread(const code::SourceFile& file) {
    for (const code::Node* part : file.unread) {
      const bool is_read = std::any_of(uses_.begin(), uses_.end(), [&](const Use& use) {
        return use.path == file.path && use.line >= part->line &&
               use.line <=
                   part->line + static_cast<std::size_t>(std::count(part->source.begin(), part->source.end(), '\n'));
      });
      if (is_read || part->source.find('(') == std::string_view::npos ||
          !player_.may_be_called(tracer_.dialect_of(file), part->source))
        continue;
      uses_.push_back({.action = Action::unchecked,
                       .name = "its syntax was not understood",
                       .through = "the code here",
                       .path = file.path,
                       .line = part->line});
      return;
    }
  }

  /// A path that was not followed to a call may still be loaded.
  void read_stray_paths(const code::SourceFile& file) {
    for (const code::Node* node : file.nodes) {
      if (node->form != code::Form::text || node->parent->form == code::Form::join ||
          !player_.is_surely_path(node->name) || followed_paths_.contains(node) ||
          node->name.ends_with(".airbnb.lottie") || node->name.find("://") != std::string::npos)
        continue;
      call_ = {.node = node, .name = "the path"};
      add({.action = Action::loads,
           .name = node->name,
           .targets = {{{FileName::Way::guess, node->name, file.path}}},
           .doubt = "no call was seen to load it"},
          *node);
    }
  }

  void add(Use use, const code::Node& where) {
    use.through = call_.name;
    use.path = where.file->path;
    use.line = where.line;
    if (!where.is_within(*call_.node) && where.file != call_.node->file) use.called_at = place_in_words(*call_.node);
    if (call_.is_doubtful) use.doubt = fmt::format("what it is called on may not be {}'s", player_.name);
    const auto [first, end] = by_place_.equal_range(&where);
    if (std::any_of(first, end, [&](const auto& each) { return uses_[each.second] == use; })) return;
    by_place_.emplace(&where, uses_.size());
    uses_.push_back(std::move(use));
  }

  /// Where a name is reported: at its literal or, on some platforms, at the call that is given a constant.
  const code::Node& place_of(const code::Value& name, const code::Node& argument) {
    const bool is_constant = name.conditions.empty() && platform_of_(argument.file->path).reports_constants_at_call;
    return is_constant ? argument : *name.node;
  }

  void leave(std::string_view why, const code::Node& where) {
    if (!call_.is_doubtful)
      add({.action = Action::unchecked, .name = std::string(why), .is_downloaded = why == downloaded}, where);
  }

  void read_files(const Subjects& base) {
    for (const Slot& slot : call_.row->slots) {
      const code::Node* argument = slot.kind == "file" ? tracer_.passed(call_, slot).node : nullptr;
      if (argument == nullptr) continue;
      const bool is_unknown =
          std::none_of(base.begin(), base.end(), [](const Subject& each) { return each.has_file(); });
      loads_remotely_ |= is_unknown && slot.type.empty() && speaks_of_downloads(argument->file->text);
      const bool takes_a_path = !slot.type.empty() && call_.row->does == CallRow::Does::gives;
      if (takes_a_path && is_unknown) leave(why_unknown(base), *argument);
      // One wrapper may be given both a file of the project and an address.
      if (takes_a_path && !is_unknown && std::ranges::any_of(base, is_only_remote)) leave(downloaded, *argument);
      for (const Subject& each : base) {
        const bool is_any_resource =
            call_.row->does == CallRow::Does::reads &&
            (each.target.file.way == FileName::Way::raw || !player_.is_surely_path(each.target.file.name));
        // An import is reported where it stands, and only this call tells which player gets the file.
        if (!each.file_name && each.target.file.way == FileName::Way::module && call_.row->does != CallRow::Does::reads)
          add({.action = Action::shows, .targets = {{each.target.file}}}, *argument);
        if (!each.file_name || is_any_resource) continue;
        followed_paths_.insert(each.file_name->node);
        // What reads the bytes has reported them.
        const bool is_reported = each.file_name->kind == code::Value::Kind::text && !call_.is_doubtful &&
                                 !reported_files_.insert({each.file_name->node, each.target.file.name}).second;
        if (!is_reported)
          add({.action = Action::loads,
               .name = each.target.file.way == FileName::Way::bundle ? each.file_name->text : each.target.file.name,
               .targets = {{each.target.file}},
               .written_at = place_in_words(*each.file_name->node),
               .doubt = std::string(may_be_ruled_out(*each.file_name, *call_.node) ? ruled_out : ""),
               .may_be_other_media = !each.file_name->conditions.empty() || slot.type == "asset-or-raw",
               .is_for_one_platform = is_for_one_platform(*each.file_name, *call_.node),
               .is_for_some_builds = asks_for_its_build(*call_.node),
               .fails_silently = slot.type == "hint"},
              place_of(*each.file_name, *argument));
      }
      return;
    }
  }

  void read_call(const Match& call) {
    call_ = call;
    const Subjects base = tracer_.base_of(call);
    loads_remotely_ |= std::any_of(base.begin(), base.end(), [](const Subject& each) { return each.is_remote; });
    if (call.row->does == CallRow::Does::remote) leave(downloaded, *call.node);
    read_files(base);
    const Subjects shown = tracer_.narrowed(base, call, "artboard");
    read_unnamed_start(shown);
    if (const Slot* slot = call.row->slot(kinds::any_machine);
        slot != nullptr && tracer_.passed(call, *slot).node == nullptr && !targets_of(shown).empty())
      add_for(shown, {.kind = kinds::any_machine, .type = slot->type}, {.node = call.node}, *call.node);
    if (call.row->slot("artboard") != nullptr) note_shown(shown);
    for (const Slot& slot : call.row->slots) {
      const Passed passed = tracer_.passed(call, slot);
      if (slot.kind == "bind" &&
          (passed.node != nullptr ? std::any_of(passed.values.begin(), passed.values.end(), is_true)
                                  : !slot.position && slot.labels.empty()))
        for (const code::Value& flag : passed.node != nullptr ? passed.values : code::Values{{.node = call.node}})
          if (passed.node == nullptr || is_true(flag)) add_for(shown, {.kind = kinds::bound_model}, flag, *call.node);
      if (passed.node == nullptr) continue;
      if (slot.kind == "loader" && !passed.values.empty())
        add({.action = Action::supplies, .kind = kinds::loader, .targets = targets_of(base)}, *passed.node);
      if (slot.type == "data") refuse_texts(passed);
      if (slot.kind == kinds::frame) read_frames(slot, passed, base);
      if (slot.kind == "keys") read_key_paths(slot, passed, base);
      if (slot.kind == kinds::decoder) read_decoders(slot, passed, base);
      read_supplies(slot, passed, base);
      if (takes_a_name(slot))
        read_names({.kind = slot.kind,
                    .type = slot.type == "?" ? input_type_of(*call.node) : slot.type,
                    .fails_silently = slot.type.starts_with("silent")},
                   passed,
                   slot.kind == kinds::artboard   ? base
                   : slot.kind == kinds::instance ? tracer_.with_model(shown, call)
                                                  : shown);
    }
  }

  /// The slot's labels are those that name something to play. It matters only if the call starts playing by itself.
  void read_unnamed_start(const Subjects& shown) {
    const Slot* slot = call_.row->slot(kinds::first_timeline);
    if (slot == nullptr || tracer_.passed(call_, *slot).node != nullptr) return;
    const code::Values starts = tracer_.passed(call_, {.labels = {"autoplay"}}).values;
    const bool starts_by_itself = slot->type == "at-once" || call_.node->form == code::Form::markup ||
                                  std::any_of(starts.begin(), starts.end(), is_true);
    for (const Subject& each : shown)
      if (starts_by_itself && each.has_file())
        add({.kind = kinds::first_timeline, .targets = {each.target}, .fails_silently = true},
            each.file_name ? *each.file_name->node : *call_.node);
  }

  void read_frames(const Slot& slot, const Passed& passed, const Subjects& subjects) {
    for (const code::Value& frame : passed.values)
      if (frame.kind == code::Value::Kind::constant && text::is_digit(frame.text.front()) && frame.text != "0" &&
          !targets_of(subjects).empty())
        add_for(subjects, {.kind = kinds::frame, .name = frame.text, .fails_silently = slot.type == "silent"}, frame,
                place_of(frame, *passed.node));
  }

  void refuse_texts(const Passed& passed) {
    for (const code::Value& value : passed.values)
      if (value.kind == code::Value::Kind::text && player_.is_path(value.text))
        add({.action = Action::misuses,
             .name = fmt::format("it takes the parsed animation, and throws when it is given the text {}",
                                 text::quoted(value.text))},
            *value.node);
  }

  void read_key_paths(const Slot& slot, const Passed& passed, const Subjects& subjects) {
    for (const KeyPathValue& path : key_paths_in(*call_.node, slot, passed.values, evaluator_)) {
      if (path.keys.empty()) {
        leave(computed, *passed.node);
      } else {
        add_for(
            subjects,
            {.kind = kinds::key_path, .name = text::join(path.keys, "/"), .steps = path.keys, .fails_silently = true},
            {.node = passed.node, .conditions = path.conditions}, path.place != nullptr ? *path.place : *passed.node);
      }
    }
  }

  void read_decoders(const Slot& slot, const Passed& passed, const Subjects& subjects) {
    for (const code::Value& value : passed.values) {
      Use use = decoder_in(value);
      if (!slot.type.empty()) use.type = slot.type;
      use.targets = targets_of(subjects);
      add(std::move(use), *passed.node);
    }
  }

  /// What the app does for a file that the file cannot do for itself.
  void read_supplies(const Slot& slot, const Passed& passed, const Subjects& subjects) {
    const std::string_view kind = supply_in(slot, *passed.node);
    if (kind.empty()) return;
    for (const code::Value& value : passed.values) {
      const bool is_folder = slot.kind == "images" && slot.type.empty() && value.kind == code::Value::Kind::text;
      if (value.kind != code::Value::Kind::constant || is_true(value))
        add({.action = Action::supplies,
             .kind = kind,
             .name = is_folder ? value.text : "",
             .targets = targets_of(subjects)},
            *passed.node);
    }
  }

  /// A default artboard has no name to check, and is in use all the same.
  void note_shown(const Subjects& shown) {
    for (const Subject& each : shown)
      if (!each.is_remote) add({.action = Action::shows, .targets = {each.target}}, *call_.node);
  }

  /// What a test compares a text with, if that is the name of an input or of an event.
  struct Tested {
    Use wanted;
    Subjects subjects;
  };

  std::optional<Tested> tested_by(const code::Node& name) {
    if (!tracer_.is_about_player(*name.file)) return std::nullopt;
    if (const code::Values events =
            player_.event_word.empty() ? code::Values{} : events_named_by(name, evaluator_, player_.event_word);
        !events.empty()) {
      const Subjects sources = tracer_.subjects_of(events);
      call_ = {.node = name.parent, .row = &no_slots_, .name = "the test of an event's name"};
      return Tested{{.kind = kinds::event, .fails_silently = true}, sources};
    }
    if (name.form != code::Form::member || name.name != "name") return std::nullopt;
    const Subjects inputs = tracer_.subjects_of(evaluator_.receiver_of(name));
    if (inputs.empty() ||
        !std::all_of(inputs.begin(), inputs.end(), [](const Subject& each) { return each.role == "inputs"; }))
      return std::nullopt;
    call_ = {.node = name.parent, .row = &no_slots_, .name = "the test of an input's name"};
    return Tested{{.kind = kinds::input}, inputs};
  }

  /// `inputs.find(input => input.name == "jump")`.
  void read_comparison(const code::Node& equals) {
    for (std::size_t side = 0; equals.items.size() == 2 && side < 2; ++side)
      if (const auto tested = tested_by(*equals.items[side]))
        read_names(tested->wanted, {equals.items[1 - side], evaluator_.of(equals.items[1 - side])}, tested->subjects);
  }

  /// `handlers[event.name]` and `[input.name, input]` match names to identifiers, which are not followed.
  void read_key(const code::Node& name) {
    const code::Form holder = name.parent->form;
    if ((holder == code::Form::index || holder == code::Form::list || holder == code::Form::pair) && name.is_item() &&
        tested_by(name)) {
      call_.name = "the name that is used as a key";
      leave("the keys that go with it are not followed", name);
    }
  }

  /// Dart's `case SMINumber(name: "level")`.
  void read_pattern(const code::Node& field) {
    const std::string& type = field.parent->type;
    if (!tracer_.is_about_player(*field.file) || player_.event_word.empty() ||
        (!type.starts_with("SMI") && !type.starts_with(player_.name)))
      return;
    const bool is_event = type.ends_with("Event");
    call_ = {.node = field.parent, .row = &no_slots_, .name = "the pattern"};
    read_names({.kind = is_event ? kinds::event : kinds::input, .fails_silently = is_event},
               {field.body.front(), evaluator_.of(field.body.front())},
               tracer_.subjects_of(evaluator_.of(field.parent)));
  }

  void read_switch(const code::Node& choice) {
    const auto tested =
        choice.items.empty() || choice.items.front()->label.empty() ? std::nullopt : tested_by(*choice.head);
    if (!tested) return;
    for (const code::Node* option : choice.items) {
      if (option->label.empty()) continue;
      const std::size_t label = option->source.find(option->label);
      Use use = tested->wanted;
      use.name = option->label;
      if (label != std::string_view::npos && label > 0 &&
          (option->source[label - 1] == '"' || option->source[label - 1] == '\'')) {
        add_for(tested->subjects, use, {.node = option}, *option);
      } else if (option->label != "_") {
        leave(computed, *option);
      }
    }
  }

  /// The values of another slot of the call, as far as they can go with `name`.
  code::Values beside(const code::Value& name, std::string_view kind) {
    const Slot* slot = call_.row->slot(kind);
    return slot != nullptr ? code::under(tracer_.passed(call_, *slot).values, name.conditions) : code::Values{};
  }

  void read_names(const Use& wanted, const Passed& passed, const Subjects& subjects) {
    const bool leads_nowhere =
        passed.values.empty() && passed.absences.empty() && passed.node->form != code::Form::constant;
    if (leads_nowhere) leave(computed, *passed.node);
    for (const code::Value& name : tracer_.names_in(passed.values)) {
      const bool is_text = name.kind == code::Value::Kind::text;
      // `play(Loop.ONESHOT)`, `artboard(0)` and `{...props}` pass no name.
      if (!is_text && (name.kind != code::Value::Kind::opaque || name.node->form == code::Form::record ||
                       name.node->source.starts_with("Loop") || wanted.type.ends_with("or-frame")))
        continue;
      if (!is_text) leave(computed, *passed.node);
      if (is_text && name.text.empty()) continue;
      Use use = wanted;
      if (is_text && may_be_ruled_out(name, *call_.node)) use.doubt = ruled_out;
      use.name = name.text;
      const code::Values is_machine = beside(name, "is_machine");
      if (!is_machine.empty())
        use.kind = is_machine.size() > 1 || is_machine[0].kind != code::Value::Kind::constant
                       ? kinds::animation_or_machine
                   : is_true(is_machine[0]) ? kinds::machine
                                            : use.kind;
      read_within(use, name, place_of(name, *passed.node), subjects);
    }
  }

  /// An input lies in a machine or at a path, and a text run may lie at a path.
  void read_within(Use use, const code::Value& name, const code::Node& place, const Subjects& subjects) {
    const bool is_known = name.kind == code::Value::Kind::text;
    code::Values outers = beside(name, "path");
    const bool is_nested = !outers.empty();
    if (is_nested && use.kind == kinds::input) use.kind = kinds::nested_input;
    if (!is_nested) outers = beside(name, "in");
    if (use.kind == kinds::text_run) use.within = "";
    if (outers.empty() && is_known) add_for(subjects, use, name, place);
    for (const code::Value& outer : outers) {
      const code::Node& argument = *tracer_.passed(call_, *call_.row->slot(is_nested ? "path" : "in")).node;
      const bool is_text = outer.kind == code::Value::Kind::text;
      if (!is_text) leave(computed, argument);
      use.within = is_text ? std::optional(outer.text) : std::nullopt;
      use.checks_within =
          is_nested || (is_known && place_of(outer, argument).is_within(*call_.node) && place.is_within(*call_.node));
      if (is_text && !use.checks_within)
        add_for(subjects, {.kind = kinds::machine, .name = outer.text}, outer, place_of(outer, argument));
      code::Value together = name;
      together.conditions = outer.conditions;
      if (is_known) add_for(is_text && !is_nested ? or_siblings(subjects, outer.text) : subjects, use, together, place);
    }
  }

  /// A call whose view is not known is taken for that of the source file's only one, if that one goes through a list of
  /// artboards with this machine. Any file would do otherwise, and one of the artboards would excuse the others.
  Subjects or_siblings(const Subjects& subjects, const std::string& machine) {
    if (std::any_of(subjects.begin(), subjects.end(),
                    [](const Subject& each) { return each.has_file() || each.is_remote; }))
      return subjects;
    std::vector<Match> views;
    for (const code::Node* node : call_.node->file->nodes)
      if (const auto view = tracer_.may_take_a_name(*node) ? tracer_.match(*node) : std::nullopt;
          view && view->row->slot("file") != nullptr && view->row->slot("artboard") != nullptr)
        views.push_back(*view);
    const Subjects shown = views.size() == 1 ? tracer_.given_by(views.front()) : Subjects{};
    const auto is_sibling = [&](const Subject& each) {
      return each.target.machine == machine && has_kind(each.conditions, code::Condition::Kind::element);
    };
    return !shown.empty() && std::all_of(shown.begin(), shown.end(), is_sibling) ? shown : subjects;
  }

  /// Empty unless every one has a file.
  static std::vector<Target> targets_of(const Subjects& subjects) {
    std::vector<Target> targets;
    for (const Subject& each : subjects) {
      if (!each.has_file()) return {};
      if (std::find(targets.begin(), targets.end(), each.target) == targets.end()) targets.push_back(each.target);
    }
    return targets;
  }

  void add_for(const Subjects& all, Use use, const code::Value& name, const code::Node& place) {
    code::Conditions conditions = code::conditions_at(*call_.node);
    conditions = code::both(name.conditions, conditions).value_or(name.conditions);
    Subjects subjects;
    std::copy_if(all.begin(), all.end(), std::back_inserter(subjects),
                 [&](const Subject& each) { return code::both(each.conditions, conditions).has_value(); });
    if (subjects.empty()) subjects = all;
    if (std::any_of(subjects.begin(), subjects.end(), [](const Subject& each) { return each.is_remote; })) {
      std::erase_if(subjects, [](const Subject& each) { return each.is_remote; });
      if (subjects.empty()) return leave(why_unknown(all), place);
      use.doubt = "its file may be one that is downloaded";
    }
    use.targets = targets_of(subjects);
    use.written_at = place_in_words(*name.node);
    use.is_shared = !name.node->is_within(*call_.node) && name.conditions.empty();
    if (use.targets.size() < 2 || !is_needed_by_each(subjects, name, call_, program_))
      return add(std::move(use), place);
    for (const Target& target : std::exchange(use.targets, {})) {
      use.targets = {target};
      add(use, place);
    }
  }

  const Player& player_;
  code::Program& program_;
  const PlatformOf& platform_of_;
  code::Evaluator evaluator_{program_, [this](const code::Node& member) {
                               return !player_.calls.named(tracer_.dialect_of(*member.file), member.name).empty();
                             }};
  Tracer tracer_;
  const CallRow no_slots_;
  Match call_;
  bool loads_remotely_ = false;
  std::vector<Use> uses_;
  std::multimap<const code::Node*, std::size_t> by_place_;
  std::set<const code::Node*> followed_paths_;
  std::set<std::pair<const code::Node*, std::string>> reported_files_;
};

}  // namespace

std::vector<Use> read_calls(const Player& player, code::Program& program, const std::vector<DeclaredView>& views,
                            const PlatformOf& platform_of) {
  return CallReader(player, program, views, platform_of).run();
}

}  // namespace animaudit::project

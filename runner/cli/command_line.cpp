#include "runner/cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <map>
#include <memory>

#include "checks/registry.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"
#include "reports/writers.hpp"
#include "runner/cli/bless.hpp"
#include "runner/cli/check.hpp"
#include "runner/cli/completions.hpp"
#include "runner/cli/convert.hpp"
#include "runner/cli/derive.hpp"
#include "runner/cli/diff.hpp"
#include "runner/cli/explain.hpp"
#include "runner/cli/fix.hpp"
#include "runner/cli/init.hpp"
#include "runner/cli/inspect.hpp"
#include "runner/cli/merge.hpp"
#include "runner/cli/reference.hpp"
#include "runner/cli/render.hpp"
#include "runner/cli/rules.hpp"
#include "runner/cli/sample.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/cli/textconv.hpp"
#include "runner/cli/view.hpp"

namespace animaudit::runner {
namespace {

/// Each returns its exit status, and throws UserError when it cannot run.
using Commands = std::map<std::string, std::function<int()>>;

/// An unset variable in a script must not turn a flag off.
CLI::Option* refuse_empty(CLI::Option* option) {
  return option->check([](const std::string& given) { return given.empty() ? "it is empty" : ""; });
}

CLI::Option* add_text(CLI::App& app, const char* name, std::string& value, const char* type, const std::string& help) {
  return refuse_empty(app.add_option(name, value, help)->type_name(type));
}

/// Takes one value each time it is given, so that it never swallows the paths after it.
template <class T>
CLI::Option* add_repeatable(CLI::App& app, const char* name, std::vector<T>& values, const std::string& help) {
  return refuse_empty(app.add_option(name, values, help)->allow_extra_args(false));
}

void add_config_option(CLI::App& app, Request& request) {
  add_text(app, "--config", request.config, "FILE", "Configuration file (default: animaudit.toml, here or above)");
}

void add_character_options(CLI::App& app, CharacterOptions& options) {
  CLI::Option* motion =
      add_text(app, "--motion", options.motion, "FILE", "Play this file's motion on each character, by joint names");
  add_text(app, "--motion-clip", options.motion_clip, "NAME", "Which of its clips (default: the first)")->needs(motion);
  add_repeatable(app, "--map", options.joint_map, "Pairs of joints whose names differ")
      ->delimiter(',')
      ->type_name("MOTION=CHARACTER")
      ->needs(motion);
  add_repeatable(app, "--betas", options.betas, "The shape of a SMPL body")->delimiter(',')->type_name("0.5,-1");
}

void add_run_options(CLI::App& app, Request& request) {
  add_config_option(app, request);
  CLI::Option* render = app.add_flag_callback(
      "--render", [&] { request.render = true; }, "Also judge what is drawn, with Chrome, Chromium or Edge");
  app.add_flag_callback(
         "--no-render", [&] { request.render = false; }, "Do not, whatever the configuration says")
      ->excludes(render);
  add_text(app, "--profile", request.profile, "NAME", "default, release for the strictest gate, or style-transfer");
  app.add_option("-j,--jobs", request.jobs, "Files audited at once (default: one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1, 4096).description(""));
}

void add_output_options(CLI::App& app, Request& request, OutputOptions& options) {
  add_text(app, "--fail-on", request.fail_on, "LEVEL", "error (default) or warning: the least that fails the gate");
  add_text(app, "--format", options.format, "FORMAT",
           "For standard output: " + text::join(reports::format_names(), ", "));
  add_repeatable(app, "--report", options.reports, "Also write a report to a file; repeatable")
      ->type_name("FORMAT=FILE");
  app.add_option("--color", options.colour, "Colour in text output")->check(CLI::IsMember({"auto", "always", "never"}));
  app.add_flag("-v,--verbose", request.verbose, "List every finding, skip and passing case");
  app.add_flag("--junit-files", options.junit_files, "Add file attributes to JUnit cases, for GitLab");
}

CLI::Option* add_shard_option(CLI::App& app, Request& request) {
  return add_text(app, "--shard", request.shard, "I/N", "Take only part I of N; `merge` joins the parts' JSON");
}

void add_team_options(CLI::App& app, CheckOptions& options) {
  Request& request = options.request;
  CLI::Option* baseline =
      add_text(app, "--baseline", request.baseline, "FILE", "Pass the findings that this file knows, unless they grew");
  CLI::Option* write =
      add_text(app, "--write-baseline", request.write_baseline, "FILE", "Accept today's findings into this file");
  CLI::Option* prune =
      app.add_flag("--prune-baseline", request.prune_baseline, "Drop from the baseline what was mended; add nothing");
  app.add_flag("--no-baseline", request.no_baseline, "Report every finding")->excludes(baseline, write, prune);
  CLI::Option* since = app.add_option_function<std::string>(
                              "--since", [&](const std::string& revision) { request.since = revision; },
                              "Audit only what changed since this git revision, and what depends on it")
                           ->type_name("REF");
  CLI::Option* changed =
      app.add_flag("--changed", options.changed, "The same, with the PATHs as the list of changed files")
          ->excludes(since);
  CLI::Option* cache = add_text(app, "--cache", request.cache, "DIR", "Keep results in this folder, and reuse them");
  app.add_flag("--no-cache", request.no_cache, "Leave the configured cache alone")->excludes(cache);
  CLI::Option* shard = add_shard_option(app, request);
  write->excludes(baseline, shard);
  prune->excludes(write, since, changed, shard);
}

void add_gate_options(CLI::App& app, Request& request, OutputOptions& output) {
  add_run_options(app, request);
  add_repeatable(app, "--select", request.select, "Run only these rules or families")
      ->delimiter(',')
      ->type_name("RULES");
  add_repeatable(app, "--ignore", request.ignore, "Do not run these rules or families")
      ->delimiter(',')
      ->type_name("RULES");
  add_output_options(app, request, output);
  add_text(app, "--pictures", output.pictures, "DIR", "Write a picture of each visual finding to this folder");
}

void add_flags(CLI::App& app, CheckOptions& options) {
  app.add_option("PATH", options.request.paths, "What to audit (default: the project)");
  add_gate_options(app, options.request, options.output);
  add_team_options(app, options);
  add_character_options(app, options.character);
}

void add_flags(CLI::App& app, ViewOptions& options) {
  app.add_option("PATH", options.check.request.paths, "What to show (default: the project)");
  app.add_option("--out", options.out, "The page")->required()->type_name("FILE");
  add_gate_options(app, options.check.request, options.check.output);
  add_team_options(app, options.check);
  add_character_options(app, options.check.character);
}

void add_flags(CLI::App& app, DiffOptions& options) {
  app.add_option("OLD_NEW", options.request.paths,
                 "The old side, then the new; with --against, what to compare (default: the project)");
  add_text(app, "--against", options.request.against, "REF",
           "The old side is this git revision; with REF... where HEAD forked from it");
  add_shard_option(app, options.request);
  add_text(app, "--contract", options.request.contract, "NAME",
           "What must hold: " + text::join(checks::contracts(), ", "));
  add_text(app, "--contacts", options.contacts, "FILE", "For foot-cleanup: the contact flags that it used");
  add_repeatable(app, "--contact-order", options.contact_order, "The joint of each channel, or retarget")
      ->delimiter(',')
      ->type_name("JOINTS");
  add_gate_options(app, options.request, options.output);
}

void add_flags(CLI::App& app, MergeOptions& options) {
  app.add_option("REPORT", options.reports, "The JSON reports")->required();
  add_output_options(app, options.request, options.output);
  add_config_option(app, options.request);
}

void add_flags(CLI::App& app, BlessOptions& options) {
  app.add_option("PATH", options.request.paths, "What to bless (default: the project)");
  app.add_flag("--force", options.force, "Also bless assets that have errors");
  add_text(app, "--baseline", options.request.baseline, "FILE", "Bless assets whose errors this file knows");
  add_run_options(app, options.request);
}

void add_flags(CLI::App& app, FixOptions& options) {
  app.add_option("PATH", options.request.paths, "What to repair (default: the project)");
  CLI::Option* out =
      add_text(app, "--out", options.out, "DIR", "Write each changed file at its own path under this folder");
  app.add_flag("--write", options.write, "Write in place, those files that git could restore")->excludes(out);
  app.add_flag("--change-motion", options.change_motion, "Also make the repairs that can be seen");
  app.add_flag("--force", options.force, "Let --out replace existing files")->needs(out);
  add_text(app, "--baseline", options.request.baseline, "FILE", "Pass the remaining findings that this file knows");
  add_gate_options(app, options.request, options.output);
}

void add_flags(CLI::App& app, InspectOptions& options) {
  app.add_option("PATH", options.request.paths, "The asset, or a folder of clips")->required()->expected(1);
  app.add_flag("--json", options.json, "Print JSON");
  add_text(app, "--round-trip", options.round_trip, "OUT",
           "Write a copy of a BVH or Rive file, read it back and compare");
  app.add_flag("--force", options.force, "Let the copy replace an existing file");
  app.add_flag("--deformation", options.deformation, "Compare one-hot with linear blend skinning");
  app.add_option("--animation", options.animation, "A name, or #3 for a position (default: the first)")
      ->type_name("NAME");
  app.add_option("--steps", options.steps, "How many evenly spaced times (default: 25)")
      ->type_name("K")
      ->check(CLI::Range(1, 100'000).description(""));
  add_character_options(app, options.character);
  add_config_option(app, options.request);
}

void add_flags(CLI::App& app, SampleOptions& options) {
  app.add_option("PATH", options.request.paths, "The asset")->required()->expected(1);
  add_repeatable(app, "--frames", options.sample.frames, "Frames, counted from 0 (default: all)")
      ->delimiter(',')
      ->type_name("0,5,9");
  app.add_option("--artboard", options.sample.artboard, "A name, or #3 for a position (default: the first)")
      ->type_name("NAME");
  app.add_option("--animation", options.sample.animation, "A name, or #3 for a position (default: the first)")
      ->type_name("NAME");
  add_repeatable(app, "--times", options.sample.times, "For a keyed clip: seconds")->delimiter(',')->type_name("0,0.5");
  app.add_flag("--vertices", options.sample.vertices, "Also print the skinned vertices");
  app.add_flag("--one-hot", options.sample.one_hot, "Skin each vertex by its largest weight alone")
      ->needs("--vertices");
  add_character_options(app, options.character);
  add_config_option(app, options.request);
}

void add_flags(CLI::App& app, RenderOptions& options) {
  app.add_option("FILE", options.request.paths, "The Rive or Lottie file")->required()->expected(1);
  add_text(app, "--out", options.out, "PICTURE", "A .png of the frames, or a .gif of the whole animation")->required();
  add_repeatable(app, "--frames", options.frames, "Frames, counted from 0; several make a filmstrip (default: 0)")
      ->delimiter(',')
      ->type_name("0,5,9");
  add_text(app, "--artboard", options.artboard, "NAME", "A name, or #3 for a position (default: the first)");
  CLI::Option* animation =
      add_text(app, "--animation", options.animation, "NAME", "A name, or #3 for a position (default: the first)");
  add_text(app, "--machine", options.machine, "NAME", "Play this state machine instead, at 60 frames a second")
      ->excludes(animation);
  add_repeatable(app, "--input", options.inputs,
                 "Set an input or a property of the machine, from frame 0 or the one given; repeatable")
      ->type_name("NAME[=VALUE][@FRAME]")
      ->excludes(animation);
  app.add_option("--size", options.size, "Of a frame's side, in pixels (default: 256)")
      ->type_name("N")
      ->check(CLI::Range(8, 4096).description(""));
  add_config_option(app, options.request);
  app.add_flag("--force", options.force, "Let the picture replace an image that an asset draws");
}

void add_flags(CLI::App& app, ConvertOptions& options) {
  app.add_option("IN_OUT", options.request.paths, "The input, then the output")->required()->expected(2);
  app.add_option("--to", options.to, "The form to write")->required()->check(CLI::IsMember(form_names()));
  app.add_option("--animation", options.animation, "A name, or #3 for a position (default: the first)")
      ->type_name("NAME");
  app.add_option("--every", options.every, "Keep every Nth frame")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000).description(""));
  app.add_option("--multiple-of", options.multiple_of,
                 "Cut the end to a multiple of N frames (default: 4 for joints2d, else 1)")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000).description(""));
  app.add_option("--repair", options.repair, "For joints2d: fill what was not detected from a neighbouring frame")
      ->check(CLI::IsMember({"carry"}));
  add_text(app, "--skeleton", options.skeleton, "YAML",
           "For style-joints and retarget-bvh: a file whose chosen_joints are kept");
  add_config_option(app, options.request);
  app.add_flag("--force", options.force, "Let the output replace an existing file");
}

void add_flags(CLI::App& app, DeriveOptions& options) {
  app.add_option("PROJECT", options.request.paths, "The folder with characters/, config/, video/ and mocap/")
      ->required()
      ->expected(1);
  app.add_option("--out", options.out, "Where each character's bundle goes")->required()->type_name("DIR");
  app.add_flag("--dashboard", options.dashboard, "Also write each character's motion_curves_dashboard.html");
  app.add_flag("--sheet", options.sheet, "Also write sheet.png and sheet.gif: each gesture as filmed and as played");
  add_config_option(app, options.request);
}

void add_flags(CLI::App& app, InitOptions& options) {
  app.add_flag("--force", options.force, "Replace an existing animaudit.toml, CI job or character's manifest");
  CLI::Option* from =
      add_text(app, "--contract", options.contract_from, "FILE", "Add the names of this Rive file as a contract");
  add_text(app, "--for", options.contract_for, "PATTERN",
           "The files that the contract covers (default: those of that name)")
      ->needs(from);
  CLI::Option* git =
      app.add_flag("--git", options.git, "Instead, let `git diff` show what changed in .riv, .glb, .fbx and .npz files")
          ->excludes(from);
  CLI::Option* gestures = add_text(app, "--gestures", options.gestures_from, "ART.riv",
                                   "Instead, write a gesture project for this art, or add it to one")
                              ->excludes(from, git);
  app.add_flag("--ci", options.ci, "Also write the CI job to .github/workflows/animaudit.yml")
      ->excludes(from, git, gestures);
}

void add_flags(CLI::App& app, TextconvOptions& options) {
  app.add_option("FILE", options.path, "The asset")->required()->expected(1);
}

void add_flags(CLI::App& app, RulesOptions& options) {
  app.add_option("--format", options.format, "How to print them; schema is a JSON Schema of animaudit.toml")
      ->check(CLI::IsMember({"text", "json", "markdown", "schema"}));
  app.add_flag("--json", options.json, "The same as --format json");
}

void add_flags(CLI::App& app, ExplainOptions& options) {
  app.add_option("RULE", options.rule, "A rule id or a family")->required();
}

/// Flags of these kinds take names that a registry knows. CLI11 lists the other choices in the type, as "TEXT:{a,b}".
std::vector<std::string> choices_of(const CLI::Option& option) {
  const std::string name = option.get_name();
  if (name == "RULE" || name == "--select" || name == "--ignore") return checks::selectors();
  if (name == "--profile") return {checks::profile_names.begin(), checks::profile_names.end()};
  if (name == "--fail-on") return {"error", "warning"};
  const std::string type = option.get_type_name();
  if (name == "--contract" && type.starts_with("NAME")) return checks::contracts();
  if (name == "--format" && type.starts_with("FORMAT")) return reports::format_names();
  const std::size_t open = type.find('{');
  if (open == std::string::npos) return {};
  const auto listed = text::split(std::string_view(type).substr(open + 1, type.find('}') - open - 1), ',');
  return {listed.begin(), listed.end()};
}

std::string usage_of(const CLI::Option& option) {
  std::string usage = option.get_name();
  if (!option.nonpositional()) {
    // Two arguments that CLI11 takes as one are named as OLD_NEW.
    const bool is_two = usage.find('_') != std::string::npos;
    std::ranges::replace(usage, '_', ' ');
    if (!is_two && option.get_items_expected_max() > 1 && option.get_expected_max() != 1) usage += "...";
    return option.get_required() ? usage : fmt::format("[{}]", usage);
  }
  for (const std::string& letter : option.get_snames()) usage.insert(0, fmt::format("-{}, ", letter));
  if (option.get_items_expected_max() == 0) return usage;
  const std::string type = option.get_type_name();
  const bool lists_choices = type.find('{') != std::string::npos;
  return fmt::format("{} {}", usage, lists_choices ? text::join(choices_of(option), "|") : type);
}

std::vector<CommandOutline> outline(const CLI::App& app) {
  std::vector<CommandOutline> commands;
  for (const CLI::App* command : app.get_subcommands({})) {
    commands.push_back({.name = command->get_name(), .help = command->get_description()});
    for (const CLI::Option* option : command->get_options()) {
      if (!option->nonpositional()) {
        commands.back().choices = choices_of(*option);
        commands.back().arguments.push_back({usage_of(*option), option->get_description()});
      }
      for (const std::string& name : option->get_lnames())
        commands.back().flags.push_back({name, option->get_description(), option->get_items_expected_max() > 0,
                                         choices_of(*option), usage_of(*option)});
    }
  }
  return commands;
}

Commands add_commands(CLI::App& app) {
  Commands commands;
  const auto add = [&]<class Options>(const char* name, int (*run)(const Options&), const char* help) {
    const auto options = std::make_shared<Options>();
    add_flags(*app.add_subcommand(name, help), *options);
    commands[name] = [run, options] { return run(*options); };
  };
  add("check", check, "Audit files, folders and Android packages");
  add("view", view, "Audit, and write one offline HTML page that plays the assets");
  add("diff", diff, "Compare two files, folders or packages");
  add("merge", merge, "Join the JSON reports of a run's shards, or convert one whole report");
  add("bless", bless, "Accept the present state as golden");
  add("fix", fix, "List the repairs that would mend findings, or make them");
  add("inspect", inspect, "Show what an asset holds");
  add("sample", sample, "Print evaluated poses as JSON");
  add("render", render, "Draw frames of a Rive or Lottie file with the official runtime");
  add("convert", convert, "Convert between representations of motion");
  add("derive", derive, "Run the reference gesture pipeline for every character of a project");
  add("init", init, "Look at the project and set it up, add a contract to it, or begin a gesture project");
  add("textconv", textconv, "Print an asset's contents as lines, for `git diff`");
  add("rules", rules, "List the rules");
  add("explain", explain, "Say what a rule measures, why, and how to tune it");
  const CLI::Option* shell = app.add_subcommand("completions", "Print a completion script for a shell")
                                 ->add_option("SHELL")
                                 ->description("Which shell")
                                 ->required()
                                 ->check(CLI::IsMember({"bash", "zsh", "fish"}));
  commands["completions"] = [&app, shell] {
    print(completion_script(shell->as<std::string>(), outline(app)));
    return 0;
  };
  return commands;
}

}  // namespace

int run_command_line(std::vector<std::string> arguments) {
  CLI::App app("A linter and release gate for animation assets.", "animaudit");
  app.set_version_flag("--version", fmt::format("animaudit {}", reports::tool_version()));
  app.footer("Exit status: 0 the gate passed, 1 it failed, 2 it could not run.");
  app.require_subcommand(1);
  app.allow_windows_style_options(false);  // or on Windows a path that begins with a slash is taken for a flag
  const Commands commands = add_commands(app);

  const auto add_page = [&](const char* flag, const char* help, const std::function<std::string()>& write) {
    app.add_flag_callback(flag, [write] { throw CLI::CallForVersion(std::string(text::trim(write())), 0); }, help);
  };
  add_page("--man", "Print the man page",
           [&] { return manual_page(outline(app), app.get_description(), app.get_footer()); });
  add_page("--reference", "Print every command and flag, in Markdown", [&] { return flag_reference(outline(app)); });

  if (arguments.empty()) {
    std::fputs(app.help().c_str(), stderr);
    return 2;
  }
  const std::string name = arguments.front();
  if (!name.starts_with('-') && !commands.contains(name)) {
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const auto& [known, run] : commands) names.push_back(known);
    const std::string help = text::suggestion(name, names);
    throw UserError(
        fmt::format("unknown command {}{}", text::quoted(name), help.empty() ? "; see `animaudit --help`" : help));
  }
  try {
    std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    throw UserError(
        fmt::format("{}; see `animaudit {}--help`", error.what(), commands.contains(name) ? name + " " : ""));
  }
  return commands.at(app.get_subcommands().front()->get_name())();
}

}  // namespace animaudit::runner

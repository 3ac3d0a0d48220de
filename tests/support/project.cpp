#include "tests/support/project.hpp"

#include <nlohmann/json.hpp>

namespace animaudit::test {
namespace {

using Json = nlohmann::json;

std::string plain(const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

[[noreturn]] void unexpected(const Finished& run) {
  throw std::runtime_error("unexpected exit status " + std::to_string(run.status) + "\n" + run.out + run.err);
}

}  // namespace

std::string Answer::at(const std::string& pointer) const {
  return plain(Json::parse(json).at(Json::json_pointer(pointer)));
}

Names Answer::each(const std::string& list, const std::string& pointer) const {
  const Json document = Json::parse(json);
  Names values;
  for (const Json& item : document.at(Json::json_pointer(list)))
    values.push_back(plain(item.at(Json::json_pointer(pointer))));
  return values;
}

Names Audit::rules() const {
  Names ids;
  for (const Found& found : findings)
    if (found.severity != "note") ids.push_back(found.rule);
  return ids;
}

std::vector<Found> Audit::of(std::string_view rule) const {
  std::vector<Found> some = findings;
  std::erase_if(some, [&](const Found& found) { return found.rule != rule; });
  return some;
}

Names Audit::messages(std::string_view rule) const {
  Names texts;
  for (const Found& found : of(rule)) texts.push_back(found.message);
  return texts;
}

Found Audit::only(std::string_view rule) const {
  const std::vector<Found> some = of(rule);
  if (some.size() != 1) throw std::runtime_error("one " + std::string(rule) + " is due in " + at("/findings"));
  return some.front();
}

void Project::bless() const {
  if (!has("animaudit.toml")) run({"init"});
  if (const Finished done = run({"bless"}); done.status != 0) unexpected(done);
}

Answer Project::ask(const Names& arguments) const {
  const Finished done = run(arguments);
  if (done.status > 1) unexpected(done);
  return {done.status, done.out};
}

Audit Project::audit(Names arguments) const {
  arguments.insert(arguments.end(), {"--format", "json"});
  Audit result{ask(arguments)};
  const Json report = Json::parse(result.json);
  for (const Json& f : report.at("findings")) {
    const Json frames = f.value("frames", Json{-1, -1});
    result.findings.push_back({f.at("rule"), f.at("severity"), f.at("path"), f.at("message"), f.value("subject", ""),
                               f.at("fingerprint"), f.value("line", -1), frames[0], frames[1],
                               f.value("measured", Json()).is_number() ? f["measured"].get<double>() : -1});
  }
  result.passed = report.at("project").at("passed");
  for (const Json& asset : report.at("assets")) result.passed.merge(asset.at("passed").get<std::set<std::string>>());
  return result;
}

std::string Project::refusal(const Names& arguments) const {
  const Finished done = run(arguments);
  if (done.status != 2) unexpected(done);
  return done.err;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string replaced_everywhere(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace animaudit::test

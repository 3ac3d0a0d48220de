#include <gmock/gmock.h>

#include "oracles/code/evaluator.hpp"
#include "oracles/code/literals.hpp"
#include "oracles/code/signature.hpp"

namespace animaudit::test {
namespace {

using testing::UnorderedElementsAre;

/// What the arguments of the call `sink(...)` in the first file can be together, joined by "+". What is not known is
/// "?".
std::vector<std::string> reaching_sink(const std::vector<std::pair<std::string, std::string>>& files) {
  std::vector<code::Program::Text> texts;
  texts.reserve(files.size());
  for (const auto& [path, content] : files) texts.push_back({path, code::language_of(path).value(), content});
  code::Program program(std::move(texts));
  code::Evaluator evaluator(program, [](const code::Node&) { return false; });
  const code::Nodes& nodes = program.load(0).nodes;
  const code::Node* sink = *std::find_if(nodes.begin(), nodes.end(), [](const code::Node* node) {
    return node->is_call() && code::callee_name(*node) == "sink";
  });

  const auto text_of = [](const code::Value& value) {
    return value.kind == code::Value::Kind::text ? value.text : "?";
  };
  std::vector<std::string> all;
  for (const code::Value& first : evaluator.of(code::positional_argument(*sink, 0))) {
    if (sink->items.size() == 1) all.push_back(text_of(first));
    for (const code::Value& second : code::under(evaluator.of(code::positional_argument(*sink, 1)), first.conditions))
      all.push_back(text_of(first) + "+" + text_of(second));
  }
  return all;
}

TEST(Code, EachLanguageJoinsAConstantIntoAText) {
  for (const auto& file : std::vector<std::pair<std::string, std::string>>{
           {"a.kt", "const val PET = \"cat\"\nfun main() { sink(\"$PET.riv\") }\n"},
           {"A.java", R"(class A { static final String PET = "cat"; void main() { sink(PET + ".riv"); } })"},
           {"a.swift", "let pet = \"cat\"\nfunc main() { sink(\"\\(pet).riv\") }\n"},
           {"a.dart", "const pet = 'cat';\nvoid main() { sink('${pet}.riv'); }\n"},
           {"a.ts", "const pet = 'cat';\nsink(`${pet}.riv`);\n"}})
    EXPECT_THAT(reaching_sink({file}), UnorderedElementsAre("cat.riv")) << file.first;
}

TEST(Code, TheArgumentsOfOneCallerStayTogether) {
  EXPECT_THAT(reaching_sink({{"a.kt", "fun pet(file: String, sound: String) { sink(file, sound) }\n"},
                             {"b.kt", "fun main() {\n  pet(\"cat\", \"purr\")\n  pet(\"dog\", \"bark\")\n}\n"}}),
              UnorderedElementsAre("cat+purr", "dog+bark"));
}

TEST(Code, AValueIsFollowedThroughAnImportAndAList) {
  EXPECT_THAT(reaching_sink({{"a.ts", "import {pets} from './pets';\npets.forEach(pet => sink(pet.file));\n"},
                             {"pets.ts", "export const pets = [{file: 'cat'}, {file: 'dog'}];\n"}}),
              UnorderedElementsAre("cat", "dog"));
}

TEST(Code, WhatALibraryGivesIsUnknownAndNotNothing) {
  EXPECT_THAT(reaching_sink({{"a.ts", "sink(ready ? 'cat' : fetchName());\n"}}), UnorderedElementsAre("cat", "?"));
}

TEST(Code, EscapesAreThoseOfAllFiveLanguages) {
  EXPECT_EQ(code::unescaped(R"(a\tb\\c\"\$\x41\u00e9\u{1F600}\uD83D\uDE00)"), "a\tb\\c\"$Aé😀😀");
  EXPECT_EQ(code::unescaped(R"(\uZZ\)"), "uZZ\\");
}

}  // namespace
}  // namespace animaudit::test

#include <gmock/gmock.h>

#include "tests/support/marked_lines.hpp"

// Names in the templates of web frameworks.
namespace animaudit::test {
namespace {

class Template : public testing::Test, protected Project {
 protected:
  Template() {
    write("package.json", R"({"dependencies": {"@rive-app/canvas": "2"}})");
    write("public/pet.riv", to_riv(pet()));
    write("public/menu.riv", menu_riv());
  }
  void expect_lines(const std::string& path, const std::string& source) const {
    expect_marked(*this, "app.reference", path, source);
  }
};

TEST_F(Template, VueFollowsPropsLoopsAndHandlers) {
  write("src/PetView.vue", R"vue(<template><canvas ref="canvas" /></template>
<script setup lang="ts">
import { Rive } from '@rive-app/canvas'
const props = withDefaults(defineProps<{ file: string, machine?: string }>(), { machine: 'Brain' })
onMounted(() => new Rive({ src: props.file, stateMachines: props.machine }))
</script>)vue");
  expect_lines("src/Home.vue", R"vue(<template>
  <!-- <PetView file="/old.riv" /> -->
  <pet-view
    class="a
      b"
    file="/gone.riv" x="WRONG" />
  <PetView :file="'/pet.riv'" machine="Menu" /> WRONG
  <PetView v-for="(each, i) in files" :key="i" :file="each" />
  <button @click="player.play('nap')">WRONG</button>
</template>
<script setup>
import { Rive } from '@rive-app/canvas'
const files = ['/pet.riv', '/lost.riv'] // WRONG
const player = new Rive({ src: '/pet.riv' })
</script>)vue");
}

TEST_F(Template, VuesOptionsHaveProps) {
  write("src/Pet.vue", R"vue(<script>
import { Rive } from '@rive-app/canvas'
export default { props: ['board'], mounted() { new Rive({ src: '/pet.riv', artboard: this.board }) } }
</script>)vue");
  expect_lines("src/Home.vue", "<template>\n<Pet board='Main'/>\n<Pet board='Side'/> WRONG\n</template>");
}

TEST_F(Template, VuesConditionsAndLazyComponentsCount) {
  write("src/Art.vue",
        "<script setup>\nimport { Rive } from '@rive-app/canvas'\nconst props = defineProps(['src', 'machine'])\n"
        "new Rive({ src: props.src, stateMachines: props.machine })\n</script>");
  expect_lines("src/Home.vue", R"vue(<script setup>
const Pet = defineAsyncComponent(() => import('./Art.vue'))
const src = computed(() => dark.value ? '/menu.riv' : '/pet.riv')
</script>
<template>
  <Pet :src machine="Brain" /> WRONG
  <Pet v-if="dark" :src machine="Menu" /> DOUBTED
</template>)vue");
}

TEST_F(Template, SvelteHasBothKindsOfProps) {
  for (const char* props :
       {"export let file: string\nexport let machine = 'Brain';", "let { file, machine = 'Brain' } = $props()"}) {
    write("src/Pet.svelte", std::string("<script lang='ts'>\nimport { Rive } from '@rive-app/canvas'\n") + props +
                                "\nnew Rive({ src: `/${file}.riv`, stateMachines: machine })\n</script>");
    expect_lines("src/Home.svelte", R"svelte(<script>
import Pet from './Pet.svelte'
const file = 'gone' // WRONG
</script>
{#if a < b}<Pet file="pet" />{/if}
<Pet {file} />
{#each ['Menu', 'Brain'] as machine}<Pet file="menu" {machine} />{/each} WRONG)svelte");
  }
}

TEST_F(Template, AstroHasItsScriptBetweenDashes) {
  write("src/Pet.astro",
        "---\nconst { file } = Astro.props\n---\n<link rel='preload' href={file} />\n<Rive src={file} />");
  write("src/Home.astro", "---\nimport Pet from './Pet.astro'\n---\n<Pet file='/pet.riv' />\n<Pet file='/gone.riv' />");
  const std::vector<Found> found = audit().of("app.reference");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(std::tie(found[0].path, found[0].line), std::tuple("src/Home.astro", 5));
}

TEST_F(Template, AngularFollowsInputsAndMembers) {
  write("src/pet.component.ts", R"ts(import { Rive } from '@rive-app/canvas';
@Component({ selector: 'app-pet', template: `<canvas></canvas>` })
export class PetComponent {
  @Input() file!: string;
  @Input() machine = 'Brain';
  board = input<string>('Main');
  ngOnInit() { new Rive({ src: this.file, stateMachines: this.machine, artboard: this.board() }); }
})ts");
  write("src/home.component.ts", R"ts(@Component({ selector: 'app-home', templateUrl: './home.component.html' })
export class HomeComponent { menu = '/menu.riv'; })ts");
  expect_lines("src/home.component.html", R"html(<app-pet file="/pet.riv"></app-pet>
<app-pet [file]="menu" machine="Menu" />
<app-pet [file]="menu" machine="Other" /> WRONG
<app-pet file="/pet.riv" board="Side" /> WRONG)html");
  write("src/home.component.ts", "");
  write("src/home.component.html", "");
  expect_lines("src/side.component.ts", R"ts(@Component({ selector: 'app-side', template: `
  <app-pet [file]="file" />
  <app-pet file="/gone.riv" /> WRONG
` })
export class SideComponent { file = '/lost.riv'; } // WRONG)ts");
}

TEST_F(Template, EmberFollowsArguments) {
  write("app/components/pet-view.js", R"js(import Component from '@glimmer/component';
import { Rive } from '@rive-app/canvas';
export default class PetView extends Component {
  start() { new Rive({ src: this.args.file }); }
})js");
  write("app/components/pet-view.hbs", "<canvas {{did-insert this.start}}></canvas>");
  write("app/components/card.hbs", "<PetView @file={{@art}} />");
  expect_lines("app/templates/home.hbs", "<PetView @file='/pet.riv' />\n<Card @art='/gone.riv' /> WRONG");
}

TEST_F(Template, PugIsCountedAsNotChecked) {
  write("src/Pet.vue", "<template lang=\"pug\">\nrive-view(src=\"/pet.riv\" artboard=\"Gone\")\n</template>");
  write("src/menu.pug", "rive-view(src=\"/menu.riv\")");
  std::set<std::string> unread;
  for (const Found& found : audit().of("app.reference"))
    if (found.message.find("does not read this language") != std::string::npos) unread.insert(found.path);
  EXPECT_THAT(unread, testing::ElementsAre("src/Pet.vue", "src/menu.pug"));
}

TEST_F(Template, APageHasCustomElementsAndPreloads) {
  write("index.html", R"html(<link rel=preload href="/pet.riv">
<link rel=preload href="/gone.riv">
<link rel=manifest href="/manifest.json">
<script type="application/ld+json">{"a": "<b"}</script>
<lottie-player src="/star.json" autoplay></lottie-player>
<script src="lottie-player.js"></script>)html");
  write("package.json", R"({"dependencies": {"@rive-app/canvas": "2", "@lottiefiles/lottie-player": "2"}})");
  const std::vector<Found> found = audit().of("app.reference");
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(std::tie(found[0].severity, found[0].line), std::tuple("error", 5));
  EXPECT_EQ(std::tie(found[1].severity, found[1].line), std::tuple("warning", 2));
}

}  // namespace
}  // namespace animaudit::test

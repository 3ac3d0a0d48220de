// Each finding leads somewhere: to the code, to the names that the file has, and to what was removed.
import assert from 'node:assert/strict';

import {report, settle} from './browser.js';
import {clipOf, editedStar, read, skinned, write, writeModel} from './inputs.js';
import {assertChanges, button, countPixels, hasText, inPage, openFinding, options} from './steps.js';

inPage(
  "a finding in an app's code has its line, the file's names and the file playing",
  () => {
    for (const path of [
      'settings.gradle.kts',
      'gradle/libs.versions.toml',
      'app/build.gradle.kts',
      'app/src/main/res/raw/star.json',
    ])
      write(`typo/${path}`, read(`demo/android/${path}`));
    write(
      'typo/app/src/main/Reward.kt',
      read('demo/android/app/src/main/kotlin/Reward.kt').replace('"earn"', '"<b>urn"').replaceAll('\n', '\r\n'),
    );
    return report('check', 'typo');
  },
  async (page) => {
    await openFinding(page, 'android.reference');
    assert.equal(await page.textContent('#chosen mark'), '  10      view.setMinAndMaxFrame("<b>urn")\n');
    await hasText(page, '#names', /the marker 'earn'.*the layer 'Halo'/);
    await assertChanges(page, () => page.locator('#scrubber').fill('12'));
    await page.locator('main a', {hasText: /star.json$/}).click();
    await settle(page);
    await hasText(page, '#status', /The code that uses it has errors/);
    await hasText(page, '#code', /Reward.kt:8 loads it/);
    await hasText(page, '#findings', /Reward.kt · line 10/);
  },
);

const scene = `[gd_scene load_steps=8 format=3]
[ext_resource type="Script" path="res://door.gd" id="1"]
[sub_resource type="Animation" id="open"]
length = 1.0
tracks/0/type = "value"
tracks/0/path = NodePath(".:rotation")
tracks/0/interp = 1
tracks/0/keys = {"times": PackedFloat32Array(0, 1), "transitions": PackedFloat32Array(1, 1), "update": 0, "values": [0.0, 1.5]}
[sub_resource type="AnimationLibrary" id="library"]
_data = {"open": SubResource("open")}
[sub_resource type="AnimationNodeAnimation" id="a"]
animation = &"open"
[sub_resource type="AnimationNodeStateMachineTransition" id="t"]
[sub_resource type="AnimationNodeStateMachine" id="machine"]
states/Shut/node = SubResource("a")
states/Ajar/node = SubResource("a")
states/Opened/node = SubResource("a")
transitions = ["Start", "Shut", SubResource("t"), "Shut", "Opened", SubResource("t"), "Ajar", "Shut", SubResource("t")]
[node name="Door" type="Node2D"]
script = ExtResource("1")
[node name="Player" type="AnimationPlayer" parent="."]
libraries = {"": SubResource("library")}
[node name="Tree" type="AnimationTree" parent="."]
tree_root = SubResource("machine")
anim_player = NodePath("../Player")
`;

inPage(
  'a Godot tree is drawn with its broken reference marked, and its clip is plotted',
  () => {
    write('godot/project.godot', 'config_version=5\n');
    write('godot/door.tscn', scene);
    write(
      'godot/door.gd',
      'extends Node2D\nfunc push():\n\t$Tree["parameters/playback"].travel("Opne")\n\t$Player.play("open")\n',
    );
    return report('check', 'godot');
  },
  async (page) => {
    await openFinding(page, 'Opne');
    await hasText(page, '#chosen mark', /travel\("Opne"\)/);
    assert.deepEqual((await page.locator('.graph text').allTextContents()).sort(), [
      'Ajar',
      'End',
      'Opened',
      'Opne ✗',
      'Shut',
      'Start',
    ]);
    assert.equal(await page.locator('.graph path').count(), 3);
    await hasText(page, '.graph .marked text', /Opne/);
    await openFinding(page, 'engine.state');
    assert.deepEqual(await page.locator('.graph .marked text').allTextContents(), ['Ajar']);
    await hasText(page, '#code', /door.gd:4 uses the name 'open'/);
    await page.keyboard.press('End');
    await hasText(page, '.plot output', /^1.5$/);
    assert.ok(await button(page, 'Record WebM').isHidden());
  },
);

const state = (id, name, transitions) =>
  `--- !u!1102 &${id}\nAnimatorState:\n  m_Name: ${name}\n  m_Transitions: [${transitions}]\n  m_Motion: {fileID: 0}\n`;
const controller = `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!91 &9100000
AnimatorController:
  m_Name: Hero
  m_AnimatorParameters: []
  m_AnimatorLayers:
  - m_Name: Base Layer
    m_StateMachine: {fileID: 1}
--- !u!1107 &1
AnimatorStateMachine:
  m_Name: Base Layer
  m_ChildStates: [{m_State: {fileID: 2}}, {m_State: {fileID: 3}}]
  m_DefaultState: {fileID: 2}
${state(2, 'Idle', '')}${state(3, 'Leap', '{fileID: 4}')}--- !u!1101 &4
AnimatorStateTransition:
  m_DstState: {fileID: 2}
  m_HasExitTime: 1
  m_Conditions: [{m_ConditionMode: 1, m_ConditionEvent: Landed}]
`;

inPage(
  'a Unity controller is drawn with its lost state and its broken transition marked',
  () => {
    write('unity/ProjectSettings/ProjectVersion.txt', 'm_EditorVersion: 2022.3.1f1\n');
    write('unity/Assets/Hero.controller', controller);
    write('unity/Assets/Hero.controller.meta', `fileFormatVersion: 2\nguid: ${'a'.repeat(32)}\n`);
    return report('check', 'unity');
  },
  async (page) => {
    await openFinding(page, 'engine.state');
    await hasText(page, '.graph h3', /States of Base Layer/);
    assert.deepEqual(await page.locator('.graph .marked text').allTextContents(), ['Leap']);
    assert.equal(await page.locator('.graph path').count(), 2);
    await openFinding(page, 'Landed');
    assert.deepEqual(await page.locator('.graph path.marked').allTextContents(), ['Landed']);
  },
);

inPage(
  'a Lottie diff has the markers of both sides and the longer length',
  () =>
    report(
      'diff',
      editedStar('long.json', () => undefined),
      editedStar('cut.json', (star) => Object.assign(star, {op: 30, markers: star.markers.slice(0, 1)})),
    ),
  async (page) => {
    assert.equal(await page.getAttribute('#scrubber', 'max'), '59');
    await hasText(page, '.lane:has-text("old markers")', /shine|earn/);
    assert.equal(await page.getByTitle('shine: frames').count(), 1);
    await page.keyboard.press('End');
    assert.deepEqual(await page.locator('.captions span').allTextContents(), ['old', 'new has ended']);
  },
);

inPage(
  'a clip that was cut short plays on to the end of the old one',
  () => {
    const [head, rows] = read('demo/clips/walk.bvh').split(/(?<=Frame Time:.*\n)/);
    write('brief.bvh', `${head.replace(/Frames:.*/, 'Frames: 20')}${rows.split('\n').slice(0, 20).join('\n')}\n`);
    return report('diff', 'demo/clips/walk.bvh', 'brief.bvh');
  },
  async (page) => {
    assert.equal(await page.getByTitle(/^only old: frames 20–/).count(), 1);
    await page.keyboard.press('End');
    assert.ok((await countPixels(page, (red, _, blue) => red - blue > 70)) > 300);
    assert.equal(await countPixels(page, (red, _, blue) => blue - red > 70), 0);
  },
);

inPage(
  'clips that one side lacks are marked',
  () => {
    const withClips = (path, names) =>
      writeModel(path, (store, primitive) => ({
        ...skinned(store, primitive, 0.5),
        animations: names.map((name) =>
          clipOf(1, 'translation', store('SCALAR', [0, 1]), store('VEC3', [0, 1, 0, name.length, 1, 0]), name),
        ),
      }));
    return report('diff', withClips('before.gltf', ['run', 'jump']), withClips('after.gltf', ['run', 'tumble']));
  },
  async (page) => assert.deepEqual(await options(page, 'Clip'), ['run', 'tumble (only new)', 'jump (only old)']),
);

inPage(
  'a Rive diff offers what was removed, marked by side',
  () => report('diff', 'demo/android/app/src/main/res/raw/pet.riv', 'controls/lamp.riv'),
  async (page) => {
    assert.match((await options(page, 'Artboard')).join(), /^Lamp \(was .+\),Room \(only new\)/);
    await page.getByLabel('Play', {exact: true}).selectOption('state machine Brain (only old)');
    await hasText(page, '.screen:last-child', /^new has no Brain/);
    assert.equal(await button(page, 'happy (only old)').count(), 1);
  },
);

inPage(
  'a renamed input has a control for each side',
  () =>
    report(
      'diff',
      ...['demo/gestures/out/chick', 'broken/renamed-input'].map((bundle) => `${bundle}/chick_babel_tuned_wired.riv`),
    ),
  async (page) => assert.equal(await button(page, 'celebrate (only new)').count(), 1),
);

inPage(
  'a repair is listed on its asset, and leads to its frames',
  () => report('fix', '--change-motion', 'flawed/twitch.bvh'),
  async (page) => {
    const repair = page.getByRole('link', {name: /Head turns 70°.*Repaired/});
    await repair.click();
    await page.waitForFunction(() => /^1[23]$/.test(document.querySelector('#scrubber').value));
    assert.match(await page.textContent('.captions'), /old in orange, new in blue/);
  },
);

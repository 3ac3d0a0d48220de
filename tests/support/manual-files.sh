#!/usr/bin/env bash
# Puts into the working directory, a git repository, the files that the commands on the manual's page $1 name.
# tests/cli/manual_test.cpp has left walk.bvh there, and in .made those that only C++ can make.
set -euo pipefail
demo=$FIXTURES/demo
raw=$demo/android/app/src/main/res/raw

# put FILE PATH...
put() {
  local path
  for path in "${@:2}"; do install -D -m 644 "$1" "$path"; done
}

# put_app BUNDLE...
put_app() {
  local bundle
  cp -r "$demo/android/." .
  put "$raw/pet.riv" .made/base/res/raw/pet.riv
  (cd .made && zip -qr app.aab base)
  for bundle in "$@"; do put .made/app.aab "$bundle"; done
}

put_takes() {
  put "$demo/gestures/characters/fox/fox.riv" fox.riv
  put .made/wave.csv video/wave.csv
}

put_versions() {
  put walk.bvh v1/walk.bvh v2/walk.bvh clips/run.bvh data/walk.bvh
  put "$FIXTURES/flawed/twitch.bvh" clips/wave.bvh
}

case $(basename "$1" .md) in
  README) put_app app.aab && put_takes && put_versions && animaudit init ;;
  android | apps | lottie)
    put_app {,build/,android/}app/{build/,}outputs/bundle/release/app.aab
    put "$raw/star.json" star.json old.json new.json
    ;;
  fbx) put .made/hero.fbx Assets/hero.fbx hero.fbx walk.fbx && put "$demo/characters/mannequin.glb" hero.glb ;;
  gestures) put_takes && mkdir v1 v2 && cp -r "$demo/gestures/." v1 && cp -r "$demo/gestures/." v2 ;;
  landmarks) put .made/wave.csv takes/wave.csv new.csv && put .made/wave.json old.json ;;
  motion-data)
    put_versions
    put walk.bvh raw.bvh fixed.bvh
    put .made/contacts.npy contacts.npy
    put "$FIXTURES/bodies/smpl-layout.npz" smpl.npz
    animaudit convert walk.bvh clip.npz --to rotations
    ;;
  rive | visual) put "$raw/pet.riv" pet.riv pet_cat.riv old/pet.riv new/pet.riv ;;
  skinning) put "$demo/characters/mannequin.glb" hero.glb && ln -s "$FIXTURES" fixtures ;;
  traces)
    put "$demo/traces/greeting.on.trace.jsonl" {run,on}.trace.jsonl
    put "$demo/traces/greeting.off.trace.jsonl" {headless,off}.trace.jsonl
    ;;
  *) put_versions ;;
esac
git add -A
git commit -qm 'Add the files'

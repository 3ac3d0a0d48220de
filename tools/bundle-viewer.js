// usage: node tools/bundle-viewer.js FOLDER. Writes the viewer's page, its scripts and their licence notices.
import {buildSync} from 'esbuild';
import {existsSync, mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';

const [folder = 'build/viewer'] = process.argv.slice(2);
const libraries = {
  app: 'mediabunny',
  plots: 'uplot',
  scene: 'three',
  rive: '@rive-app/canvas-advanced',
  lottie: 'lottie-web',
};

/** @param {string} path */
const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : '');

/** @param {string} name @param {string} text */
function write(name, text) {
  if (read(join(folder, name)) !== text) writeFileSync(join(folder, name), text);
}

/** Rive's package names its licence and its author, and has no licence file. @param {string} library */
function noticeOf(library) {
  const {version, license, author} = JSON.parse(read(`node_modules/${library}/package.json`));
  const terms = read('LICENSE').slice(read('LICENSE').indexOf('Permission'));
  return `${library} ${version}\n\n${read(`node_modules/${library}/LICENSE`) || read(`node_modules/${library}/LICENSE.md`) || `${license} License\n\nCopyright (c) ${author}\n\n${terms}`}`;
}

/** @param {string} entry */
const bundle = (entry) =>
  buildSync({
    entryPoints: [`reports/viewer/${entry}`],
    bundle: true,
    minify: true,
    write: false,
    legalComments: 'none',
    target: 'es2022',
    loader: {'.wasm': 'binary', ...(entry.endsWith('.css') ? {} : {'.css': 'text'})},
    logOverride: {'empty-import-meta': 'silent'},
  }).outputFiles[0]?.text ?? '';

mkdirSync(folder, {recursive: true});
write(
  'page.html',
  read('reports/viewer/page.html').replace('@STYLE@', () => bundle('page.css')),
);
for (const [name, library] of Object.entries(libraries))
  write(`${name}.js`, `/*\n${noticeOf(library).replaceAll('*/', '* /')}*/\n` + bundle(`${name}/main.ts`));
write('NOTICES', ['The HTML viewer includes these libraries.\n', ...Object.values(libraries).map(noticeOf)].join('\n'));

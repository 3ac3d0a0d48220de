import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  {ignores: ['build/']},
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({...config, files: ['**/*.ts']})),
  {languageOptions: {globals: globals.node}},
  {files: ['reports/viewer/**', 'tests/browser/**'], languageOptions: {globals: globals.browser}},
];

import { expect, test } from 'vitest'
import { withPlugin } from './bundler-config.js'

const IMPORT = "import xCli from 'entry'"

test.each([
  [
    "import { defineConfig } from 'vite' // why\n\nexport default defineConfig({ // mine\n  base: '/', // kept\n})\n",
    `import { defineConfig } from 'vite' // why\n${IMPORT}\n\nexport default defineConfig({ // mine\n  plugins: [xCli()],\n  base: '/', // kept\n})\n`,
  ],
  ['export default { plugins: [a()] }', `${IMPORT}\n\nexport default { plugins: [xCli(), a()] }`],
  [
    'export default defineConfig(() => ({ plugins: [] }))',
    `${IMPORT}\n\nexport default defineConfig(() => ({ plugins: [xCli()] }))`,
  ],
  [
    'const c = {} satisfies C\nexport default [c]',
    `${IMPORT}\n\nconst c = {plugins: [xCli()]} satisfies C\nexport default [c]`,
  ],
  [
    'module.exports = {\r\n\tmode: "none",\r\n};\r\n',
    'const xCli = require("entry");\r\n\r\nmodule.exports = {\r\n\tplugins: [xCli()],\r\n\tmode: "none",\r\n};\r\n',
  ],
])('edits %j', (source, expected) => {
  expect(withPlugin(source, 'entry')).toBe(expected)
})

test.each([
  'export default merge(base, {})',
  'export default { plugins }',
  'export default { ...base }',
  'export default {',
  '',
])('leaves %j to the user', (source) => expect(withPlugin(source, 'entry')).toBeUndefined())

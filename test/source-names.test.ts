// A source is one folder in the compiler and one executor. All else reads the facts that it put on its tools.
import fs from 'node:fs'
import path from 'node:path'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'

const packages = path.join(import.meta.dirname, '../packages')
/** The `x` command is left out, since `x init`, `x doctor` and the flags speak to users of their sources. */
const files = globSync('*/src/**/*.ts', { cwd: packages, ignore: ['**/*.test.ts', 'unplugin-x-cli/**'] }).map(
  (file) => ({
    file,
    code: fs.readFileSync(path.join(packages, file), 'utf8').replace(/^\s*(\/\/|\/?\*).*/gm, ''),
  }),
)

const listNaming = (name, ownFolders) =>
  files.flatMap(({ file, code }) => (name.test(code) && !ownFolders.test(file) ? file : [])).sort()

test('outside its folders, only tables, options and words for users name GraphQL', () => {
  // `|graphql|` is one word among a pattern's media types or names.
  expect(listNaming(/(?<!\|)graphql/i, /\/graphql[/.]/)).toEqual([
    'compiler/src/config/validate.ts',
    'compiler/src/emit/client/protocols.ts',
    'compiler/src/emit/wording.ts',
    'compiler/src/index.ts',
    'compiler/src/load/document.ts',
    'compiler/src/load/file-kinds.ts',
    'compiler/src/options.ts',
    'compiler/src/sources.ts',
    'ir/src/index.ts',
    'ir/src/model.ts',
    'runtime/src/execute/protocols.ts',
    'wire/src/index.ts',
  ])
})

test('outside its folders, only tables and the platform name an MCP source', () => {
  const name = /kind [=!]== 'mcp'|case 'mcp'|\bmcp(: )?\(|Upstream|McpServers?\b|ServerSecrets\b(?!\?)/
  expect(listNaming(name, /\/(mcp|upstream)[/-]/)).toEqual([
    'compiler/src/cache/repeat.ts',
    'compiler/src/emit/page/kinds.ts',
    'compiler/src/rules/withheld.ts',
    'compiler/src/sources.ts',
    'ir/src/cli-tool.ts',
    'ir/src/kinds.ts',
    'ir/src/model.ts',
    'runtime/src/core/options.ts',
    'runtime/src/core/platform.ts',
    'runtime/src/pipeline/executors.ts',
    'runtime/src/validate/kinds.ts',
    'x-cli-serve/src/platform/platform.ts',
  ])
})

// Documents as generators write them, damaged at random, through every format, the client and a served call.
import fs from 'node:fs'
import path from 'node:path'
import { compile } from '@x-cli/compiler/compile'
import { emitClient } from '@x-cli/compiler/emit/client/index'
import { exampleArguments } from '@x-cli/compiler/emit/example/value'
import { isPortablePath } from '@x-cli/compiler/output/file-names'
import { Ajv2020 } from 'ajv/dist/2020.js'
import { transformSync } from 'esbuild'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { readIr } from '../../packages/x-cli-serve/src/skill-folder/ir-file.js'
import { backend } from '../support/backend.js'
import { emit, rpcPeer } from '../support/commands.js'
import { damage, damaged } from '../support/damage.js'
import { filesIn, fixture, readText, scratch, writeFiles } from '../support/files.js'
import { emitted } from '../support/formats.js'

const GENERATED = fs.readdirSync(fixture('generated')).map((name) => fixture('generated', name))
const METHODS = ['get', 'put', 'post', 'delete', 'patch']
const operationsIn = ({ paths }) =>
  Object.entries(paths ?? {})
    .filter(([key, item]) => key.startsWith('/') && item && !item.$ref)
    .flatMap(([, item]) => METHODS.filter((method) => Object.hasOwn(item, method)))

test.each(GENERATED.map((file) => [path.basename(file), file]))('each example of %s is sent', async (_, file) => {
  const out = await emit(file, '--format', 'all', '--name', 'api')
  expect(filesIn(out).filter((name) => !isPortablePath(name))).toEqual([])
  const ir = await readIr(path.join(out, 'mcp/api'))
  const api = await backend()
  const { request } = rpcPeer(path.join(out, 'mcp/api'), ['--base-url', api.url])
  for (const tool of Object.values(ir.endpoints)) {
    await request('tool.call', { name: tool.tool_name, arguments: exampleArguments(ir, tool) })
  }
  const document = parse(readText(file))
  expect(api.seen).toHaveLength(operationsIn(document).length)
  expect(api.seen.map(({ method, url }) => `${method} ${url}`).sort()).toEqual(document['x-sent'].toSorted())
})

test('a damaged document loses no operation, and gives valid schemas, file names and code', async () => {
  const root = scratch()
  const ajv = new Ajv2020({ strict: false })
  const documents = [...GENERATED, fixture('petstore/openapi.yaml'), fixture('awkward/old-dialect-keywords.yaml')]
  let compiled = 0
  const originals = fc.constantFrom(...documents.map((file) => parse(readText(file))))
  const property = fc.asyncProperty(originals, damage, async (original, edits) => {
    const document = damaged(original, edits)
    writeFiles(root, { 'api.json': document })
    const { ir, problems } = await compile({ openapi: 'api.json', allowBrokenRefs: true }, root)
    expect(ir === undefined).toBe(problems.some(({ severity }) => severity === 'error'))
    if (!ir) return
    compiled++
    const formats = ['markdown', 'anthropic', 'openai', 'mcp'].map((format) => emitted(format, ir).files)
    expect(formats.flatMap(Object.keys).filter((name) => !isPortablePath(name))).toEqual([])
    const { tools } = JSON.parse(formats[3]['mcp-tools.json'])
    expect(new Set(tools.map(({ name }) => name)).size).toBeGreaterThanOrEqual(operationsIn(document).length)
    expect(tools.filter(({ inputSchema }) => !ajv.validateSchema(inputSchema))).toEqual([])
    for (const { content } of await emitClient(ir, { validators: true, query: true }))
      transformSync(String(content), { loader: 'ts' })
  })
  await fc.assert(property, { seed: 1, numRuns: 120 })
  expect(compiled).toBeGreaterThan(80)
})

import path from 'node:path'
import { expect, test } from 'vitest'
import { readIr } from '../../packages/x-cli-serve/src/skill-folder/ir-file.js'
import { backend } from '../support/backend.js'
import { emit, rpcPeer, x } from '../support/commands.js'
import { documentWith } from '../support/compile.js'
import { readJson, scratch } from '../support/files.js'

test('a very large API is stored packed, reads back whole, and is served', async () => {
  const parameters = [{ name: 'top', in: 'query', schema: { type: 'integer' } }]
  const paths = Array.from({ length: 4001 }, (_, at) => [`/r${at}`, { get: { operationId: `list${at}`, parameters } }])
  const document = path.join(scratch({ 'api.json': documentWith(Object.fromEntries(paths)) }), 'api.json')
  const [skill, parsed] = await Promise.all([emit(document, '--format', 'mcp'), x(['parse', document])])
  expect(readJson(skill, '.x-cli/ir.json').values).toBeInstanceOf(Array)
  expect(await readIr(skill)).toEqual(JSON.parse(parsed.stdout))

  const { url, seen } = await backend()
  const peer = rpcPeer(skill, ['--base-url', url])
  await peer.request('tool.call', { name: 'list4000', arguments: { top: 2 } })
  expect(seen.map((request) => request.url)).toEqual(['/r4000?top=2'])
})

import { createHash } from 'node:crypto'
import { strFromU8, unzipSync } from 'fflate'
import { expect, onTestFinished, test, vi } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { scratch } from '../../../../test/support/files.js'
import { emitted } from '../../../../test/support/formats.js'
import { compile } from '../compile.js'
import { packSkills } from './archives.js'
import { mcpbManifest } from './mcpb.js'

const WELL_KNOWN = '.well-known/agent-skills'
const options = { name: 'shop', description: 'Orders. Use for "orders".' }

async function pack(rest = {}, formatNames = ['anthropic', 'mcp']) {
  const ir = await irOf(documentWith({ '/orders': { get: { responses: {} } } }, rest), options)
  const secret = { path: 'auth.yaml', content: 'secret' }
  const formats = Object.fromEntries(formatNames.map((name) => [name, [...emitted(name, ir, options).list, secret]]))
  return Object.fromEntries((await packSkills([{ ir, formats }])).map(({ path, content }) => [path, content]))
}

test('an upload has one top folder, discovery has SKILL.md at the root, and no archive has auth.yaml', async () => {
  const { [`${WELL_KNOWN}/index.json`]: index, ...archives } = await pack()
  expect(Object.keys(archives)).toEqual(['shop.zip', `${WELL_KNOWN}/shop.zip`, 'shop.mcpb'])
  const [upload, discovered, bundle] = Object.values(archives).map((bytes) => Object.keys(unzipSync(bytes)))
  expect(discovered).toEqual(expect.arrayContaining(['SKILL.md', '.x-cli/ir.json', 'scripts/x-cli-serve.mjs']))
  expect(upload).toEqual(discovered.map((file) => `shop/${file}`))
  expect([...upload, ...bundle].filter((file) => file.endsWith('auth.yaml'))).toEqual([])

  const digest = `sha256:${createHash('sha256').update(archives[`${WELL_KNOWN}/shop.zip`]).digest('hex')}`
  expect(JSON.parse(index).skills).toEqual([{ ...options, type: 'archive', url: 'shop.zip', digest }])
})

test('a skill zip has only ASCII paths, and its links lead to them', async () => {
  const paths = Object.fromEntries(
    ['宠物', '寵物', 'chongwu', 'café'].map((tag, at) => [`/p${at}`, { get: { tags: [tag], responses: {} } }]),
  )
  const files = unzipSync((await pack({ paths }))[`${WELL_KNOWN}/shop.zip`])
  expect(Object.keys(files).join('')).toMatch(/^[ -~]+$/)
  const links = [...strFromU8(files['SKILL.md']).matchAll(/\[([^\]]+)\]\((references\/[^)]+)\)/g)]
  expect(links).toHaveLength(4)
  for (const [, tag, file] of links) expect(strFromU8(files[file])).toContain(`# ${tag}\n`)
})

test('the bytes depend on neither the time nor the zone', async () => {
  const first = await pack()
  onTestFinished(() => vi.useRealTimers().unstubAllEnvs())
  vi.stubEnv('TZ', 'Pacific/Kiritimati').setSystemTime('2040-06-01')
  expect(await pack()).toEqual(first)
})

test('a bundle asks its user for the base URL and the secrets', async () => {
  const document = {
    info: { title: 'Shop', version: 'v2.1' },
    servers: [{ url: 'https://shop.example.com' }],
    components: { securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } } },
  }
  const archives = await pack(document, ['mcp'])
  expect(Object.keys(archives)).toEqual(['shop.mcpb'])
  expect(JSON.parse(strFromU8(unzipSync(archives['shop.mcpb'])['manifest.json']))).toMatchObject({
    version: '2.1.0',
    server: { mcp_config: { env: { X_CLI_SHOP_KEY: expect.stringContaining('user_config.x_cli_shop_key') } } },
    user_config: {
      base_url: { required: true, default: 'https://shop.example.com' },
      x_cli_shop_key: { sensitive: true, required: false, default: '' },
    },
  })
})

test("a bundle leaves an operation's own server alone", async () => {
  const paths = { '/files': { post: { servers: [{ url: 'https://uploads.example.com' }], responses: {} } } }
  const archives = await pack({ servers: [{ url: 'https://shop.example.com' }], paths }, ['mcp'])
  expect(strFromU8(unzipSync(archives['shop.mcpb'])['manifest.json'])).not.toMatch(/base.url/)
})

test("a bundle answers lean, and asks for each API's address and credential, and for what a rule reads", async () => {
  const tenant = { name: 'tenant', in: 'query', schema: { type: 'string' } }
  const root = scratch({
    'api.json': JSON.stringify(documentWith({ '/a': { get: { parameters: [tenant], responses: {} } } })),
  })
  const apis = { users: { openapi: 'api.json' }, billing: { openapi: 'api.json' } }
  const { ir } = await compile({ name: 'ops', apis, operations: { '*': { fixed: { tenant: `\${TENANT}` } } } }, root)
  const { server, user_config } = mcpbManifest(ir, '')
  const { args, env } = server.mcp_config
  expect(args.slice(1).join(' ')).toMatch(/^--mcp --lean --base-url users=\S+ --base-url billing=\S+$/)
  expect(Object.keys(env)).toEqual(['X_CLI_OPS_USERS_TOKEN', 'X_CLI_OPS_BILLING_TOKEN', 'TENANT'])
  expect(JSON.stringify([args, env]).match(/(?<=user_config\.)\w+/g)).toEqual(Object.keys(user_config))
})

test('a bundle asks for a folder where a tool takes a file', async () => {
  const schema = { properties: { file: { type: 'string', format: 'binary' } } }
  const paths = { '/files': { post: { requestBody: { content: { 'multipart/form-data': { schema } } } } } }
  const { server, user_config } = mcpbManifest(await irOf(documentWith(paths)), '')
  expect(user_config.upload_folder).toMatchObject({ type: 'directory', required: false, default: '' })
  expect(server.mcp_config.args).toContain(`--project-files=\${user_config.upload_folder}`)
})

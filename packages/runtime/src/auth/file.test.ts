// biome-ignore-all lint/suspicious/noTemplateCurlyInString: auth files name environment variables in this way

import path from 'node:path'
import { loadAuthFile } from '@x-cli/serve/files/auth-file'
import Ajv from 'ajv'
import { afterEach, expect, test, vi } from 'vitest'
import { parse } from 'yaml'
import { readJson, readText, repoRoot, scratch } from '../../../../test/support/files.js'
import { readAuthFile } from './file.js'

afterEach(() => vi.unstubAllEnvs())

const ir = { security_schemes: {} }
const read = (content) =>
  readAuthFile({ file: loadAuthFile(path.join(scratch({ 'auth.yaml': content }), 'auth.yaml')) }, ir, process.env)
const bodyOf = (body) => read(`token:\n  kind: login\n  request:\n    body: ${body}`).session.login.body
const CLEAN = 'version: 1\ntoken:\n  kind: basic\n  username: 阿达\n  password: 0123\n'

test.each([
  ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['comments and markers', `---\n# 注释\n${CLEAN.replaceAll('\n', '  # why\n')}...\n`],
  ['another letter case', CLEAN.replace('token', 'Token').replace('basic', 'Basic').replace('username', 'userName')],
  ['no version', CLEAN.replace('version: 1\n', '')],
  ['version 1.0', CLEAN.replace('version: 1', 'version: 1.0')],
  ['JSON', '{"version":"1","token":{"kind":"basic","username":"阿达","password":"0123"}}'],
  ['a merge key', 'token:\n  <<: { kind: basic, password: 0123 }\n  username: 阿达'],
])('reads a file with %s', (_name, content) => {
  expect(read(content)).toEqual(read(CLEAN))
})

test.each(['', '# later\n', '---\n', '{}', 'version: 1', 'headers: {}', 'token:\n  # kind: bearer\nheaders: { a: b }'])(
  'the file %j would send no credential, and is refused',
  (content) => {
    expect(() => read(content)).toThrow(/auth\.yaml:\d:\d: .*(sets no credential|is empty)/)
  },
)

test('with several APIs, {} says that one gets no credential, and a blank entry is refused', () => {
  const readFor = (text) =>
    readAuthFile({ file: { name: 'auth.yaml', text } }, ir, {}, { name: 'a', among: ['a', 'b'] })
  expect(readFor('apis: { a: {} }')).toMatchObject({ placements: [], omitsApi: false })
  expect(readFor('apis: { b: {} }').omitsApi).toBe(true)
  expect(() => readFor('apis:\n  a:\n  b: {}')).toThrow('auth.yaml:2:3: "a" is empty')
  for (const text of ['', 'apis:', 'apis: {}']) expect(() => readFor(text)).toThrow('sets no credential')
})

test.each(['123456', '007', '1e5', '0x1F', '1.10', '12345678901234567890123'])(
  'the password %s keeps its digits',
  (digits) => {
    expect(bodyOf(`{ password: ${digits}, 密码: ${digits} }`)).toEqual({ password: digits, 密码: digits })
    expect(read(`token: { kind: bearer, bearer: ${digits} }`).placements[0].value).toBe(`Bearer ${digits}`)
  },
)

test('other values of a body keep their types', () => {
  expect(bodyOf('{ tenant_id: 5, refresh: true, captcha: null, zip: 01234, pin: !!int 42, list: [1, a] }')).toEqual({
    tenant_id: 5,
    refresh: true,
    captcha: null,
    zip: '01234',
    pin: 42,
    list: [1, 'a'],
  })
})

test('fills in variables as text, also in a flow mapping', () => {
  vi.stubEnv('PW', 'a: "b" #${OTHER} $&')
  expect(bodyOf('{ a: ${PW}, b: "x${UNSET:-y}z", c: $${PW}, d: pa$$word }')).toEqual({
    a: 'a: "b" #${OTHER} $&',
    b: 'xyz',
    c: '${PW}',
    d: 'pa$$word',
  })
  expect(read('headers: { X-Key: ${PW} }').envNames).toEqual(['PW'])
})

const bearer = (line) => `token:\n  kind: bearer\n  ${line}\n`

test.each([
  [bearer('bearer: @hunter2'), 3, 'single quotes'],
  [bearer('bearer: !hunter2'), 3, 'single quotes'],
  [bearer('bearer: *hunter2'), 3, 'single quotes'],
  [bearer('bearer: [hunter2]'), 3, 'single quotes'],
  [bearer('bearer: "hunter2\\q"'), 3, 'single quotes'],
  [bearer('bearer: #hunter2'), 3, 'empty'],
  [bearer('bearer: &hunter2'), 3, 'empty'],
  [bearer('bearer: hunter2: x'), 3, 'not valid YAML'],
  [bearer('bearer:hunter2'), 3, 'not valid YAML'],
  [bearer('bearer：hunter2'), 3, 'full-width'],
  [bearer('bearer:\u00a0hunter2'), 3, 'no-break space'],
  [bearer('bearer: "hunter2\\nx"'), 3, 'line break'],
  [bearer('bearer: ${NOT_SET_ANYWHERE}'), 3, 'NOT_SET_ANYWHERE is not set'],
  [bearer('baerer: hunter2'), 3, 'Did you mean "bearer"?'],
  [bearer('hunter2: x'), 3, 'Unknown key'],
  [bearer('bearer: hunter2\n  bearer: hunter2'), 4, 'twice'],
  [bearer('name: Authorization'), 2, '"bearer" is missing'],
  ['token:\n\tkind: hunter2', 2, 'tabs'],
  ['token: hunter2', 1, 'key: value'],
  ['token:\n  kind: hunter2', 2, 'must be one of bearer'],
  ['token:\n  kind: login\n  request:\n    body: { password:hunter2 }', 4, 'space after the colon'],
  ['token:\n  kind: login\n  request: { url: "host:hunter2/login" }', 3, 'http or https'],
  ['token:\n  kind: login\n  request:\n    body: &a [*a, hunter2]', 4, 'lies inside'],
  [
    `token:\n  kind: login\n  request:\n    body: [&a [${'1, '.repeat(50)}hunter2]${', *a'.repeat(50)}]`,
    4,
    '2000 values',
  ],
  ['\nversion: 2', 2, 'must be 1'],
  ['csrf: { header: X, token_path: a }', 1, '"request" is missing'],
])('places the fault in %j and quotes no secret', (content, line, words) => {
  const failing = () => read(content)
  expect(failing).toThrow(new RegExp(`auth\\.yaml:${line}:\\d+: `))
  expect(failing).toThrow(words)
  expect(failing).toThrow(/^(?!.*hunter2)/s)
})

test('names a file that is missing, huge or not UTF-8', () => {
  expect(() => loadAuthFile(path.join(scratch(), 'gone.yaml'))).toThrow(/gone\.yaml: .*ENOENT/)
  expect(() => read('#'.repeat(300_000))).toThrow('at most')
  expect(() => read(Buffer.from([0x23, 0xc3, 0xdc]))).toThrow('Save it as UTF-8')
})

const fitsSchema = new Ajv({ strict: false }).compile(
  readJson(repoRoot, 'packages/unplugin-x-cli/schemas/auth.schema.json'),
)

test("the JSON Schema and the runtime both accept the manual's files", () => {
  const manual = readText(repoRoot, 'docs/reference/authentication.md')
  const files = [...manual.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text.replace(/\$\{\w+\}/g, 'value'))
  expect(files.length).toBeGreaterThan(4)
  for (const text of files) {
    expect(fitsSchema(parse(text)) || fitsSchema.errors).toBe(true)
    expect(read(text).identifies).toBe(true)
  }
})

test.each([
  'token: { kind: basic, username: a }',
  'token: { kind: api_key, value: a }',
  'token: { kind: oauth2, token_url: /t, client_id: a }',
  'token: { kind: login, refresh: { on_401: maybe } }',
  'csrf: { header: X }',
  'tokens: {}',
])('the JSON Schema and the runtime both refuse %s', (text) => {
  expect(fitsSchema(parse(text))).toBe(false)
  expect(() => read(text)).toThrow('auth.yaml:1:')
})

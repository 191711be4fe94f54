import { expect, test } from 'vitest'
import { ADA, DESK_RULES, desk, operation, param, SSN } from '../../../../test/support/desk.js'
import { ruledDesk } from '../../../../test/support/ruled.js'

async function observe(setting, run) {
  const { catalogue, api } = await ruledDesk(setting)
  const calls = []
  await run(catalogue, { onCall: (call) => calls.push(call), credential: setting.credential })
  const lines = calls.flatMap(({ requests }) =>
    requests.map(({ cause, method, url, status }) =>
      [cause, method, url.replace(api.url, ''), status].join(' ').trim(),
    ),
  )
  return { calls, lines, api }
}

test('each retry and redirect is reported, without the credential or the fixed value', async () => {
  const replies = [{ status: 503 }, { status: 307, headers: { location: '/acme/c1?keyword=x' } }, { json: ADA }]
  const setting = { retries: 1, credential: 'typed-token-1', answer: () => replies.shift() }
  const { calls, lines, api } = await observe(setting, (desk, context) =>
    desk.call('getCustomer', { id: 'c1' }, context),
  )
  expect(lines).toEqual([
    'GET /customers/c1?tenantId=[fixed] 503',
    'retry GET /customers/c1?tenantId=[fixed] 307',
    'redirect GET /[redacted]/c1?keyword=x&tenantId=[redacted] 200',
  ])
  expect(calls[0].requests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill('[redacted]'))
  expect([api.seen[0].url, api.seen[0].headers.authorization]).toEqual([
    '/customers/c1?tenantId=acme',
    'Bearer typed-token-1',
  ])
})

test('masked fields and passwords are sent, and not shown', async () => {
  const body = { name: 'Ada', ssn: SSN, password: 'hunter' }
  const { calls, api } = await observe({}, (desk, context) =>
    desk.call('editCustomer', { id: 'c1', body, _unchecked: true }, context),
  )
  const shown = { name: 'Ada', ssn: '[masked]', password: '[redacted]' }
  expect([calls[0].arguments, calls[0].requests[0].body]).toEqual([{ id: 'c1', body: shown }, shown])
  expect(JSON.parse(api.seen[0].text)).toEqual(body)
})

test('a refused call is reported, and hides as much', async () => {
  const { calls } = await observe({}, (desk, context) =>
    desk.call('editCustomer', { body: '{"password":"hunter"}' }, context),
  )
  expect(calls).toMatchObject([
    { error: 'INVALID_ARGUMENTS', requests: [], arguments: { body: '{"password":"[redacted]"}' } },
  ])
})

test('a marker fits in any parameter', async () => {
  const filter = param('ssn', 'query', { style: 'deepObject', explode: true, schema: { type: 'object' } })
  const document = desk({ '/find/{token}': { get: operation('find', [param('token', 'path'), filter]) } })
  const args = { token: 'abc', ssn: { eq: SSN } }
  const { lines } = await observe({ document, operations: { ...DESK_RULES, find: { mask: [] } } }, (desk, context) =>
    desk.call('find', args, context),
  )
  expect(lines).toEqual(['GET /find/[redacted]?ssn=[masked] 200'])
})

test("a script's calls are reported before the script", async () => {
  const code = `const password = 'hunter'; await api.editCustomer({ id: 'c1', body: { "ssn": "${SSN}", password }, _unchecked: true })`
  const { calls } = await observe({}, (desk, context) => desk.run(code, false, context))
  expect(calls.map(({ tool, within, status }) => [tool.tool_name, within, status])).toEqual([
    ['customers__get__customers_id', 'run_script', 200],
    ['editCustomer', 'run_script', 200],
    ['run_script', undefined, undefined],
  ])
  expect(calls[2].arguments.code).toBe(code.replace('hunter', '[redacted]').replace(SSN, '[masked]'))
})

test('a call is made even where its markers cannot be written into a request', async () => {
  const file = { type: 'string', format: 'binary' }
  const content = { 'multipart/form-data': { schema: { type: 'object', properties: { spouse: file } } } }
  const document = desk({ '/scans': { post: { ...operation('scan'), requestBody: { content } } } })
  const operations = { scan: { mask: ['spouse.*'] } }
  const body = { spouse: { $base64: btoa(SSN), filename: 'scan.txt' } }
  const { calls, api } = await observe({ document, operations }, (desk, context) =>
    desk.call('scan', { body }, context),
  )
  expect(api.seen[0].text).toContain(SSN)
  expect(calls[0].requests[0].body).toBe('[redacted]')
  expect(JSON.stringify([calls[0].arguments, calls[0].requests])).not.toMatch(new RegExp(`${SSN}|${btoa(SSN)}`))
})

test('a value that a rule reads from a variable is among the secrets, since a reply may repeat it', async () => {
  const setting = { env: { TENANT: 'tenant-acme' } }
  const { calls } = await observe(setting, (desk, context) => desk.call('getCustomer', { id: 'c1' }, context))
  expect(calls[0].secrets.redact('/next?tenantId=tenant-acme')).toBe('/next?tenantId=[redacted]')
})

// One operation with and without rules, called in this process and with no socket, so that little else is timed.
import assert from 'node:assert/strict'
import { writeTexts } from '../documents.mjs'
import { importBuilt } from '../processes.mjs'
import { row, time } from '../report.mjs'
import { timed, turnAbout } from '../turns.mjs'

const CALLS = 5
const text = { type: 'string' }
const fields = Object.fromEntries(['id', 'name', 'email', 'ssn', 'city', 'note'].map((name) => [name, text]))
const schema = {
  type: 'object',
  properties: { ...fields, isAdmin: { type: 'boolean' }, spouse: { properties: fields } },
}
const content = { 'application/json': { schema } }
const parameters = [
  { name: 'id', in: 'path', required: true, schema: text },
  { name: 'tenantId', in: 'query', required: true, schema: text },
]
const edit = {
  operationId: 'edit',
  parameters,
  requestBody: { content },
  responses: { 200: { description: 'ok', content } },
}
const document = {
  openapi: '3.1.0',
  info: { title: 'Desk', version: '1' },
  paths: { '/customers/{id}': { patch: edit } },
}
const RULES = { edit: { fixed: { tenantId: `\${TENANT}` }, hide: ['body.isAdmin'], mask: ['**.ssn'], confirm: true } }

const person = (n) => ({
  id: `c${n}`,
  name: 'Ada Byron',
  email: `ada${n}@example.com`,
  ssn: `078-05-${1000 + n}`,
  city: 'London',
  note: 'Prefers to be called in the morning.',
})
const customer = (n) => ({ ...person(2 * n), isAdmin: false, spouse: person(2 * n + 1) })

export async function rules({ scratch }) {
  const [{ compile }, { createRuntime }] = await Promise.all([
    importBuilt('unplugin-x-cli/dist/compiler.js'),
    importBuilt('x-cli-serve/dist/portable/runtime.js'),
  ])
  const openapi = writeTexts(scratch, { 'desk.json': JSON.stringify(document) })
  async function contestant(reply, operations, args) {
    const [{ ir }] = (await compile({ root: scratch, openapi, operations, formats: [], config: false })).skills
    const body = JSON.stringify(reply)
    const fetch = () => new Response(body, { headers: { 'content-type': 'application/json' } })
    const runtime = createRuntime({ skill: ir, fetch, env: { TENANT: 'acme' } })
    const call = () => runtime.call('edit', { id: 'c1', body: { name: 'Ada', city: 'Paris' }, ...args })
    async function calls() {
      for (let made = 1; made < CALLS; made++) await call()
      return call()
    }
    return timed(calls, ({ data }) => assert.equal([data].flat()[0].ssn, operations ? '[masked]' : person(0).ssn))
  }
  async function added(reply) {
    const contestants = [
      await contestant(reply, RULES, { _confirm: true }),
      await contestant(reply, undefined, { tenantId: 'acme' }),
    ]
    const [ruled, plain] = await turnAbout(contestants, { rounds: 1001, warmUp: 400 })
    return [(ruled.ms - plain.ms) / CALLS, { name: 'the call without', value: plain.ms / CALLS }]
  }
  const [one, againstOne] = await added(customer(0))
  const [many, againstMany] = await added(Array.from({ length: 50 }, (_, n) => customer(n)))
  return [
    row('What fixed, hide, mask and confirm add to a call', time, one, { against: againstOne, max: 0.2 }),
    row('↳ with 100 masked values in a reply of 15 kB', time, many, { against: againstMany }),
  ]
}

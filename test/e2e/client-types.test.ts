// The typed client's types for what the tests in test/generators send and read.
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { writeClient } from '../support/client.js'
import { documentWith } from '../support/compile.js'
import { scratch } from '../support/files.js'
import { contentOf, FILE } from '../support/operation.js'

const invoice = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] }
const header = (name) => ({ name, in: 'header', required: true, schema: { type: 'string' } })
const formats = { 200: contentOf({ 'application/json': invoice, 'application/pdf': FILE, 'text/csv': {} }) }
const state = { type: 'integer', enum: [0, 1], 'x-enumNames': ['@ts-expect-error */', 'Sent'] }

const Status = { $ref: '#/components/schemas/Status' }
const paths = documentWith({
  '/invoices': {
    get: {
      operationId: 'list',
      parameters: [
        header('X-Tenant'),
        { name: 'page', in: 'query', schema: { type: 'integer' } },
        { name: 'status', in: 'query', schema: Status },
      ],
      responses: {
        200: contentOf({
          'application/json': { type: 'object', properties: { items: { type: 'array', items: invoice } } },
        }),
      },
    },
  },
  '/a': {
    get: { operationId: 'read', responses: formats },
    put: { operationId: 'ofTenant', parameters: [header('X-Tenant'), header('If-Match')], responses: formats },
    patch: {
      operationId: 'patch',
      requestBody: contentOf({
        'application/json-patch+json': { type: 'object' },
        'application/merge-patch+json': invoice,
      }),
    },
    post: {
      operationId: 'grant',
      requestBody: contentOf({
        'application/json': { properties: { state, rights: { enum: [1, 2], 'x-enumFlags': true } } },
      }),
      responses: { 200: contentOf({ '*/*': { type: 'string', format: 'byte' } }) },
    },
  },
})

const document = { ...paths, components: { schemas: { Status: { enum: ['open', 'paid'] } } } }

const CALLS = `import { type ApiClient, createClient, listPages, ofTenant, read, Status } from './api/index.js'
const api = createClient()
const json = await api.read()
export const id: string = json.ok ? json.data.id : ''
const pdf = await api.read({ _accept: 'application/pdf' })
export const file: Blob | null = pdf.ok ? pdf.data : null
const csv = await api.read({ _accept: 'text/csv' })
export const text: string = csv.ok ? csv.data : ''
// @ts-expect-error
await api.read({ _accept: 'image/png' })

await api.patch({ body: [{ op: 'remove', path: '/a' }] })
await api.patch({ body: { id: 'i1' } })
const granted = await api.grant({ body: { state: 1, rights: 3 } })
export const bytes: Blob | null = granted.ok ? granted.data : null

const options = { baseUrl: '/', headers: { 'x-tenant': 'acme' } }
const tenant = createClient(options)
export const plain: ApiClient = tenant
await tenant.ofTenant({ 'If-Match': 'e1' })
await tenant.ofTenant({ 'If-Match': 'e1', 'X-Tenant': 'other', _accept: 'text/csv' })
await ofTenant(options, { 'If-Match': 'e1' })
// @ts-expect-error
await tenant.ofTenant({})
// @ts-expect-error
await api.ofTenant({ 'If-Match': 'e1' })

const status: Status = Status.open
export const ids: string[] = (await tenant.list.all({ status })).map(({ id }) => id)
for await (const item of listPages(options).each()) item.id satisfies string
// @ts-expect-error
for (const item of await tenant.list.all()) item.name
// @ts-expect-error
await api.list.all()
// @ts-expect-error
await api.read.all()
export const { list } = tenant

const throwing = createClient({ ...options, throwOnError: true })
export const thrown: string[] = [
  (await throwing.read()).data.id,
  (await throwing.read({ _accept: 'text/csv' })).data,
  (await api.read({}, { throwOnError: true })).data.id,
  (await read({ throwOnError: true })).data.id,
  (await read({}, {}, { throwOnError: true })).data.id,
]
export const passed: ApiClient<true> = throwing
// @ts-expect-error
void (await throwing.read({}, { throwOnError: false })).data.id
// @ts-expect-error
void (await createClient({ throwOnError: Boolean(id) }).read()).data.id
export const isOk = (result: Awaited<ReturnType<ApiClient['patch']>>) => result.ok === false
`

test('right calls compile, and wrong ones do not', async () => {
  const compilerOptions = {
    strict: true,
    noUnusedLocals: true,
    isolatedModules: true,
    verbatimModuleSyntax: true,
    erasableSyntaxOnly: true,
    declaration: true,
    exactOptionalPropertyTypes: true,
    module: 'nodenext',
    target: 'es2022',
    types: [],
  }
  const dir = scratch({ 'package.json': { type: 'module' }, 'tsconfig.json': { compilerOptions }, 'calls.ts': CALLS })
  await writeClient(document, path.join(dir, 'api'))
  const { stdout, exitCode } = await execa('tsc', ['--project', dir, '--noEmit'], { preferLocal: true, reject: false })
  expect([stdout, exitCode]).toEqual(['', 0])
})

import { compile } from '@x-cli/compiler/compile'
import { backend } from './backend.js'
import { serveCatalogue } from './catalogue.js'
import { documentWith } from './compile.js'
import { scratch } from './files.js'

const json = (schema) => ({ description: 'A reply', content: { 'application/json': { schema } } })
const order = { $ref: '#/components/schemas/Order' }
const problem = json({ type: 'object', properties: { reason: { type: 'string' } } })
const file = { type: 'string', format: 'binary' }
const id = { name: 'id', in: 'path', required: true, schema: { type: 'integer' } }
const post = (operationId, type, schema) => ({
  post: { operationId, requestBody: { content: { [type]: { schema } } }, responses: { 200: json({}) } },
})

const wholeQuery = (operationId, type) => {
  const schema = { type: 'object', properties: { size: { type: 'integer' }, tags: { type: 'array' }, q: {} } }
  return { get: { operationId, parameters: [{ name: 'query', in: 'querystring', content: { [type]: { schema } } }] } }
}

export const shop = documentWith(
  {
    '/orders': {
      get: {
        operationId: 'listOrders',
        parameters: [
          { name: 'limit', in: 'query', schema: { type: 'integer' } },
          { name: 'state', in: 'query', schema: { type: 'string', enum: ['open', 'paid'] } },
        ],
        responses: { 200: json({ type: 'object', properties: { items: { type: 'array', items: order } } }) },
      },
      post: {
        operationId: 'createOrder',
        requestBody: { required: true, ...json(order) },
        responses: { 201: json(order), 409: problem },
      },
    },
    '/orders/{id}': {
      get: { operationId: 'getOrder', parameters: [id], responses: { 200: json(order), 404: problem } },
    },
    '/search': wholeQuery('search', 'application/x-www-form-urlencoded'),
    '/filter': wholeQuery('filter', 'application/json'),
    '/echo': post('echo', 'application/json', {}),
    '/form': post('form', 'application/x-www-form-urlencoded', { type: 'object' }),
    '/files': {
      ...post('upload', 'multipart/form-data', { type: 'object', properties: { file, note: { type: 'string' } } }),
      get: {
        operationId: 'download',
        responses: { 200: { description: 'A file', content: { 'application/zip': { schema: file } } } },
      },
    },
    '/xml': post('xml', 'application/xml', { type: 'string' }),
  },
  {
    components: {
      schemas: {
        Order: {
          type: 'object',
          required: ['id', 'item'],
          properties: {
            id: { type: 'integer', readOnly: true },
            item: { type: 'string' },
            count: { type: 'integer' },
            gift: { type: 'boolean' },
            state: { type: 'string' },
          },
        },
      },
    },
  },
)

/** Compiles workflow files (text or data) and a CliSpec against the shop's API. */
export function compileFlows(workflows, cliSpec, options = {}) {
  const files = Object.fromEntries([workflows].flat().map((content, index) => [`flow${index}.yaml`, content]))
  const root = scratch({ 'openapi.json': shop, ...files, ...(cliSpec && { 'cli.yaml': cliSpec }) })
  return compile(
    { openapi: 'openapi.json', workflows: Object.keys(files), cliTools: cliSpec && 'cli.yaml', ...options },
    root,
  )
}

/** Each problem as `line severity code: message`. */
export async function problemsOf(...sources) {
  const { problems } = await compileFlows(...sources)
  return problems.map(({ line, severity, code, message }) => `${line} ${severity} ${code}: ${message}`)
}

/** Serves workflows against a recording backend. `run` starts the first, and resolves to its result or its error. */
export async function serveFlows(workflows, answer, cliSpec, serving = {}) {
  const { ir, problems } = await compileFlows(workflows, cliSpec)
  if (!ir) throw new Error(problems.map(({ message }) => message).join('\n'))
  const { url, seen } = await backend(answer)
  const catalogue = await serveCatalogue(ir, { baseUrl: url, retries: 0, ...serving })
  const run = (inputs, context) => catalogue.runWorkflow(ir.workflows[0].id, inputs, context).catch((error) => error)
  return { ir, problems, seen, catalogue, run }
}

/** A CLI tool that runs a script in Node. */
export const nodeTool = (name, script, rest = {}) => ({
  name,
  command: process.execPath,
  subcommand: ['-e', script, '--'],
  ...rest,
})

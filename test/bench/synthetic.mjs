// Generates an API of any size: resources that can be listed, made, read, changed and deleted, and refer to each other.
import { stringify } from 'yaml'

const KINDS = 'order invoice parcel ticket review device report lesson member payment route shelf'.split(' ')
const AREAS = 'retail clinic campus fleet studio harbour garden museum airline kitchen library theatre'.split(' ')
const FIELDS = 'title note owner colour region label source channel locale currency reason comment'.split(' ')

const prose = (subject) =>
  `The ${subject}, as it was last saved. Callers who lack the right to see it get an empty value, and a change ` +
  'may take a moment to show in lists. See the guide for the rules that apply to archived records.'

const json = (schema) => ({ 'application/json': { schema } })
const reply = (description, schema) => ({ description, content: json(schema) })
const query = (name, schema) => ({ name, in: 'query', description: prose(name), schema })

function nameOf(index) {
  const round = Math.floor(index / (KINDS.length * AREAS.length))
  const area = `${AREAS[Math.floor(index / KINDS.length) % AREAS.length]}${round || ''}`
  const kind = KINDS[index % KINDS.length]
  return { area, kind, id: `${area}-${kind}` }
}

function schemasOf(index, ref) {
  const { kind, id } = nameOf(index)
  const text = (field) => ({ type: 'string', description: prose(`${field} of the ${kind}`), example: field })
  const fields = {
    ...Object.fromEntries(FIELDS.map((field) => [field, text(field)])),
    state: { type: 'string', enum: ['draft', 'open', 'closed'] },
    due_at: { type: 'string', format: 'date-time', nullable: true },
    address: { type: 'object', properties: { street: text('street'), city: text('city') } },
  }
  const parent = index % KINDS.length > 0 ? { parent: ref(nameOf(index - (index % KINDS.length)).id) } : {}
  const stored = { id: { type: 'integer', readOnly: true }, ...fields, ...parent }
  return {
    [id]: { type: 'object', description: prose(kind), required: ['id', 'title'], properties: stored },
    [`${id}-input`]: { type: 'object', required: ['title'], properties: fields },
  }
}

function pathsOf(index, ref) {
  const { area, kind, id } = nameOf(index)
  const operation = (verb, rest, success) => ({
    operationId: `${verb.toLowerCase()}-${id}`,
    summary: `${verb} ${area} ${kind}`,
    description: prose(`${kind} of the ${area}`),
    tags: [area],
    ...rest,
    responses: { ...success, 404: reply('Not found', ref('problem')), 422: reply('Refused', ref('problem')) },
  })
  const paging = [query('page', { type: 'integer', minimum: 1 }), query('sort', { type: 'string', enum: FIELDS })]
  const parameters = [{ name: `${kind}_id`, in: 'path', required: true, schema: { type: 'integer' } }]
  const requestBody = { required: true, content: json(ref(`${id}-input`)) }
  const one = reply(`The ${kind}`, ref(id))
  return {
    [`/${area}/${kind}s`]: {
      get: operation('List', { parameters: paging }, { 200: reply('A page', { type: 'array', items: ref(id) }) }),
      post: operation('Create', { requestBody }, { 201: one }),
    },
    [`/${area}/${kind}s/{${kind}_id}`]: {
      get: operation('Get', { parameters }, { 200: one }),
      put: operation('Update', { parameters, requestBody }, { 200: one }),
      delete: operation('Delete', { parameters }, { 204: { description: 'Deleted' } }),
    },
  }
}

function partsOf(resources, ref) {
  const all = (partOf) => Object.assign({}, ...Array.from({ length: resources }, (_, index) => partOf(index, ref)))
  const problem = { type: 'object', properties: { message: { type: 'string' } } }
  return { paths: all(pathsOf), schemas: { problem, ...all(schemasOf) } }
}

const HEAD = { openapi: '3.0.3', info: { title: 'Synthetic', version: '1' }, servers: [{ url: 'http://127.0.0.1' }] }

/** A document with five operations for each resource. */
export function syntheticDocument(resources) {
  const { paths, schemas } = partsOf(resources, (name) => ({ $ref: `#/components/schemas/${name}` }))
  return { ...HEAD, paths, components: { schemas } }
}

/** The same API as YAML texts by file name: `openapi.yaml`, and a file for each operation and schema. */
export function syntheticFiles(resources) {
  const { paths, schemas } = partsOf(resources, (name) => ({ $ref: `../schemas/${name}.yaml` }))
  const files = Object.entries(schemas).map(([name, schema]) => [`schemas/${name}.yaml`, schema])
  for (const item of Object.values(paths)) {
    for (const [method, operation] of Object.entries(item)) {
      item[method] = { $ref: `operations/${operation.operationId}.yaml` }
      files.push([item[method].$ref, operation])
    }
  }
  files.push(['openapi.yaml', { ...HEAD, paths }])
  return Object.fromEntries(files.map(([name, value]) => [name, stringify(value, { aliasDuplicateObjects: false })]))
}

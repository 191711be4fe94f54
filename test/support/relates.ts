// Small documents for discovery, and what is offered after a call.
import { relatesAfter } from '@x-cli/runtime/discovery/relates'

export const text = { type: 'string' }
export const integer = { type: 'integer' }
export const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest })
export const list = (items) => ({ type: 'array', items })
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
export const query = (name, schema = text, rest = {}) => ({ name, in: 'query', schema, ...rest })
export const inPath = (name, schema = text, rest = {}) => ({ name, in: 'path', required: true, schema, ...rest })

const json = (schema) => ({ content: { 'application/json': { schema } } })

export const operation = (reply?, { body, ...rest } = {}) => ({
  responses: { 200: { description: 'Done', ...(reply && json(reply)) } },
  ...(body && { requestBody: json(body) }),
  ...rest,
})

/** A collection and its item. `param` is a name or a parameter; `wrap` gives the schema of a reply. */
export function crud(path, param, record, wrap = (schema) => schema) {
  const id = typeof param === 'string' ? inPath(param) : param
  const outer = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => inPath(name, text, { description: 'Its name' }))
  const one = record && wrap(record)
  return {
    [path]: { parameters: outer, get: operation(record && wrap(list(record))), post: operation(one, { body: record }) },
    [`${path}/{${id.name}}`]: {
      parameters: [...outer, id],
      get: operation(one),
      put: operation(one, { body: record }),
      delete: operation(),
    },
  }
}

export const routeText = ({ method, path }) => `${method} ${path}`
export const endpointAt = (ir, route) => Object.values(ir.endpoints).find((each) => routeText(each) === route)

export const relatesFor = (ir, route, call = {}, allowed = () => true) =>
  relatesAfter(ir, { tool: endpointAt(ir, route), args: {}, status: 200, headers: {}, body: null, ...call }, allowed)

/** The arguments of each relate, by `GET /path`, in order. */
export const relatesOf = (...args) =>
  Object.fromEntries(relatesFor(...args).map((relate) => [routeText(relate), relate.args ?? {}]))

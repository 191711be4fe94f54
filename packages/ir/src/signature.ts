// An endpoint's `input` and `output` follow from its parameters, body and responses, so they are not stored.

import { extend, memoize, setOwn } from '@x-cli/util'
import type { Endpoint, Param, RequestBody, Response } from './model.js'
import { ACCEPT_ARG, BODY_ARG } from './reserved.js'
import type { ObjectSchema, Schema } from './schema.js'

export type StoredEndpoint = Omit<Endpoint, 'input' | 'output'>

/** Whatever changes an endpoint's parameters, body or responses passes the result through this. */
export const withSignature = (endpoint: StoredEndpoint): Endpoint =>
  extend(endpoint, { input: inputSchema(endpoint), output: outputSchema(endpoint) })

const deriveInput = memoize(inputSchema)

const LAZY_INPUT: PropertyDescriptor = {
  enumerable: true,
  get(this: StoredEndpoint) {
    return deriveInput(this)
  },
}

/** For a loaded skill, where a process reads the `input` of few tools. A copy of the result holds it as a plain field. */
export function withLazySignature(stored: StoredEndpoint): Endpoint {
  const endpoint = Object.defineProperty(extend(stored, {}), 'input', LAZY_INPUT) as Endpoint
  endpoint.output = outputSchema(stored)
  return endpoint
}

const outputSchema = (endpoint: StoredEndpoint): Schema | null => successResponse(endpoint)?.schema ?? null

/** The successful response that says most about its body. */
export function successResponse({ responses }: Pick<Endpoint, 'responses'>): Response | undefined {
  const successes = responses.filter(({ status }) => status >= 200 && status < 300)
  return successes.find(({ schema }) => schema) ?? successes[0] ?? responses.find(({ status }) => status === 0)
}

/** What a body may be in any of its media types. */
export function bodySchema({ schema, alternatives = [] }: RequestBody): Schema {
  const others = alternatives.flatMap((alternative) => alternative.schema ?? [])
  return others.length > 0 ? { anyOf: [schema, ...others] } : schema
}

const describe = ({ schema, description }: Pick<Param, 'schema' | 'description'>): Schema =>
  description ? { ...schema, description } : schema

/** Operations that share a parameter share its argument's schema too. */
const describeParameter = memoize<Param, Schema>(describe)

function inputSchema({ params, request_body, formats }: StoredEndpoint): ObjectSchema {
  const properties: Record<string, Schema> = {}
  const required = params.filter((param) => param.required).map(({ arg }) => arg)
  for (const param of params) setOwn(properties, param.arg, describeParameter(param))
  if (request_body) properties[BODY_ARG] = describe({ ...request_body, schema: bodySchema(request_body) })
  if (request_body?.required) required.push(BODY_ARG)
  if (formats) properties[ACCEPT_ARG] = { type: 'string', enum: formats }
  return { type: 'object', properties, ...(required.length > 0 && { required }) }
}

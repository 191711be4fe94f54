// A declared response's body, before anything remembered goes into it.

import {
  type Response as Declared,
  type Endpoint,
  foldName,
  resolve,
  responseFor,
  type Sampler,
  shapeOf,
  successResponse,
} from '@x-cli/ir'
import { isRecord, mapValues, memoize } from '@x-cli/util'
import { kindOf } from '@x-cli/wire'
import { structureIn } from '../../reply/mask.js'

export interface Answer {
  status: number
  /** Undefined where the document says nothing of this status. */
  declared: Declared | undefined
  body: unknown
  headers?: Record<string, string>
}

const MESSAGE_FIELD = /^(message|msg|detail|error|errordescription|errormessage|errmsg|title|reason|description)$/
const STATUS_FIELD = /^(code|status|statuscode|httpstatus)$/
const ERROR_FIELD = /^(errors?|err(or)?(message|msg|code))$/
const MAX_MESSAGE_DEPTH = 4

/** Where the document describes no success, its redirect or its plain 200. */
export function usualResponse(endpoint: Endpoint): Pick<Answer, 'status' | 'declared'> {
  const declared = successResponse(endpoint) ?? endpoint.responses.find(({ status }) => status >= 300 && status < 400)
  // A `default` beside nothing else stands for success.
  return { status: declared?.status || 200, declared }
}

export class Replies {
  readonly sampler: Sampler

  constructor(sampler: Sampler) {
    this.sampler = sampler
  }

  /** Its first valid example, or else a value made from its schema. Undefined if it has no body. */
  readonly bodyOf = memoize((declared: Declared): unknown => {
    const examples = (declared.examples ?? []).map(({ value }) => this.#parsed(declared, value))
    const valid = examples.find((value) => this.#isUsable(declared, value))
    return valid === undefined ? this.sampleOf(declared) : valid
  })

  /** With every field that its schema has. */
  readonly sampleOf = memoize((declared: Declared): unknown => {
    const { schema, content_type, status } = declared
    if (!schema) return content_type ? {} : undefined
    const sample = this.sampler.sample(schema)
    if (!isRecord(sample) || status >= 300 || status === 0) return sample
    const fields = Object.entries(sample).map(([key, value]) => [key, ERROR_FIELD.test(foldName(key)) ? null : value])
    const code = resolve(shapeOf(schema, this.sampler.schemas).properties.get('code') ?? {}, this.sampler.schemas)
    // In `{code, msg, data}`, 0 is the usual word for success.
    const isOpenCode =
      code.type === 'integer' &&
      !code.examples &&
      code.default === undefined &&
      ('msg' in sample || 'message' in sample)
    const successful = this.sampler.conform(schema, { ...Object.fromEntries(fields), ...(isOpenCode && { code: 0 }) })
    return this.sampler.fits(schema, successful) ? successful : sample
  })

  hasExample(declared: Declared): boolean {
    return this.bodyOf(declared) !== this.sampleOf(declared)
  }

  /** An example that the caller chose. One that breaks its schema is fixed. */
  exampleOf(declared: Declared, written: unknown): unknown {
    const value = this.#parsed(declared, written)
    return this.#isUsable(declared, value) ? value : this.conform(declared, value)
  }

  conform(declared: Declared | undefined, body: unknown): unknown {
    if (!declared || this.bodyOf(declared) === undefined) return undefined
    return declared.schema ? this.sampler.conform(declared.schema, body) : body
  }

  /** An error in the document's own form, with the reason where that has room for one. */
  refusal(endpoint: Endpoint, status: number, reason: string): Answer {
    const declared = responseFor(endpoint, status)
    const isOfSuccess = declared === successResponse(endpoint)
    const body = declared && !isOfSuccess ? this.bodyOf(declared) : undefined
    if (body === undefined) return plainRefusal(status, reason)
    const told = typeof body === 'string' ? reason : withReason(body, status, reason, 0)
    return { status, declared, body: this.conform(declared, told), headers: reasonHeader(reason) }
  }

  /** Documents often give JSON as a string. */
  #parsed({ content_type }: Declared, value: unknown): unknown {
    const isJsonText = typeof value === 'string' && kindOf(content_type ?? 'application/json') === 'json'
    return (isJsonText && structureIn(value)) || value
  }

  #isUsable({ schema, content_type }: Declared, value: unknown): boolean {
    const isWrittenOut = typeof value === 'string' && /xml|event-stream|ndjson|jsonl/i.test(content_type ?? '')
    return isWrittenOut || this.sampler.fits(schema ?? {}, value)
  }
}

const reasonHeader = (reason: string): Answer['headers'] => ({
  'x-cli-mock-reason': reason
    .slice(0, 1000)
    .replace(/\p{Cs}/gu, '')
    .replace(/[^ -~]+/g, encodeURIComponent),
})

export const plainRefusal = (status: number, reason: string): Answer => ({
  status,
  declared: undefined,
  body: { status, message: reason },
  headers: reasonHeader(reason),
})

function withReason(body: unknown, status: number, reason: string, depth: number): unknown {
  if (depth > MAX_MESSAGE_DEPTH) return body
  if (Array.isArray(body)) return body.slice(0, 1).map((item) => withReason(item, status, reason, depth + 1))
  if (!isRecord(body)) return body
  if (depth === 0 && Object.keys(body).length === 0) return { message: reason }
  const told = (value: unknown, key: string): unknown => {
    if (typeof value === 'string') return MESSAGE_FIELD.test(foldName(key)) ? reason : value
    if (typeof value === 'boolean') return /^(success|ok)$/i.test(key) ? false : value
    return typeof value === 'number' && STATUS_FIELD.test(foldName(key))
      ? status
      : withReason(value, status, reason, depth + 1)
  }
  return mapValues(body, told)
}

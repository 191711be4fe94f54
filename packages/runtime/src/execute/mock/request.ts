// Reads a request as its operation declares it.
import { BODY_ARG, bodySchema, type Endpoint, type Ir, type Role } from '@x-cli/ir'
import { kindOf } from '@x-cli/wire'
import type { PatternTests } from '../../core/patterns.js'
import type { Arguments } from '../../core/types.js'
import { bodyArgument } from '../../routing/body.js'
import { parametersOf } from '../../routing/parameters.js'
import type { Match } from '../../routing/router.js'
import { Checker } from '../../validate/checker.js'
import { sentenceOf } from '../../validate/messages.js'
import { createValidator } from '../../validate/validator.js'

const MAX_SENTENCES = 5

export interface Call {
  role: Role
  /** Flat, and of their declared types. */
  args: Arguments
  url: URL
}

/** Gives a call's arguments and its faults. Throws a CallError for a request that cannot be read at all. */
export type RequestReader = (request: Request, match: Match) => Promise<{ args: Arguments; faults: string[] }>

export function createRequestReader(
  ir: Ir,
  patterns: PatternTests,
  options: Parameters<typeof createValidator>[1],
): RequestReader {
  const { schemas } = ir
  const validator = createValidator(ir, options)

  return async (request, match) => {
    const endpoint = match.tool as Endpoint
    const { params, request_body: declared, rules } = endpoint
    const given = await parametersOf(
      endpoint,
      schemas,
      { header: (name) => request.headers.get(name) ?? undefined },
      match,
    )
    // As backends do, it ignores what it does not know.
    const sent = Object.fromEntries([...given].filter(([name]) => params.some(({ arg }) => arg === name)))
    const label = request.headers.get('content-type') ?? ''
    const bytes = new Uint8Array(await request.arrayBuffer())
    const alternative = declared?.alternatives?.find(({ content_type }) => label.startsWith(content_type))
    const format = declared && { ...declared, ...alternative, schema: alternative?.schema ?? declared.schema }
    if (format && bytes.length > 0) sent[BODY_ARG] = await bodyArgument(bytes, label, format, schemas)
    const { arguments: args, errors } = await validator.repair(endpoint, sent, 'schema')
    const body = sent[BODY_ARG]
    // A skill's schema lacks the fields that its rules fix, and the pipeline has checked the rest. A GET has lost its body.
    if (rules?.fixed || (declared && request.method === 'GET'))
      return { args: { ...args, [BODY_ARG]: body }, faults: [] }
    if (errors.length > 0 || body === undefined || !format || kindOf(format.content_type) !== 'json')
      return { args, faults: errors.slice(0, MAX_SENTENCES) }
    // An agent's "3" is repaired to 3, but a backend is sent JSON as it stands.
    const faults = new Checker(schemas, patterns).faults(bodySchema(format), body).slice(0, MAX_SENTENCES)
    return { args: { ...args, [BODY_ARG]: body }, faults: faults.map((fault) => sentenceOf(BODY_ARG, fault, schemas)) }
  }
}

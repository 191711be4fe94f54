import { BODY_ARG, type Ir, Sampler, type Schema, type Schemas, type Tool } from '@x-cli/ir'
import { memoize, setOwn } from '@x-cli/util'
import RandExp from 'randexp'
import { createFits } from './fit.js'

const samplerFor = memoize(
  (schemas: Schemas) => new Sampler(schemas, { purpose: 'request', fits: createFits(schemas), RandExp }),
)

export const exampleValue = (ir: Ir, schema: Schema, name: string): unknown =>
  samplerFor(ir.schemas).sample(schema, 0, name)

/** Arguments that pass validation: the required ones and the body, with the document's examples where they fit. */
export function exampleArguments(ir: Ir, tool: Tool): Record<string, unknown> {
  const { properties, required = [] } = tool.input
  const { params = [], request_body: body = null } = tool.kind === 'endpoint' ? tool : {}
  const examples = new Map(params.map(({ arg, example }) => [arg, example]))
  if (body) examples.set(BODY_ARG, body.example)
  const values: Record<string, unknown> = {}
  for (const [name, schema] of Object.entries(properties)) {
    const isBody = name === BODY_ARG && examples.has(name)
    if (!required.includes(name) && !isBody) continue
    const example = examples.get(name)
    const isBatch = isBody && body?.verbatim && body.content_type.startsWith('multipart/')
    setOwn(values, name, isBatch ? batchText(example) : samplerFor(ir.schemas).conform(schema, example, name))
  }
  return values
}

const batchText = (example: unknown): string =>
  typeof example === 'string' && /^--\w/m.test(example)
    ? example
    : '--part\r\nContent-Type: text/plain\r\n\r\nhi\r\n--part--\r\n'

import { BODY_ARG, type Ir, Sampler, type Schema, type Schemas, type Tool } from '@x-cli/ir'
import { cached, memoize, memoizePair, setOwn } from '@x-cli/util'
import RandExp from 'randexp'
import { createFits } from './fit.js'

const samplerFor = memoize(
  (schemas: Schemas) => new Sampler(schemas, { purpose: 'request', fits: createFits(schemas), RandExp }),
)

export const exampleValue = (ir: Ir, schema: Schema, name: string): unknown =>
  samplerFor(ir.schemas).sample(schema, 0, name)

/** By the argument's name, and then by the document's example. Tools share most of their parameters. */
const valuesFor = memoizePair((schemas: Schemas, schema: Schema) =>
  cached((name: string) => cached((example: unknown) => samplerFor(schemas).conform(schema, example, name))),
)

/** Arguments that pass validation: the required ones and the body, with the document's examples where they fit. */
export function exampleArguments(ir: Ir, tool: Tool): Record<string, unknown> {
  const { properties, required = [] } = tool.input
  const { params = [], request_body: body = null } = tool.kind === 'endpoint' ? tool : {}
  const values: Record<string, unknown> = {}
  for (const name of Object.keys(properties)) {
    const isBody = name === BODY_ARG && body !== null
    if (!isBody && !required.includes(name)) continue
    const example = (isBody ? body : params.findLast(({ arg }) => arg === name))?.example
    const isBatch = isBody && body.verbatim && body.content_type.startsWith('multipart/')
    setOwn(
      values,
      name,
      isBatch ? batchText(example) : valuesFor(ir.schemas, properties[name] as Schema)(name)(example),
    )
  }
  return values
}

const batchText = (example: unknown): string =>
  typeof example === 'string' && /^--\w/m.test(example)
    ? example
    : '--part\r\nContent-Type: text/plain\r\n\r\nhi\r\n--part--\r\n'

import { type Endpoint, forEachSubschema, type Ir, isFile, perPart, refName, type Schema } from '@x-cli/ir'
import { isMultipart } from '../../openapi/media-types.js'
import { formatsOf } from './media.js'

/** Where a value travels. Only a multipart request can hold a file; anywhere else a binary field is a string. */
export const USES = ['response', 'request', 'multipart'] as const
export type Use = (typeof USES)[number]

/** Sets of the names of schemas. */
interface SchemaUses {
  reached: Record<Use, Set<string>>
  /** Those that reach a `readOnly` or `writeOnly` field. */
  oneWay: Set<string>
  /** Those that reach a file. */
  withFiles: Set<string>
}

/** What some schemas hold themselves, without following their references. */
function inspect(roots: Schema[]): { names: Set<string>; isOneWay: boolean; hasFile: boolean } {
  const found = { names: new Set<string>(), isOneWay: false, hasFile: false }
  const visit = (schema: Schema): void => {
    if (schema.readOnly || schema.writeOnly) found.isOneWay = true
    if (isFile(schema)) found.hasFile = true
    if (schema.$ref !== undefined) found.names.add(refName(schema.$ref))
    forEachSubschema(schema, visit)
  }
  roots.forEach(visit)
  return found
}

const inspectSchema = perPart((_ir, schema: Schema) => inspect([schema]))

/** In the order of `USES`. */
const listNamesByUse = perPart((_ir, endpoint: Endpoint): string[][] =>
  USES.map((use) => [...inspect(rootsOf(endpoint, use)).names]),
)

export function schemaUses(ir: Ir): SchemaUses {
  const contents = new Map(Object.entries(ir.schemas).map(([name, schema]) => [name, inspectSchema(ir, schema)]))
  const referrers = new Map(Object.keys(ir.schemas).map((name) => [name, [] as string[]]))
  const [oneWay, withFiles] = [new Set<string>(), new Set<string>()]
  for (const [name, { names, isOneWay, hasFile }] of contents) {
    if (isOneWay) oneWay.add(name)
    if (hasFile) withFiles.add(name)
    for (const inner of names) referrers.get(inner)?.push(name)
  }
  for (const names of [oneWay, withFiles]) {
    for (const name of names) for (const referrer of referrers.get(name) ?? []) names.add(referrer)
  }
  const direct = Object.values(ir.endpoints).map((endpoint) => listNamesByUse(ir, endpoint))
  const reachedBy = (use: Use): Set<string> => {
    const names = new Set(direct.flatMap((byUse) => byUse[USES.indexOf(use)] ?? []))
    for (const name of names) for (const inner of contents.get(name)?.names ?? []) names.add(inner)
    return names
  }
  const reached = { response: reachedBy('response'), request: reachedBy('request'), multipart: reachedBy('multipart') }
  return { reached, oneWay, withFiles }
}

function rootsOf({ params, request_body: body, responses }: Endpoint, use: Use): Schema[] {
  if (use === 'response') return responses.flatMap(({ schema }) => schema ?? [])
  const formats = body
    ? formatsOf(body).filter((format) => isMultipart(format.content_type) === (use === 'multipart'))
    : []
  const bodies = formats.map(({ schema }) => schema)
  return use === 'multipart' ? bodies : [...bodies, ...params.map(({ schema }) => schema)]
}

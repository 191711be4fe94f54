import { type Endpoint, forEachSubschema, type Ir, isFile, reachableNames, refName, type Schema } from '@x-cli/ir'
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

export function schemaUses({ endpoints, schemas }: Ir): SchemaUses {
  const referrers = new Map(Object.keys(schemas).map((name) => [name, [] as string[]]))
  const [oneWay, withFiles] = [new Set<string>(), new Set<string>()]
  for (const [name, root] of Object.entries(schemas)) {
    const visit = (schema: Schema): void => {
      if (schema.readOnly || schema.writeOnly) oneWay.add(name)
      if (isFile(schema)) withFiles.add(name)
      if (schema.$ref !== undefined) referrers.get(refName(schema.$ref))?.push(name)
      forEachSubschema(schema, visit)
    }
    visit(root)
  }
  for (const names of [oneWay, withFiles]) {
    for (const name of names) for (const referrer of referrers.get(name) ?? []) names.add(referrer)
  }
  const reachedBy = (use: Use): Set<string> => {
    const roots = Object.values(endpoints).flatMap((endpoint) => rootsOf(endpoint, use))
    return reachableNames(roots, schemas)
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

import type { Endpoint, Ir } from '@x-cli/ir'
import { forEachSubschema, isFile, refName, type Schema } from '@x-cli/ir'
import { formatsOf, isMultipart } from './media.js'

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

type Edges = Map<string, string[]>

export function schemaUses({ endpoints, schemas }: Ir): SchemaUses {
  const targets: Edges = new Map()
  const referrers: Edges = new Map(Object.keys(schemas).map((name) => [name, []]))
  const oneWay: string[] = []
  const withFiles: string[] = []
  for (const [name, root] of Object.entries(schemas)) {
    const names = referencesIn([root], (schema) => {
      if (schema.readOnly || schema.writeOnly) oneWay.push(name)
      if (isFile(schema)) withFiles.push(name)
    })
    targets.set(name, names)
    for (const target of names) referrers.get(target)?.push(name)
  }
  const reachedBy = (use: Use): Set<string> =>
    closure(referencesIn(Object.values(endpoints).flatMap((endpoint) => rootsOf(endpoint, use))), targets)
  return {
    reached: { response: reachedBy('response'), request: reachedBy('request'), multipart: reachedBy('multipart') },
    oneWay: closure(oneWay, referrers),
    withFiles: closure(withFiles, referrers),
  }
}

function referencesIn(roots: Schema[], onSchema?: (schema: Schema) => void): string[] {
  const names: string[] = []
  const visit = (schema: Schema): void => {
    onSchema?.(schema)
    if (schema.$ref !== undefined) names.push(refName(schema.$ref))
    forEachSubschema(schema, visit)
  }
  roots.forEach(visit)
  return names
}

function closure(start: string[], edges: Edges): Set<string> {
  const names = new Set(start)
  for (const name of names) for (const next of edges.get(name) ?? []) names.add(next)
  return names
}

function rootsOf({ params, request_body: body, responses }: Endpoint, use: Use): Schema[] {
  if (use === 'response') return responses.flatMap(({ schema }) => schema ?? [])
  const formats = body ? formatsOf(body).filter((format) => isMultipart(format) === (use === 'multipart')) : []
  const bodies = formats.map(({ schema }) => schema)
  return use === 'multipart' ? bodies : [...bodies, ...params.map(({ schema }) => schema)]
}
